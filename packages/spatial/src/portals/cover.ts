// Whether hulls leave no hole in a sphere. Each box is cut out of the sphere's own, and the pieces go on to the rest.
import type { Point } from '@farfield/base'
import { type Hulls, insetIn } from './hulls'
import { createPoint, setPoint } from './rigid'

/** Past this, opening a collective costs less than proving that it needn't be opened. */
const MOST_CUTS = 256
/** A box that grows by this share of a distance along each axis stays within that distance of what it was. */
const PER_AXIS = 1 / Math.sqrt(3)

export class Cover {
  /** A low corner and a high one for each piece on the path to the one that is being cut, and then a hull's. */
  private readonly boxes = new Float64Array(12 * (MOST_CUTS + 2))
  /** A centre, a radius, and how far the hulls grow. */
  private readonly sphere = new Float64Array(5)
  private readonly low = createPoint()
  private readonly high = createPoint()
  private count = 0
  private cuts = 0

  constructor(private readonly hulls: Hulls) {}

  holds(centre: Point, radius: number, gap: number): boolean {
    const { hulls, boxes, sphere, low, high } = this
    if (hulls.bare.length > 0) return true
    const { x, y, z } = centre
    setPoint(low, x - radius, y - radius, z - radius)
    setPoint(high, x + radius, y + radius, z + radius)
    this.count = hulls.withinBox(low, high)
    for (let i = 0; i < this.count; i++) if (insetIn(hulls.all[hulls.found[i]], centre) >= radius) return true
    sphere[0] = x
    sphere[1] = y
    sphere[2] = z
    sphere[3] = radius
    sphere[4] = gap * PER_AXIS
    for (let axis = 0; axis < 3; axis++) {
      boxes[axis] = sphere[axis] - radius
      boxes[3 + axis] = sphere[axis] + radius
    }
    this.cuts = 0
    return this.isCovered(0, 0)
  }

  /** Whether the hulls from `first` on cover as much of a piece as is in the sphere. Those with planes don't count. */
  private isCovered(piece: number, first: number): boolean {
    const { boxes } = this
    if (!this.meetsSphere(piece)) return true
    const hull = piece + 6
    const next = piece + 12
    let i = first
    while (i < this.count && !this.overlaps(i, piece)) i++
    if (i === this.count || ++this.cuts > MOST_CUTS) return false
    for (let side = 0; side < 6; side++) {
      const isPast = side < 3 ? boxes[piece + side] < boxes[hull + side] : boxes[piece + side] > boxes[hull + side]
      if (!isPast) continue
      boxes.copyWithin(next, piece, hull)
      boxes[next + ((side + 3) % 6)] = boxes[piece + side] = boxes[hull + side]
      if (!this.isCovered(next, i + 1)) return false
    }
    return true
  }

  /** Writes a hull's grown box after the piece. */
  private overlaps(i: number, piece: number): boolean {
    const { boxes, hulls } = this
    const { min, max, planes } = hulls.all[hulls.found[i]]
    const growth = this.sphere[4]
    const hull = piece + 6
    boxes[hull] = min.x - growth
    boxes[hull + 1] = min.y - growth
    boxes[hull + 2] = min.z - growth
    boxes[hull + 3] = max.x + growth
    boxes[hull + 4] = max.y + growth
    boxes[hull + 5] = max.z + growth
    for (let axis = 0; axis < 3; axis++)
      if (boxes[hull + axis] >= boxes[piece + 3 + axis] || boxes[hull + 3 + axis] <= boxes[piece + axis]) return false
    return planes.length === 0
  }

  private meetsSphere(piece: number): boolean {
    const { boxes, sphere } = this
    let squared = 0
    for (let axis = 0; axis < 3; axis++) {
      const gap = Math.max(boxes[piece + axis] - sphere[axis], sphere[axis] - boxes[piece + 3 + axis], 0)
      squared += gap * gap
    }
    return squared <= sphere[3] * sphere[3]
  }
}
