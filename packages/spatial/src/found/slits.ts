// Links find only the holes that they happen to pass through, and a fence in step with the grid may stop them all. But every hole
// has edges. So a short ray is cast just past each edge of each triangle, and where it gets through, so does a portal.
import type { Triangles, Walls } from '@farfield/base'
import { IntList } from './int-list'
import { forEachOutline, type Outline, shadowOf } from './outlines'
import { createSegmentTest, type SegmentTest } from './segment-test'
import { BOX, DOOR, FACE, OPEN } from './survey'
import type { VoxelTree } from './voxel-tree'

/** In voxels, how far past an edge a ray is cast. Narrower cracks are a mesh's rounding. */
const PAST_EDGE = 0.03125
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
  const doorTests: SegmentTest[] = []
  const faces = new IntList()
  const known = new Set<string>()
  const [normal, outward, along, spot, centre, goal, last, low, high] = Array.from(
    { length: 9 },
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
      if (height > 0 && !hitsWall(point, centre) && !hitsAnyDoor(point, centre)) return pieces.locate()
    }
    return -1
  }

  /** Follows the ray one way from `end` until it comes out in a piece, and leaves `end` there. */
  function follow(end: Float64Array, side: number): number {
    for (let depth = 1.5; ; depth++) {
      const piece = pieceSeenFrom(end, side)
      if (piece >= 0 || depth > DEEPEST) return piece
      last.set(end)
      if (hitsWall(last, stepTo(end, depth * side))) return -1
    }
  }

  function kindBetween(from: Float64Array, to: Float64Array): number {
    if (!hitsAnyDoor(from, to)) return OPEN
    const door = doors.findIndex((each, i) => {
      doorTests[i] ??= createSegmentTest(each, grid)
      return doorTests[i](from, to)
    })
    return door < 0 ? OPEN : DOOR + door
  }

  /** Whether links already lead from `low` to `high`, half a voxel out from the edge and `slide` along it. */
  function isLinked(slide: number, kind: number): boolean {
    const isCut = (from: Float64Array, to: Float64Array): boolean =>
      hitsWall(from, to) || (kind === OPEN && hitsAnyDoor(from, to))
    for (let axis = 0; axis < 3; axis++) {
      const shift = Math.min(Math.max(outward[axis] / 2 + along[axis] * slide, -0.5), 0.5)
      centre[axis] = Math.floor(low[axis] + shift) + 0.5
      goal[axis] = Math.floor(high[axis] + shift) + 0.5
    }
    if (isCut(low, centre) || isCut(high, goal)) return false
    for (;;) {
      let axis = 0
      for (let i = 1; i < 3; i++) if (Math.abs(goal[i] - centre[i]) > Math.abs(goal[axis] - centre[axis])) axis = i
      if (goal[axis] === centre[axis]) return true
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
    const kind = kindBetween(low, high)
    if (isLinked(0, kind) || isLinked(-0.5, kind) || isLinked(0.5, kind)) return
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
