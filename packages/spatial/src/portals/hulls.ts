import { checkInteger, checkNumber, FarfieldError, type Point, type View } from '@farfield/base'
import { createOctree } from '../spheres/create'
import type { SpatialIndex } from '../spheres/spatial-index'
import type { CellLayout, Hull } from './layout'
import { heightOver } from './polygon'
import { distanceBetween } from './rigid'

/** How far from 1 the squared length of a plane's normal may be. */
const UNIT_SLACK = 1e-3

function copyOf({ cell, min, max, planes = [] }: Hull, i: number, cellCount: number): Required<Hull> {
  checkInteger(`The cell of hull ${i}`, cell, 0, cellCount - 1)
  for (const axis of ['x', 'y', 'z'] as const)
    checkNumber(`The max ${axis} of hull ${i}`, max[axis], checkNumber(`The min ${axis} of hull ${i}`, min[axis]))
  return {
    cell,
    min: { x: min.x, y: min.y, z: min.z },
    max: { x: max.x, y: max.y, z: max.z },
    planes: planes.map(({ x, y, z, offset }) => {
      if (Math.abs(x * x + y * y + z * z - 1) < UNIT_SLACK && Number.isFinite(offset)) return { x, y, z, offset }
      throw new FarfieldError(
        `A plane of hull ${i} must have a unit normal and a finite offset, but is (${x}, ${y}, ${z}, ${offset}).`,
      )
    }),
  }
}

/** How far a point is inside a hull's nearest face. */
export function insetIn({ min, max, planes = [] }: Hull, point: Point): number {
  const { x, y, z } = point
  let inset = Math.min(x - min.x, max.x - x, y - min.y, max.y - y, z - min.z, max.z - z)
  for (let i = 0; i < planes.length; i++) inset = Math.min(inset, heightOver(planes[i], point))
  return inset
}

/** Exact for a box. It may also pass a sphere that is just off an edge which planes make. */
function mayTouch({ min, max, planes }: Required<Hull>, centre: Point, radius: number): boolean {
  const x = Math.max(min.x - centre.x, 0, centre.x - max.x)
  const y = Math.max(min.y - centre.y, 0, centre.y - max.y)
  const z = Math.max(min.z - centre.z, 0, centre.z - max.z)
  if (x * x + y * y + z * z > radius * radius) return false
  for (let i = 0; i < planes.length; i++) if (heightOver(planes[i], centre) < -radius * (1 + UNIT_SLACK)) return false
  return true
}

/** Finds cells by place, through an octree of the spheres around their hulls. */
export class Hulls {
  readonly all: readonly Required<Hull>[]
  /** The hulls that the last search found. */
  readonly found: Uint32Array
  /** The cells that have none. */
  readonly bare: readonly number[]
  private readonly byCell: Required<Hull>[][]
  private readonly index: SpatialIndex | undefined
  /** By cell, the last call of `touching` that wrote it. */
  private readonly writtenIn: Float64Array
  private calls = 0

  constructor({ cellCount, hulls = [] }: CellLayout) {
    this.all = hulls.map((hull, i) => copyOf(hull, i, cellCount))
    this.found = new Uint32Array(hulls.length)
    this.writtenIn = new Float64Array(cellCount)
    this.byCell = Array.from({ length: cellCount }, () => [])
    this.index = hulls.length > 0 ? createOctree({ capacity: hulls.length }) : undefined
    for (const [i, hull] of this.all.entries()) {
      const { cell, min, max } = hull
      this.byCell[cell].push(hull)
      this.index?.set(i, (min.x + max.x) / 2, (min.y + max.y) / 2, (min.z + max.z) / 2, distanceBetween(min, max) / 2)
    }
    this.bare = [...this.byCell.keys()].filter((cell) => this.byCell[cell].length === 0)
  }

  /** A cell with no hull rules nothing out. */
  mayHold(cell: number, point: Point, slack: number): boolean {
    const own = this.byCell[cell]
    for (let i = 0; i < own.length; i++) if (insetIn(own[i], point) >= -slack) return true
    return own.length === 0
  }

  /** The cell of the hull that the point is deepest in, and of two such the lower. */
  locate(point: Point, slack: number): number {
    const count = this.index?.withinRadius(point.x, point.y, point.z, slack * 2, this.found) ?? 0
    let best = -1
    let deepest = -slack
    for (let i = 0; i < count; i++) {
      const hull = this.all[this.found[i]]
      const inset = insetIn(hull, point)
      if (inset < deepest || (inset === deepest && best >= 0 && best < hull.cell)) continue
      best = hull.cell
      deepest = inset
    }
    return best
  }

  touching(centre: Point, radius: number, out: Uint32Array): number {
    const { found, bare, writtenIn } = this
    const near = this.index?.withinRadius(centre.x, centre.y, centre.z, radius, found) ?? 0
    const call = ++this.calls
    let count = 0
    for (let i = 0; i < near; i++) {
      const hull = this.all[found[i]]
      if (writtenIn[hull.cell] === call || !mayTouch(hull, centre, radius)) continue
      writtenIn[hull.cell] = call
      out[count++] = hull.cell
    }
    for (let i = 0; i < bare.length && count + i < out.length; i++) out[count + i] = bare[i]
    return count + bare.length
  }

  withinView(view: View): number {
    return this.index?.withinView(view, this.found) ?? 0
  }

  withinBox(low: Point, high: Point): number {
    const { found } = this
    const near = this.index?.withinBox(low.x, low.y, low.z, high.x, high.y, high.z, found) ?? 0
    let count = 0
    for (let i = 0; i < near; i++) {
      const { min, max } = this.all[found[i]]
      const gap = Math.max(min.x - high.x, min.y - high.y, min.z - high.z, low.x - max.x, low.y - max.y, low.z - max.z)
      if (gap <= 0) found[count++] = found[i]
    }
    return count
  }
}
