import { blend, lengthOf, longestEdge, nextCorner, type Triangles } from '../triangle'
import { writeFaceNormal } from '../vertices'

/** Of six points around a circle. */
const COSINES = [0, 0, 0.866, -0.866, -0.866, 0.866]
const SINES = [1, -1, 0.5, -0.5, 0.5, -0.5]

/** How much wider each ring that is tried should be than the last. */
export const GROWTH = 1.1

/** Circles around a point of a triangle, in its plane, for finding how wide a patch is. */
export class Ring {
  readonly centre = new Float64Array(3)
  readonly normal = new Float32Array(3)
  private readonly along = new Float64Array(3)
  private readonly point = new Float64Array(3)

  place(triangles: Triangles, triangle: number, s: number, t: number): void {
    const { positions: p, corners } = triangles
    blend(this.centre, p, corners, triangle, s, t)
    writeFaceNormal(this.normal, 0, p, corners[3 * triangle], corners[3 * triangle + 1], corners[3 * triangle + 2])
    const edge = longestEdge(triangles, triangle)
    const length = Math.sqrt(lengthOf(triangles, edge)) || 1
    for (let k = 0; k < 3; k++)
      this.along[k] = (p[3 * corners[nextCorner(edge)] + k] - p[3 * corners[edge] + k]) / length
  }

  every(radius: number, test: (point: Float64Array) => boolean): boolean {
    const { centre, normal, along, point } = this
    return COSINES.every((cosine, step) => {
      for (let i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
        const across = normal[j] * along[k] - normal[k] * along[j]
        point[i] = centre[i] + radius * (cosine * along[i] + SINES[step] * across)
      }
      return test(point)
    })
  }
}
