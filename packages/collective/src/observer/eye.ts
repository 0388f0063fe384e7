import {
  checkNumber,
  createView,
  type Point,
  pixelsPerMetre,
  type View,
  writeBasis,
  writeFrustum,
} from '@farfield/base'
import type { Leaf } from '../definitions/leaf'
import type { Sphere } from '../definitions/pose'
import type { Reference } from '../definitions/reference'

/** What is held stays in view until it is this share of its distance outside it, so that an edge can't flicker. */
export const VIEW_BAND = 0.1

/** What an axis is asked about: one leaf, or a sphere that leaves of one kind may be anywhere in. */
export interface Sighting extends Readonly<Sphere> {
  /** The kind of leaf that is asked about. */
  readonly kind: Leaf
  /** The leaf, or −1 for a sphere. */
  readonly reference: Reference
  /** From the observer to the leaf, or to the nearest point of the sphere. */
  readonly metres: number
  /** Where the observer is. */
  readonly eye: Readonly<Point>
}

/** What an observer remembers of one leaf. */
export interface Note {
  attention: number
  attendedAt: number
  seenAt: number
}

/** A sighting, and the answers that rules write into it. Returning numbers would allocate. */
export class Probe implements Sighting {
  x = 0.5
  y = 0.5
  z = 0.5
  radius = 0.5
  kind!: Leaf
  reference = -1
  metres = 0.5
  eye!: Eye
  /** Whether the exit thresholds apply. */
  isHeld = false
  note: Note | null = null

  score = 0.5
  isWanted = false
  /** Whether it counts as seen, for the time since seen. */
  isInSight = false
  isInView = false
  pixels = 0.5
  /** From the eye to its centre. */
  distance = 0.5
}

/** An observer's view as it was at the last plan. */
export class Eye implements Point {
  x = 0.5
  y = 0.5
  z = 0.5
  readonly view = createView()
  /** Finite for an observer with no view, which sees all round it this far. */
  range = Number.POSITIVE_INFINITY
  /** False until it has looked, and while its view is broken. */
  isOpen = false
  private readonly planes = new Float64Array(24)
  private readonly basis = new Float64Array(9)
  private scale = 0.5
  private isFlat = false

  /** It throws, and stays shut, if the view is broken. */
  look(from: View | Point, range: number): void {
    const { view } = this
    this.isOpen = false
    this.range = range
    this.x = view.x = checkNumber("A view's x", from.x)
    this.y = view.y = from.y
    this.z = view.z = from.z
    if ('projection' in from) {
      view.qx = from.qx
      view.qy = from.qy
      view.qz = from.qz
      view.qw = from.qw
      view.projection = from.projection
      view.fieldOfView = from.fieldOfView
      view.extent = from.extent
      view.near = from.near
      view.far = from.far
      view.width = from.width
      view.height = from.height
    }
    writeFrustum(view, this.planes)
    writeBasis(view, this.basis)
    this.scale = pixelsPerMetre(view)
    this.isFlat = view.projection !== 'perspective'
    this.isOpen = true
  }

  /** Call it once a probe has its sphere. */
  aim(probe: Probe): void {
    const x = probe.x - this.x
    const y = probe.y - this.y
    const z = probe.z - this.z
    probe.eye = this
    probe.distance = Math.sqrt(x * x + y * y + z * z)
    probe.metres = probe.distance > probe.radius ? probe.distance - probe.radius : 0
  }

  /** Sets `isInView`, and `pixels` to the most that a leaf there could be across. */
  measure(probe: Probe): void {
    const { radius, stray } = probe.kind
    const reach = probe.radius + radius + stray + (probe.isHeld ? probe.distance * VIEW_BAND : 0)
    let isInView = probe.distance - reach <= this.range
    if (this.range === Number.POSITIVE_INFINITY) {
      // This is `touchesFrustum` written out, since V8 would box its arguments wherever it didn't inline it.
      const { planes } = this
      const x = probe.x - this.x
      const y = probe.y - this.y
      const z = probe.z - this.z
      isInView = true
      for (let at = 0; isInView && at < 24; at += 4)
        isInView = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] + reach >= 0
    }
    probe.isInView = isInView
    const gap = Math.max(probe.metres, radius)
    // Nothing shrinks in an orthographic view, so without this the whole unseen world would matter alike.
    const depth = !this.isFlat ? gap : probe.isInView ? 1 : Math.max(gap / this.view.extent, 1)
    probe.pixels = (2 * radius * this.scale) / depth
  }

  /** Raises a score by a hair for what is near the view's centre, which settles ties. */
  favourCentre(probe: Probe): void {
    let off = probe.metres
    if (this.isFlat) {
      const { basis } = this
      const along = basis[6] * (probe.x - this.x) + basis[7] * (probe.y - this.y) + basis[8] * (probe.z - this.z)
      off = Math.max(Math.sqrt(Math.max(probe.distance * probe.distance - along * along, 0)) - probe.radius, 0)
    }
    probe.score = Math.min(Math.max(probe.score, 1e-18), 1e18) * (1 + 1e-4 / (100 + off))
  }
}
