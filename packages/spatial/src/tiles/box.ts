import { checkInteger, FarfieldError } from '@farfield/base'

/** A number for each axis in use. `w` is a fourth axis, such as time or a parallel world. */
export interface TileAxes {
  readonly x?: number
  readonly y?: number
  readonly z?: number
  readonly w?: number
}

const AXES = ['x', 'y', 'z', 'w'] as const
export const MAX_TILES = 0x7fffffff
/** Keeps sums of coordinates inside 32 bits. */
const MAX_COORDINATE = 0x10000000

/** The values for x, y, z and w, or `missing` for those left out. */
export function listAxes(option: string, axes: TileAxes, missing: number): number[] {
  if (typeof axes !== 'object' || axes === null || Object.keys(axes).some((key) => !AXES.some((a) => a === key))) {
    throw new FarfieldError(`A tiling's ${option} must be an object of x, y, z or w, but is ${JSON.stringify(axes)}.`)
  }
  return AXES.map((axis) => axes[axis] ?? missing)
}

/** Numbers the whole coordinates in a box: X fastest, then Z, Y and W, so that each flat layer is one run. */
export class Box {
  readonly count: number
  /** These are by axis: x, y, z, w. */
  readonly isUsed: readonly boolean[]
  readonly size: Int32Array
  readonly min: Int32Array
  readonly max: Int32Array

  constructor(size: TileAxes, min: TileAxes) {
    const sizes = listAxes('size', size, 1)
    const mins = listAxes('min', min, 0)
    this.isUsed = AXES.map((axis) => size[axis] !== undefined)
    if (!this.isUsed.includes(true)) {
      throw new FarfieldError("A tiling's size names no axis. Pass one such as { x: 100, z: 100 }.")
    }
    AXES.forEach((axis, i) => {
      checkInteger(`A tiling's size.${axis}`, sizes[i], 1, MAX_COORDINATE)
      checkInteger(`A tiling's min.${axis}`, mins[i], -MAX_COORDINATE, MAX_COORDINATE - sizes[i])
      if (!this.isUsed[i] && mins[i] !== 0) {
        throw new FarfieldError(`A tiling's min.${axis} is ${mins[i]}, but its size has no ${axis}. Add that axis.`)
      }
    })
    this.count = checkInteger('The number of tiles', sizes[0] * sizes[1] * sizes[2] * sizes[3], 1, MAX_TILES)
    this.size = Int32Array.from(sizes)
    this.min = Int32Array.from(mins)
    this.max = this.min.map((first, i) => first + sizes[i] - 1)
  }

  /** −1 outside the box. */
  pack(x: number, y: number, z: number, w: number): number {
    const { min, max, size } = this
    if (!(x >= min[0] && x <= max[0] && y >= min[1] && y <= max[1])) return -1
    if (!(z >= min[2] && z <= max[2] && w >= min[3] && w <= max[3])) return -1
    return ((((w - min[3]) * size[1] + y - min[1]) * size[2] + z - min[2]) * size[0] + x - min[0]) | 0
  }

  unpack(tile: number, out: Int32Array): void {
    const { min, size } = this
    if (tile >>> 0 !== tile || tile >= this.count) checkInteger('A tile', tile, 0, this.count - 1)
    const row = (tile / size[0]) | 0
    const layer = (row / size[2]) | 0
    const block = (layer / size[1]) | 0
    out[0] = min[0] + tile - row * size[0]
    out[1] = min[1] + layer - block * size[1]
    out[2] = min[2] + row - layer * size[2]
    out[3] = min[3] + block
  }
}
