import { MATRIX_SIZE, NODE_SIZE, type Rig } from '@farfield/base/rig'

const isWithin = (value: number, min: number, max: number): boolean =>
  Number.isInteger(value) && value >= min && value <= max

/** What would make a backend read outside the rig's arrays, as the end of a sentence. */
export function problemOfRig({ nodes, bones, inverseBinds, clips, poses, matrices }: Rig): string | undefined {
  const frames = poses.length / (nodes.length * NODE_SIZE)
  if (!isWithin(frames, 1, poses.length)) return `has ${poses.length} numbers of poses for ${nodes.length} nodes`
  if (inverseBinds.length !== bones.length * MATRIX_SIZE)
    return `has ${inverseBinds.length} numbers of inverseBinds for ${bones.length} bones`
  if (matrices.length !== frames * bones.length * MATRIX_SIZE)
    return `has ${matrices.length} numbers of matrices for ${frames} frames of ${bones.length} bones`
  const orphan = nodes.find(({ parent }, i) => !isWithin(parent, -1, i - 1))
  if (orphan) return `has a node, "${orphan.name}", whose parent ${orphan.parent} doesn't come before it`
  for (const node of bones)
    if (node >= nodes.length) return `has a bone on node ${node}, but only ${nodes.length} nodes`
  const stray = clips.find(
    ({ seconds, first, steps }) =>
      !(
        Number.isFinite(seconds) &&
        seconds >= 0 &&
        isWithin(first, 0, frames) &&
        isWithin(steps, 1, frames - 1 - first)
      ),
  )
  return (
    stray &&
    `has ${frames} frames, and a clip, "${stray.name}", of ${stray.steps} steps from ${stray.first} in ${stray.seconds} s`
  )
}
