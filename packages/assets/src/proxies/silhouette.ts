import { finishHash, mixHash } from '@farfield/base'
import { PAINT, type Surface } from './surface'

export interface Box {
  readonly centre: readonly number[]
  readonly half: readonly number[]
}

/** How a surface looks from far away. */
export interface Silhouette {
  /** What it covers when seen along X, Y and Z. */
  readonly areas: readonly number[]
  /** The mean paint of what shows. */
  readonly color: readonly number[]
  /** The mean height of what shows from the sides, from the centre of its box. */
  readonly waist: number
}

const SIDE = 32

/** Draws a surface along each axis, so that hidden and overlapping faces count for nothing. `covers` thins its triangles. */
export function silhouetteOf(
  { positions, colors, indices }: Surface,
  { centre, half }: Box,
  covers?: Float32Array,
): Silhouette {
  const inPixels = positions.map((value, i) => (((value - centre[i % 3]) / (half[i % 3] || 1) + 1) * SIDE) / 2 - 0.5)
  const areas = [0, 0, 0]
  const color = new Array<number>(PAINT).fill(0)
  let moment = 0
  for (let axis = 0; axis < 3; axis++) {
    const across = axis === 0 ? 2 : 0
    const up = axis === 1 ? 2 : 1
    const pixelArea = (4 * half[across] * half[up]) / (SIDE * SIDE)
    rasterise(inPixels, indices, across, up, axis, covers).forEach((corner, pixel) => {
      if (corner < 0) return
      areas[axis] += pixelArea
      if (up === 1) moment += pixelArea * half[1] * ((2 * Math.floor(pixel / SIDE) + 1) / SIDE - 1)
      for (const vertex of indices.subarray(corner, corner + 3))
        for (let k = 0; k < PAINT; k++) color[k] += (pixelArea * colors[PAINT * vertex + k]) / 3
    })
  }
  return {
    areas,
    color: color.map((sum) => sum / (areaOf({ areas }) || 1)),
    waist: moment / (areas[0] + areas[2] || 1),
  }
}

export const areaOf = ({ areas }: Pick<Silhouette, 'areas'>): number => areas[0] + areas[1] + areas[2]

/** The first corner of the nearest triangle at each pixel, or −1. */
function rasterise(
  points: Float32Array,
  indices: Uint32Array,
  u: number,
  v: number,
  w: number,
  covers?: Float32Array,
): Int32Array {
  const nearest = new Int32Array(SIDE * SIDE).fill(-1)
  const depths = new Float32Array(SIDE * SIDE).fill(Number.NEGATIVE_INFINITY)
  for (let corner = 0; corner < indices.length; corner += 3) {
    const [a, b, c] = [3 * indices[corner], 3 * indices[corner + 1], 3 * indices[corner + 2]]
    const [x0, y0] = [points[a + u], points[a + v]]
    const [x1, y1, x2, y2] = [points[b + u] - x0, points[b + v] - y0, points[c + u] - x0, points[c + v] - y0]
    const area = x1 * y2 - x2 * y1
    const right = Math.min(SIDE - 1, x0 + Math.max(0, x1, x2))
    const top = Math.min(SIDE - 1, y0 + Math.max(0, y1, y2))
    for (let y = Math.max(0, Math.ceil(y0 + Math.min(0, y1, y2))); y <= top; y++) {
      for (let x = Math.max(0, Math.ceil(x0 + Math.min(0, x1, x2))); x <= right; x++) {
        const s = ((x - x0) * y2 - x2 * (y - y0)) / area
        const t = (x1 * (y - y0) - (x - x0) * y1) / area
        const depth = (1 - s - t) * points[a + w] + s * points[b + w] + t * points[c + w]
        if (!(s >= 0 && t >= 0 && s + t <= 1 && depth > depths[y * SIDE + x])) continue
        // Each triangle has holes of its own, so that those behind show through.
        if (covers && finishHash(mixHash(corner, y * SIDE + x), 0) >>> 16 >= covers[corner / 3] * 0x10000) continue
        depths[y * SIDE + x] = depth
        nearest[y * SIDE + x] = corner
      }
    }
  }
  return nearest
}
