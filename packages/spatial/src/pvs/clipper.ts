import { MOST_CORNERS } from '../portals/layout'
import type { Openings } from './openings'

/** Each cut can add a corner. A polygon with this many is left uncut, which can only let more through. */
const ROOM = MOST_CORNERS + 16
export const POLYGON_LENGTH = ROOM * 3
export const PLANES_LENGTH = 2 * ROOM * 4

/** Convex polygons and lists of planes, at offsets into one array. A plane keeps what is in front of it. */
export class Clipper {
  protected numbers = new Float64Array(0)
  protected readonly shapes: Float64Array
  protected readonly tolerance: number
  private readonly heights = new Float64Array(ROOM)
  private readonly spare = new Float64Array(2 * POLYGON_LENGTH)

  constructor(protected readonly openings: Openings) {
    this.shapes = openings.shapes
    this.tolerance = openings.tolerance
  }

  /** Copies an opening's polygon to `at`, and returns how many corners it has. */
  protected load(opening: number, at: number): number {
    const { numbers } = this
    const { corners, firstCorners } = this.openings
    const first = firstCorners[opening]
    const length = firstCorners[opening + 1] - first
    for (let i = 0; i < length; i++) numbers[at + i] = corners[first + i]
    return (length / 3) | 0
  }

  /** Cuts a polygon in place by the plane at `planes[plane]`, or its reverse. Returns how many corners are left. */
  protected cut(at: number, count: number, planes: Float64Array, plane: number, side: 1 | -1): number {
    const { numbers, heights, spare, tolerance } = this
    const a = planes[plane] * side
    const b = planes[plane + 1] * side
    const c = planes[plane + 2] * side
    const d = planes[plane + 3] * side
    let hasFront = false
    let hasBack = false
    for (let i = 0, corner = at; i < count; i++, corner += 3) {
      const height = a * numbers[corner] + b * numbers[corner + 1] + c * numbers[corner + 2] + d
      heights[i] = height
      if (height > tolerance) hasFront = true
      else if (height < -tolerance) hasBack = true
    }
    if (!hasFront) return 0
    if (!hasBack || count >= ROOM) return count

    let length = 0
    for (let i = 0, before = count - 1; i < count; before = i++) {
      const height = heights[i]
      const previous = heights[before]
      const corner = at + i * 3
      if ((height > tolerance && previous < -tolerance) || (height < -tolerance && previous > tolerance)) {
        const from = at + before * 3
        const share = previous / (previous - height)
        for (let axis = 0; axis < 3; axis++) {
          spare[length++] = numbers[from + axis] + share * (numbers[corner + axis] - numbers[from + axis])
        }
      }
      if (height < -tolerance) continue
      spare[length++] = numbers[corner]
      spare[length++] = numbers[corner + 1]
      spare[length++] = numbers[corner + 2]
    }
    if (length > POLYGON_LENGTH) return count
    for (let i = 0; i < length; i++) numbers[at + i] = spare[i]
    return (length / 3) | 0
  }

  /**
   * Writes at `out` the planes that separate two polygons through an edge of the first, which lies in `opening`.
   * `toward` is 1 if the other is in front of that opening. With a `keep` of 1 the planes face the other polygon,
   * and so bound the lines that go on past it. Returns the end of the list.
   */
  protected separate(
    opening: number,
    edges: number,
    edgeCount: number,
    toward: 1 | -1,
    other: number,
    otherCount: number,
    keep: 1 | -1,
    out: number,
  ): number {
    const { numbers, heights, shapes, tolerance } = this
    const nx = shapes[opening * 8]
    const ny = shapes[opening * 8 + 1]
    const nz = shapes[opening * 8 + 2]
    const offset = shapes[opening * 8 + 3]
    let end = out
    for (let j = 0, corner = other; j < otherCount; j++, corner += 3) {
      heights[j] = toward * (nx * numbers[corner] + ny * numbers[corner + 1] + nz * numbers[corner + 2] + offset)
      if (heights[j] < -2 * tolerance) return end
    }
    for (let i = 0, from = edges + (edgeCount - 1) * 3; i < edgeCount; from = edges + 3 * i++) {
      const to = edges + i * 3
      const ex = numbers[to] - numbers[from]
      const ey = numbers[to + 1] - numbers[from + 1]
      const ez = numbers[to + 2] - numbers[from + 2]
      const length = Math.sqrt(ex * ex + ey * ey + ez * ez)
      if (length < tolerance) continue
      const ux = (ey * nz - ez * ny) / length
      const uy = (ez * nx - ex * nz) / length
      const uz = (ex * ny - ey * nx) / length
      const start = -(ux * numbers[to] + uy * numbers[to + 1] + uz * numbers[to + 2])
      // Seen along the edge, the plane goes through the corner that leans farthest back over the first polygon.
      let leanOut = 1
      let leanUp = 0
      let j = 0
      for (let corner = other; j < otherCount; j++, corner += 3) {
        const outward = ux * numbers[corner] + uy * numbers[corner + 1] + uz * numbers[corner + 2] + start
        const height = heights[j]
        if (height <= tolerance) {
          if (outward < -tolerance) break
        } else if (outward * leanUp < leanOut * height) {
          leanOut = outward
          leanUp = height
        }
      }
      if (j < otherCount || leanUp === 0) continue
      const unit = keep / Math.sqrt(leanOut * leanOut + leanUp * leanUp)
      const along = leanUp * unit
      const across = leanOut * unit * toward
      numbers[end++] = ux * along - nx * across
      numbers[end++] = uy * along - ny * across
      numbers[end++] = uz * along - nz * across
      numbers[end++] = start * along - offset * across
    }
    return end
  }
}
