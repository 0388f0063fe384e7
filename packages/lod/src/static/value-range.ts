import type { Lease, View } from '@farfield/base'
import { lengthOf, NEAREST, pixelsPerRadius } from '../axes/measure'

const { fround, max, min } = Math

/** An eye is x, y, z, pixels per radius, and 1 for a perspective. */
const EYE = 5

/**
 * Bounds the values of the things in a box. Each rounded step of a measure is monotonic, so taking the same steps
 * from the box's extremes needs no margin, and the range of a single thing is exactly its value.
 */
export class ValueRange {
  /** The least and the greatest value. */
  readonly ends = new Float32Array(2)
  eyes: Float64Array
  eyesEnd = 0

  constructor(
    private readonly lease: Lease,
    readonly isDistance: boolean,
  ) {
    this.eyes = lease.allocate(Float64Array, 4 * EYE)
  }

  /** Keeps what it needs of the views, since their owner goes on changing them. */
  look(views: readonly View[]): void {
    this.eyes = this.lease.ensure(this.eyes, views.length * EYE)
    this.eyesEnd = views.length * EYE
    const { eyes } = this
    for (let i = 0; i < views.length; i++) {
      const view = views[i]
      eyes[i * EYE] = view.x
      eyes[i * EYE + 1] = view.y
      eyes[i * EYE + 2] = view.z
      eyes[i * EYE + 3] = this.isDistance ? 0 : pixelsPerRadius(view)
      eyes[i * EYE + 4] = view.projection === 'perspective' ? 1 : 0
    }
  }

  /** Writes `ends` for the box that starts at place `at`. */
  bound(boxes: Float64Array, at: number): void {
    const { eyes, eyesEnd, isDistance, ends } = this
    let low = isDistance ? Number.POSITIVE_INFINITY : 0
    let high = low
    for (let eye = 0; eye < eyesEnd; eye += EYE) {
      const beforeX = boxes[at] - eyes[eye]
      const beforeY = boxes[at + 1] - eyes[eye + 1]
      const beforeZ = boxes[at + 2] - eyes[eye + 2]
      const pastX = eyes[eye] - boxes[at + 4]
      const pastY = eyes[eye + 1] - boxes[at + 5]
      const pastZ = eyes[eye + 2] - boxes[at + 6]
      const near = lengthOf(max(beforeX, pastX, 0), max(beforeY, pastY, 0), max(beforeZ, pastZ, 0))
      const far = lengthOf(min(beforeX, pastX), min(beforeY, pastY), min(beforeZ, pastZ))
      if (isDistance) {
        low = min(low, near)
        high = min(high, far)
      } else {
        const isPerspective = eyes[eye + 4] === 1
        low = max(low, fround(boxes[at + 3] * eyes[eye + 3]) / (isPerspective ? max(far, NEAREST) : 1))
        high = max(high, fround(boxes[at + 7] * eyes[eye + 3]) / (isPerspective ? max(near, NEAREST) : 1))
      }
    }
    ends[0] = low
    ends[1] = high
  }
}
