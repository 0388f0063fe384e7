// Links find only the holes that they happen to pass through, and a fence in step with the grid may stop them all. But every hole
// has edges. So a short ray is cast just past each edge of each triangle, and where it gets through, so does a portal.
import type { Triangles, Walls } from '@farfield/base'
import { boxOfDoor } from './door-sheet'
import { IntList } from './int-list'
import { forEachOutline, type Outline, shadowOf } from './outlines'
import { createSegmentTest, type SegmentTest } from './segment-test'
import { BOX, FACE, leafKindOf, OPEN, paneKindOf } from './survey'
import type { VoxelTree } from './voxel-tree'

/** In voxels, how far past an edge a ray is cast. Narrower cracks are a mesh's rounding. */
const PAST_EDGE = 0.03125
/** A gap that is wider than this many voxels has links through it, whichever way it lies. */
const WIDEST = 1.75
/** The most voxels that a ray follows a slit for. */
const DEEPEST = 8
/** A slit gets a face across each axis along which its ray goes at least this fast. */
const LEAST_HEADING = 0.3

function joined(meshes: readonly Triangles[]): Triangles {
  const positions = meshes.flatMap(({ positions, indices }) =>
    Array.from({ length: indices.length * 3 }, (_, at) => positions[3 * indices[Math.floor(at / 3)] + (at % 3)]),
  )
  return { positions, indices: Uint32Array.from({ length: positions.length / 3 }, (_, corner) => corner) }
}

/** Returns faces between the pieces of a tree that see each other past an edge. Those pieces need not touch. */
export function findSlits(walls: Walls, pieces: VoxelTree, onProgress: (share: number) => void): Int32Array {
  const { grid } = pieces
  const doors = walls.doors ?? []
  const hitsWall = createSegmentTest(walls, grid)
  const hitsAnyDoor = createSegmentTest(joined(doors), grid)
  const hitsWallOrDoor: SegmentTest = (from, to) => hitsWall(from, to) || hitsAnyDoor(from, to)
  const doorBoxes = doors.map((door) => boxOfDoor(door, grid, 1))
  const doorTests: SegmentTest[] = []
  const faces = new IntList()
  const known = new Set<string>()
  const [normal, outward, along, spot, shifted, centre, goal, last, low, high] = Array.from(
    { length: 10 },
    () => new Float64Array(3),
  )

  function stepTo(out: Float64Array, depth: number): Float64Array {
    for (let axis = 0; axis < 3; axis++) out[axis] = spot[axis] + normal[axis] * depth
    return out
  }

  /** The piece of a voxel whose centre a point sees, on one side of the triangle, or −1. */
  function pieceSeenFrom(point: Float64Array, side: number): number {
    for (let corner = 0; corner < 8; corner++) {
      let height = 0
      for (let axis = 0; axis < 3; axis++) {
        const own = Math.floor(point[axis]) + 0.5
        centre[axis] = (corner >> axis) & 1 ? own + (point[axis] < own ? -1 : 1) : own
        height += (centre[axis] - spot[axis]) * normal[axis] * side
        pieces.region[axis] = pieces.region[axis + 3] = centre[axis]
      }
      if (height > 0 && !hitsWallOrDoor(point, centre)) return pieces.locate()
    }
    return -1
  }

  /** Whether a point has a wall close by on the side away from the edge. */
  function isHemmedIn(point: Float64Array): boolean {
    for (let axis = 0; axis < 3; axis++) goal[axis] = point[axis] + outward[axis] * WIDEST
    return hitsWall(point, goal)
  }

  /** Follows the ray one way until it is out of the slit. Returns the last piece that it saw, and leaves `end` where that was. */
  function follow(end: Float64Array, side: number): number {
    let piece = -1
    for (let depth = 0.5; ; depth++) {
      const seen = pieceSeenFrom(stepTo(last, depth * side), side)
      if (seen >= 0) {
        piece = seen
        end.set(last)
        if (!isHemmedIn(end)) return piece
      }
      if (depth > DEEPEST || hitsWall(last, stepTo(goal, (depth + 1) * side))) return piece
    }
  }

  /** The kind of what the ray passes. A slit in a door or beside it counts as a pane of that door. */
  function kindOfRay(): number {
    const hit = hitsAnyDoor(low, high) ? doors.findIndex(hitsDoor) : -1
    if (hit >= 0) return leafKindOf(hit)
    const near = doorBoxes.findIndex((box) => spot.every((value, axis) => value >= box[axis] && value <= box[axis + 3]))
    return near < 0 ? OPEN : paneKindOf(near)
  }

  function hitsDoor(door: Triangles, i: number): boolean {
    doorTests[i] ??= createSegmentTest(door, grid)
    return doorTests[i](low, high)
  }

  /** Whether links already lead from `low` to `high`, half a voxel out from the edge and `slide` along it. */
  function isLinked(slide: number, isCut: SegmentTest): boolean {
    for (let axis = 0; axis < 3; axis++) {
      const shift = Math.min(Math.max(outward[axis] / 2 + along[axis] * slide, -0.5), 0.5)
      shifted[axis] = low[axis] + shift
      centre[axis] = Math.floor(shifted[axis]) + 0.5
      goal[axis] = Math.floor(high[axis] + shift) + 0.5
    }
    if (isCut(low, centre) || isCut(high, goal)) return false
    for (;;) {
      let axis = -1
      let soonest = Number.POSITIVE_INFINITY
      for (let i = 0; i < 3; i++) {
        const depth = (centre[i] + Math.sign(normal[i]) / 2 - shifted[i]) / normal[i]
        if (centre[i] === goal[i] || depth >= soonest) continue
        axis = i
        soonest = depth
      }
      if (axis < 0) return true
      last.set(centre)
      centre[axis] += Math.sign(goal[axis] - centre[axis])
      if (isCut(last, centre)) return false
    }
  }

  function probe(): void {
    if (hitsWall(stepTo(low, -0.5), stepTo(high, 0.5))) return
    const behind = follow(low, -1)
    const ahead = behind < 0 ? -1 : follow(high, 1)
    if (ahead < 0 || ahead === behind) return
    const isCut = hitsAnyDoor(low, high) ? hitsWall : hitsWallOrDoor
    if (isLinked(0, isCut) || isLinked(-0.5, isCut) || isLinked(0.5, isCut)) return
    const kind = kindOfRay()
    for (let axis = 0; axis < 3; axis++) {
      if (Math.abs(normal[axis]) < LEAST_HEADING) continue
      const face = normal[axis] > 0 ? [behind, ahead, axis, kind] : [ahead, behind, axis, kind]
      for (let i = 0; i < 3; i++) face[BOX + i] = i === axis ? Math.round(spot[i]) : Math.floor(spot[i])
      for (let i = 0; i < 3; i++) face[BOX + i + 3] = face[BOX + i] + Number(i !== axis)
      if (known.size === known.add(face.join()).size) continue
      const at = faces.extend(FACE)
      faces.values.set(face, at)
    }
  }

  function probeEdges(outline: Outline): void {
    for (let axis = 0; axis < 3; axis++) normal[axis] = shadowOf(outline, axis)
    if (normalise(normal) === 0) return
    for (let a = outline.length - 3, b = 0; b < outline.length; a = b, b += 3) {
      for (let axis = 0; axis < 3; axis++) {
        const u = (axis + 1) % 3
        const v = (axis + 2) % 3
        along[axis] = outline[b + axis] - outline[a + axis]
        outward[axis] = (outline[b + u] - outline[a + u]) * normal[v] - (outline[b + v] - outline[a + v]) * normal[u]
      }
      normalise(outward)
      const rays = Math.ceil(normalise(along))
      for (let ray = 0; ray < rays; ray++) {
        for (let i = 0; i < 3; i++)
          spot[i] = outline[a + i] + ((outline[b + i] - outline[a + i]) * (ray + 0.5)) / rays + outward[i] * PAST_EDGE
        probe()
      }
    }
  }

  let done = 0
  forEachOutline(walls, grid, (outline) => {
    probeEdges(outline)
    onProgress((3 * ++done) / walls.indices.length)
  })
  for (const door of doors) forEachOutline(door, grid, probeEdges)
  return faces.toArray()
}

/** Returns the length that the vector had. */
function normalise(vector: Float64Array): number {
  const length = Math.sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2])
  for (let axis = 0; axis < 3 && length > 0; axis++) vector[axis] /= length
  return length
}
