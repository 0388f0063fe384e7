import { FarfieldError } from '@farfield/base'
import type { CellLayout } from '../portals/layout'
import { dot, flatten, scaled, type Vector } from './flatten'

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

/** Of the level's size. Real levels have sightlines through slivers not much wider than this. */
const RELATIVE_TOLERANCE = 1e-8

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
  const flats = portals.map((portal) => {
    const flat = flatten(portal.polygon, portals[0].polygon[0])
    if (!flat)
      throw new FarfieldError(
        `Portal ${layout.portals.indexOf(portal)} must be flat and convex, with its corners in order.`,
      )
    return flat
  })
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
