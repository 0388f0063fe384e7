import { pixelsPerMetre, touchesFrustum, type View, writeFrustum } from '@farfield/base'
import type { Leaf, Pose } from './definitions'

/** What was seen stays seen until it is this share of its distance outside the view, so an edge can't flicker. */
const VIEW_BAND = 0.1

/** Judges how much a collective's leaves matter to the views. */
export class Perception {
  /** Of the last collective that was judged. */
  isSeen = false
  private readonly frustums: Float64Array[] = []
  private readonly pixels: number[] = []

  constructor(
    private readonly views: readonly View[],
    private readonly leaf: Leaf,
    private readonly unseen: number,
  ) {}

  /** Reads the views, which may have changed since the last step. */
  look(): void {
    for (let i = 0; i < this.views.length; i++) {
      this.frustums[i] ??= new Float64Array(24)
      writeFrustum(this.views[i], this.frustums[i])
      this.pixels[i] = 2 * this.leaf.radius * pixelsPerMetre(this.views[i])
    }
  }

  /** The pixels across a leaf at the nearest point of the sphere, and less if no view sees any of it. */
  significanceOf(pose: Pose, wasSeen: boolean): number {
    const { views, leaf } = this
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
      most = Math.max(most, (this.pixels[i] / depth) * (isSeen ? 1 : this.unseen))
      this.isSeen ||= isSeen
    }
    return most
  }
}
