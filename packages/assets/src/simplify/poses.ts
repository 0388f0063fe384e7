import { FarfieldError, type Skin } from '@farfield/base'
import { applySkin, boundVerticesOf, createSkeleton, MATRIX_SIZE, NODE_SIZE, type Rig } from '@farfield/base/rig'
import { gather, type Vertices, vertexCountOf } from '../vertices'

const PROBES = 96

/** The bones' matrices in each frame of the clips. A rig with no clips has every joint bent about each axis in turn. */
function framesOf(rig: Rig): Float32Array[] {
  const size = rig.bones.length * MATRIX_SIZE
  const count = rig.matrices.length / size
  if (count > 1)
    return Array.from({ length: count - 1 }, (_, i) => rig.matrices.subarray((i + 1) * size, (i + 2) * size))
  return [0, 1, 2].map((axis) => {
    const { local, matrices, update } = createSkeleton(rig)
    for (let at = 3; at < local.length; at += NODE_SIZE) {
      const turn = local.slice(at, at + 4)
      const [next, last] = [(axis + 1) % 3, (axis + 2) % 3]
      // Times a quarter turn about the axis. A skeleton doesn't mind a quaternion's length.
      local[at + axis] += turn[3]
      local[at + next] += turn[last]
      local[at + last] -= turn[next]
      local[at + 3] -= turn[axis]
    }
    update()
    return matrices
  })
}

/** Distances between some vertices, which change when limbs bend but not when the whole body moves. */
function spansOf(p: Float32Array): Float32Array {
  const count = p.length / 3
  return new Float32Array(2 * count).map((_, i) => {
    const a = 3 * (i >> 1)
    const b = 3 * (((i >> 1) + (i & 1 ? 37 : 5)) % count)
    let square = 0
    for (let k = 0; k < 3; k++) square += (p[a + k] - p[b + k]) * (p[a + k] - p[b + k])
    return Math.sqrt(square)
  })
}

/** The vertices' positions in up to `count` frames. Each is the least like the rest pose and those before it. */
export function samplePoses(vertices: Vertices, skin: Skin, count: number): Float32Array[] {
  if (!skin.rig.matrices.every(Number.isFinite))
    throw new FarfieldError("The mesh's rig has a matrix that isn't finite.")
  const bound = boundVerticesOf(vertices, skin)
  const sources = Array.from({ length: PROBES }, (_, i) => Math.floor((i * vertexCountOf(vertices)) / PROBES))
  const probes = gather({ ...bound, skin }, sources)
  const frames = framesOf(skin.rig)
  const spans = frames.map((matrices) => spansOf(applySkin(probes, probes.skin ?? skin, matrices).positions))
  const gaps = frames.map(() => Number.POSITIVE_INFINITY)
  const poses: Float32Array[] = []
  for (let last = spansOf(gather(vertices, sources).positions); poses.length < Math.min(count, frames.length); ) {
    let farthest = 0
    for (const [frame, own] of spans.entries()) {
      const gap = own.reduce((sum, span, i) => sum + (span - last[i]) * (span - last[i]), 0)
      gaps[frame] = Math.min(gaps[frame], gap)
      if (gaps[frame] > gaps[farthest]) farthest = frame
    }
    gaps[farthest] = -1
    last = spans[farthest]
    poses.push(applySkin(bound, skin, frames[farthest]).positions)
  }
  return poses
}
