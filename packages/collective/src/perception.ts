import { type Point, pixelsPerMetre, touchesFrustum, type View, writeFrustum } from '@farfield/base'
import type { Leaf } from './leaf'

/** What was seen stays seen until it is this share of its distance outside the view, so an edge can't flicker. */
const VIEW_BAND = 0.1

export interface Sphere extends Readonly<Point> {
  readonly radius: number
}

/** Judges how much a collective's leaves matter to the views. */
export class Perception {
  /** Of the last collective that was judged. */
  isSeen = false
  significance = 0
  private readonly frustums: Float64Array[] = []
  private readonly pixels: number[] = []

  constructor(
    readonly views: readonly View[],
    private readonly rule: { readonly unseen: number },
  ) {}

  /** Reads the views, which may have changed since the last step. */
  look(): void {
    for (let i = 0; i < this.views.length; i++) {
      this.frustums[i] ??= new Float64Array(24)
      writeFrustum(this.views[i], this.frustums[i])
      this.pixels[i] = pixelsPerMetre(this.views[i])
    }
  }

  /** How far from a view a leaf of this radius can be, and still be so many pixels across. */
  rangeOf(view: number, radius: number, pixels: number): number {
    const { projection, extent } = this.views[view]
    const depth = (2 * radius * this.pixels[view]) / pixels
    return projection === 'perspective' ? depth : Math.max(depth * extent, cornerOf(this.views[view]))
  }

  /**
   * Sets `significance` to the pixels across a leaf at the nearest point of the sphere, and less if no view sees any of
   * it. Returning that would allocate.
   */
  judge(pose: Sphere, leaf: Leaf, wasSeen: boolean): void {
    const { views } = this
    let most = 0
    this.isSeen = false
    for (let i = 0; i < views.length; i++) {
      const x = pose.x - views[i].x
      const y = pose.y - views[i].y
      const z = pose.z - views[i].z
      const distance = Math.sqrt(x * x + y * y + z * z)
      const reach = pose.radius + leaf.radius + leaf.stray + (wasSeen ? distance * VIEW_BAND : 0)
      const isSeen = touchesFrustum(this.frustums[i], x, y, z, reach)
      const gap = Math.max(distance - pose.radius, leaf.radius)
      // Nothing shrinks in an orthographic view, so without this the whole unseen world would matter alike.
      const flatDepth = isSeen ? 1 : Math.max(gap / views[i].extent, 1)
      const depth = views[i].projection === 'perspective' ? gap : flatDepth
      most = Math.max(most, ((2 * leaf.radius * this.pixels[i]) / depth) * (isSeen ? 1 : this.rule.unseen))
      this.isSeen ||= isSeen
    }
    this.significance = most
  }
}

/** The distance from the eye to the farthest corner of what it sees. */
export function cornerOf(view: View): number {
  const depth = Math.max(Math.abs(view.far), Math.abs(view.near))
  const metresPerPixel = (view.projection === 'perspective' ? depth : 1) / pixelsPerMetre(view)
  const halfDiagonal = (Math.sqrt(view.width * view.width + view.height * view.height) / 2) * metresPerPixel
  return Math.sqrt(depth * depth + halfDiagonal * halfDiagonal)
}
