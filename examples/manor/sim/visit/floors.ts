// navcat finds where a person can stand. This chooses which of those floors are the level, and not its roof.
import { FarfieldError } from '@farfield/base'
import { getNodeByRef, type Heightfield, type NavMesh, type NavMeshNode, type Vec3 } from 'navcat'
import { generateSoloNavMesh } from 'navcat/blocks'
import { BODY } from './doorways'

/** A convex piece of floor. */
export interface Patch {
  /** Its name in the navigation mesh. */
  readonly ref: number
  readonly corners: readonly Vec3[]
  readonly middle: Vec3
  readonly area: number
  readonly isRoofed: boolean
}

export interface Floors {
  readonly navMesh: NavMesh
  /** The floors that people walk, with those of the main one first. */
  readonly patches: readonly Patch[]
  readonly start: Patch
}

/** The ground is surveyed in squares of at least this many metres, and in no more than so many of them. */
const [FINEST, MOST_SQUARES] = [0.1, 600_000]
/** With coarser squares, doorways would close. */
const COARSEST = 0.5
const RISE = 0.05
/** What a square metre under the sky counts for, beside one under a roof. */
const OUTDOORS = 0.02
/** A floor that counts for less than this share of the main one stays empty. */
const LEAST_SHARE = 0.15

const NO_FLOOR = 'It has no floor that a person could stand on. Is it in metres, with Y up and floors that face up?'

interface Solid {
  readonly positions: Float32Array
  /** Floors are anticlockwise from above. */
  readonly indices: Uint32Array
}

function squareFor({ positions, indices }: Solid): number {
  const [width, height, depth] = [0, 1, 2].map((axis) => {
    const edge = (pick: (a: number, b: number) => number) =>
      indices.reduce((most, i) => pick(most, positions[3 * i + axis]), positions[3 * indices[0] + axis])
    return edge(Math.max) - edge(Math.min)
  })
  const square = Math.max(FINEST, Math.sqrt((width * depth) / MOST_SQUARES))
  if (square <= COARSEST && height <= 400) return square
  const size = [width, height, depth].map(Math.round).join(' by ')
  throw new FarfieldError(`It is ${size} m, past the limit of 150,000 m² by 400 m high. Is it in metres?`)
}

function hasRoof({ bounds, spans, width, cellSize }: Heightfield, [x, y, z]: Vec3): boolean {
  let span = spans[Math.floor((x - bounds[0]) / cellSize) + width * Math.floor((z - bounds[2]) / cellSize)]
  while (span?.next) span = span.next
  return Boolean(span && bounds[1] + span.min * RISE > y + 1)
}

function patchOf({ tiles }: NavMesh, heightfield: Heightfield, { ref, tileId, polyIndex }: NavMeshNode): Patch {
  const { polys, vertices } = tiles[tileId]
  const corners = polys[polyIndex].vertices.map((i) => vertices.slice(3 * i, 3 * i + 3) as Vec3)
  const middle = [0, 1, 2].map((axis) => corners.reduce((sum, at) => sum + at[axis], 0) / corners.length) as Vec3
  const twice = corners.reduce((sum, [x, , z], i) => {
    const [nextX, , nextZ] = corners[(i + 1) % corners.length]
    return sum + x * nextZ - nextX * z
  }, 0)
  return { ref, corners, middle, area: Math.abs(twice) / 2, isRoofed: hasRoof(heightfield, middle) }
}

/** Gathers the patches between which one can walk. */
function joinUp(navMesh: NavMesh, patches: readonly Patch[]): Patch[][] {
  const left = new Map(patches.map((patch) => [patch.ref, patch]))
  const floors: Patch[][] = []
  for (const first of left.values()) {
    const floor = [first]
    left.delete(first.ref)
    for (const { ref } of floor) {
      for (const link of getNodeByRef(navMesh, ref).links) {
        const next = left.get(navMesh.links[link].toNodeRef)
        if (next && left.delete(next.ref)) floor.push(next)
      }
    }
    floors.push(floor)
  }
  return floors
}

const worthOf = ({ area, isRoofed }: Patch): number => area * (isRoofed ? 1 : OUTDOORS)

/** The result is plain data, which a worker can post. */
export function findFloors(solid: Solid): Floors {
  if (solid.indices.length === 0) throw new FarfieldError(NO_FLOOR)
  const square = squareFor(solid)
  const { navMesh, intermediates } = generateSoloNavMesh(solid, {
    cellSize: square,
    cellHeight: RISE,
    walkableRadiusWorld: BODY.radius,
    walkableRadiusVoxels: Math.round(BODY.radius / square),
    walkableClimbWorld: BODY.step,
    walkableClimbVoxels: Math.round(BODY.step / RISE),
    walkableHeightWorld: BODY.height,
    walkableHeightVoxels: Math.round(BODY.height / RISE),
    walkableSlopeAngleDegrees: 50,
    borderSize: 0,
    minRegionArea: 2 / (square * square),
    mergeRegionArea: 4 / (square * square),
    maxSimplificationError: 1,
    maxEdgeLength: 4 / square,
    maxVerticesPerPoly: 6,
    detailSampleDistance: 0.5,
    detailSampleMaxError: RISE,
  })
  const all = navMesh.nodes.map((node) => patchOf(navMesh, intermediates.heightfield, node))
  const floors = joinUp(navMesh, all)
    .map((patches) => ({ patches, worth: patches.reduce((sum, patch) => sum + worthOf(patch), 0) }))
    .sort((a, b) => b.worth - a.worth)
  if (floors.length === 0) throw new FarfieldError(NO_FLOOR)
  return {
    navMesh,
    patches: floors.flatMap(({ patches, worth }) => (worth >= LEAST_SHARE * floors[0].worth ? patches : [])),
    start: floors[0].patches.reduce((best, patch) => (worthOf(patch) > worthOf(best) ? patch : best)),
  }
}
