import type { Point } from '@farfield/base'

export type Vector = readonly [number, number, number]

const minus = (a: Vector, b: Vector): Vector => [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
]
export const scaled = (a: Vector, by: number): Vector => [a[0] * by, a[1] * by, a[2] * by]
const sumOf = (vectors: readonly Vector[]): Vector =>
  vectors.reduce((a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]], [0, 0, 0])
const lengthOf = (a: Vector): number => Math.sqrt(dot(a, a))

/** Of a polygon's radius: the most that rounding could have moved a corner. */
const ROUNDING = 0.01

/**
 * Clipping trusts every edge, so corners that rounding has pushed off the plane or inward are put right. Null if the
 * polygon is farther than that from being flat and convex.
 */
export function flatten(polygon: readonly Point[], origin: Point) {
  const given = polygon.map(({ x, y, z }): Vector => [x - origin.x, y - origin.y, z - origin.z])
  const centre = scaled(sumOf(given), 1 / given.length)
  const spokes = given.map((corner) => minus(corner, centre))
  const area = sumOf(spokes.map((spoke, i) => cross(spoke, spokes[(i + 1) % spokes.length])))
  const normal = lengthOf(area) > 0 ? scaled(area, 1 / lengthOf(area)) : area
  const corners = given.map((corner, i) => minus(corner, scaled(normal, dot(normal, spokes[i]))))
  const radius = Math.max(...spokes.map(lengthOf))
  if (spokes.some((spoke) => Math.abs(dot(normal, spoke)) > ROUNDING * radius)) return null
  for (let i = 0; i < corners.length && corners.length >= 3; i++) {
    const [before, corner, after] = [i - 1, i, i + 1].map((at) => corners.at(at % corners.length) as Vector)
    const turn = cross(minus(corner, before), minus(after, corner))
    if (dot(turn, normal) > 0) continue
    if (lengthOf(turn) > ROUNDING * radius * radius) return null
    corners.splice(i, 1)
    i = -1
  }
  return { corners: corners.length >= 3 ? corners : [], normal, centre, radius }
}
