import type { Point } from '@farfield/base'
import type { CellLayout } from '../portals/layout'

/** Each portal as two one-way openings, in flat arrays. Opening 2p leaves portal p's `from`, and 2p + 1 its `to`. */
export interface Openings {
  readonly cellCount: number
  /** Anything thinner than this is no gap. */
  readonly tolerance: number
  /** The cell that each leads into. */
  readonly targets: Int32Array
  /** The openings out of cell c are `exits` from `firstExits[c]` up to `firstExits[c + 1]`. */
  readonly firstExits: Int32Array
  readonly exits: Int32Array
  /** Likewise for each opening's x, y and z in `corners`. They go anticlockwise, seen from the target. */
  readonly firstCorners: Int32Array
  readonly corners: Float64Array
  /** A unit normal toward the target and an offset, and then a bounding sphere: eight numbers each. */
  readonly shapes: Float64Array
  /** The centre and half the size of the box around each cell's portals. */
  readonly boxes: Float64Array
}

type Vector = readonly [number, number, number]

const minus = (a: Vector, b: Vector): Vector => [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
]
const scaled = (a: Vector, by: number): Vector => [a[0] * by, a[1] * by, a[2] * by]
const sumOf = (vectors: readonly Vector[]): Vector =>
  vectors.reduce((a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]], [0, 0, 0])
const lengthOf = (a: Vector): number => Math.sqrt(dot(a, a))

/** Of the level's size. Real levels have sightlines through slivers not much wider than this. */
const RELATIVE_TOLERANCE = 1e-8

/** Clipping trusts every edge, so corners that rounding has pushed off the plane or inward are put right. */
function flatten(polygon: readonly Point[], origin: Point) {
  const given = polygon.map(({ x, y, z }): Vector => [x - origin.x, y - origin.y, z - origin.z])
  const centre = scaled(sumOf(given), 1 / given.length)
  const spokes = given.map((corner) => minus(corner, centre))
  const area = sumOf(spokes.map((spoke, i) => cross(spoke, spokes[(i + 1) % spokes.length])))
  const normal = lengthOf(area) > 0 ? scaled(area, 1 / lengthOf(area)) : area
  const corners = given.map((corner, i) => minus(corner, scaled(normal, dot(normal, spokes[i]))))
  for (let i = 0; i < corners.length && corners.length >= 3; i++) {
    const [before, corner, after] = [i - 1, i, i + 1].map((at) => corners.at(at % corners.length) as Vector)
    if (dot(cross(minus(corner, before), minus(after, corner)), normal) > 0) continue
    corners.splice(i, 1)
    i = -1
  }
  return { corners: corners.length >= 3 ? corners : [], normal, centre, radius: Math.max(...spokes.map(lengthOf)) }
}

/** The centre, and then half the size. */
function boxAround(corners: readonly Vector[]): number[] {
  const [low, high] = [Math.min, Math.max].map((pick) =>
    [0, 1, 2].map((axis) => corners.reduce((edge, corner) => pick(edge, corner[axis]), corners[0]?.[axis] ?? 0)),
  )
  return [...low.map((edge, axis) => (high[axis] + edge) / 2), ...low.map((edge, axis) => (high[axis] - edge) / 2)]
}

export function listOpenings(layout: CellLayout): Openings {
  const { cellCount } = layout
  const portals = layout.portals.filter(({ transform }) => !transform)
  const targets = Int32Array.from(portals.flatMap(({ from, to }) => [to, from]))
  const firstExits = new Int32Array(cellCount + 1)
  for (const cell of targets) firstExits[cell + 1]++
  for (let cell = 0; cell < cellCount; cell++) firstExits[cell + 1] += firstExits[cell]
  const exits = Int32Array.from([...targets.keys()].sort((a, b) => targets[a ^ 1] - targets[b ^ 1] || a - b))

  // Working from one of the level's own corners keeps rounding far below the tolerance.
  const flats = portals.map(({ polygon }) => flatten(polygon, portals[0].polygon[0]))
  const polygons = flats.flatMap(({ corners }) => [corners, [...corners].reverse()])
  const firstCorners = new Int32Array(polygons.length + 1)
  for (const [i, { length }] of polygons.entries()) firstCorners[i + 1] = firstCorners[i] + length * 3
  const shapes = flats.flatMap(({ normal, centre, radius }) =>
    [1, -1].flatMap((side) => [...scaled(normal, side), -side * dot(normal, centre), ...centre, radius]),
  )
  const boxes = Array.from({ length: cellCount }, (_, cell) =>
    boxAround([...exits.subarray(firstExits[cell], firstExits[cell + 1])].flatMap((exit) => polygons[exit])),
  )
  return {
    cellCount,
    boxes: Float64Array.from(boxes.flat()),
    tolerance: RELATIVE_TOLERANCE * 2 * Math.max(...boxAround(polygons.flat()).slice(3)),
    targets,
    firstExits,
    exits,
    firstCorners,
    corners: Float64Array.from(polygons.flat(2)),
    shapes: Float64Array.from(shapes),
  }
}
