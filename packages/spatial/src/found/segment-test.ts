import type { Triangles } from '@farfield/base'
import { buildTriangleTree, LINKS, MOST_WAITING, PACKET_WORDS } from '../depth/triangle-tree'
import type { Grid } from './survey'

/** Triangles are grown by this share, so that no segment slips between two that meet. */
const OVERLAP = 1e-6

/** Says whether any triangle lies between two points, which are in voxels. */
export type SegmentTest = (from: Float64Array, to: Float64Array) => boolean

export function createSegmentTest(mesh: Triangles, { origin, voxelSize }: Grid): SegmentTest {
  const tree = buildTriangleTree(mesh)
  const { words } = tree
  const links = new Int32Array(words.buffer, words.byteOffset, words.length)
  const shift = [origin[0] - tree.origin.x, origin[1] - tree.origin.y, origin[2] - tree.origin.z]
  const waiting = new Int32Array(MOST_WAITING)
  /** The segment's middle, and then half of its step. */
  const line = new Float64Array(6)
  /** One segment is much like the last, so the triangle that stopped that is tried first. */
  let lastHit = -1

  function hits(at: number): boolean {
    const ax = words[at]
    const ay = words[at + 4]
    const az = words[at + 8]
    const bx = words[at + 12] - ax
    const by = words[at + 16] - ay
    const bz = words[at + 20] - az
    const cx = words[at + 24] - ax
    const cy = words[at + 28] - ay
    const cz = words[at + 32] - az
    const ox = line[0] - ax
    const oy = line[1] - ay
    const oz = line[2] - az
    const nx = by * cz - bz * cy
    const ny = bz * cx - bx * cz
    const nz = bx * cy - by * cx
    const rate = line[3] * nx + line[4] * ny + line[5] * nz
    if (rate === 0 || Math.abs(ox * nx + oy * ny + oz * nz) > Math.abs(rate) * (1 + OVERLAP)) return false
    const sx = oy * line[5] - oz * line[4]
    const sy = oz * line[3] - ox * line[5]
    const sz = ox * line[4] - oy * line[3]
    const u = -(cx * sx + cy * sy + cz * sz) / rate
    const v = (bx * sx + by * sy + bz * sz) / rate
    return u >= -OVERLAP && v >= -OVERLAP && u + v <= 1 + OVERLAP
  }

  return (from, to) => {
    for (let axis = 0; axis < 3; axis++) {
      line[axis] = ((from[axis] + to[axis]) / 2) * voxelSize + shift[axis]
      line[axis + 3] = ((to[axis] - from[axis]) / 2) * voxelSize
    }
    if (lastHit >= 0 && hits(lastHit)) return true
    // Segments are a voxel or so long, so the box around one is as good a guide as it is.
    const x = line[0]
    const y = line[1]
    const z = line[2]
    const reachX = Math.abs(line[3]) + voxelSize / 1024
    const reachY = Math.abs(line[4]) + voxelSize / 1024
    const reachZ = Math.abs(line[5]) + voxelSize / 1024
    waiting[0] = 0
    for (let count = 1; count > 0; ) {
      const node = waiting[--count]
      for (let lane = node; lane < node + 4; lane++) {
        const link = links[lane + LINKS]
        if (link === 0 || Math.abs(words[lane] - x) > words[lane + 12] + reachX) continue
        if (Math.abs(words[lane + 4] - y) > words[lane + 16] + reachY) continue
        if (Math.abs(words[lane + 8] - z) > words[lane + 20] + reachZ) continue
        if (link > 0) waiting[count++] = link
        for (let slot = 0; link < 0 && slot < 4 + 4 * (-link & 3); slot++) {
          const at = (-link & ~3) + PACKET_WORDS * (slot >> 2) + (slot & 3)
          if (!hits(at)) continue
          lastHit = at
          return true
        }
      }
    }
    return false
  }
}
