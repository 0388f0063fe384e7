import type { GLTF } from '@gltf-transform/core'
import type { Motion } from './tracks'
import { compose, IDENTITY, type Matrix, multiply, type Transform, transformOf } from './transforms'
import type { Tree } from './tree'

/** Where a node is when no clip plays. */
export interface Resting {
  /** Within its parent, as the file gives it. */
  readonly given: Transform
  /** The same, but never so small that the rig can't undo it. */
  readonly own: Transform
  /** To the scene's space. */
  readonly matrix: Matrix
  /** The nearest of itself and its ancestors that a clip moves, or −1. */
  readonly mover: number
}

/**
 * A mesh is kept in its rest pose, from which backends work out how it was bound. So what the file hides with a scale of 0
 * rests at this share of its size, which is too small to see, and large enough for single precision.
 */
const LEAST_SHARE = 0.001

/** For each node that clips scale, the most that they give it along each axis. */
function peaksOf(motions: readonly Motion[]): Map<number, number[]> {
  const byValues = new Map<Float32Array, number[]>()
  const peaks = new Map<number, number[]>()
  for (const { node, path, values, interpolation } of motions.flatMap(({ tracks }) => tracks)) {
    if (path !== 'scale') continue
    const peak = byValues.get(values) ?? [0, 0, 0]
    const [first, stride] = interpolation === 'CUBICSPLINE' ? [3, 9] : [0, 3]
    for (let at = byValues.has(values) ? values.length : first; at + 2 < values.length; at += stride) {
      for (let k = 0; k < 3; k++) peak[k] = Math.max(peak[k], Math.abs(values[at + k]))
    }
    byValues.set(values, peak)
    peaks.set(
      node,
      peak.map((most, k) => Math.max(most, peaks.get(node)?.[k] ?? 0)),
    )
  }
  return peaks
}

/** By node. */
export function restPoseOf(
  { nodes = [], skins = [] }: GLTF.IGLTF,
  { order, parents }: Tree,
  motions: readonly Motion[],
): Resting[] {
  const moved = new Set(motions.flatMap(({ tracks }) => tracks.map(({ node }) => node)))
  const inRig = new Set([...moved, ...skins.flatMap(({ joints }) => joints)])
  for (const node of inRig) if (parents[node] >= 0) inRig.add(parents[node])
  const peaks = peaksOf(motions)
  const shares = new Float64Array(nodes.length)
  const pose = new Array<Resting>(nodes.length)
  for (const node of order) {
    const parent: Resting | undefined = pose[parents[node]]
    const given = transformOf(nodes[node])
    const own: Transform = { ...given, scale: [...given.scale] }
    const inherited = parent ? shares[parents[node]] : 1
    shares[node] = inherited
    if (inRig.has(node)) {
      const peak = given.scale.map((scale, k) => Math.max(Math.abs(scale), peaks.get(node)?.[k] ?? 0))
      for (const [k, scale] of given.scale.entries()) {
        const full = peak[k] || Math.max(...peak) || 1
        const share = Math.max(Math.abs(scale) / full, LEAST_SHARE / inherited)
        if (share > Math.abs(scale) / full) own.scale[k] = share * (scale < 0 ? -full : full)
        shares[node] = Math.min(shares[node], inherited * share)
      }
    }
    // A matrix may have shear, which decomposing it loses.
    const isAsGiven = own.scale.every((scale, k) => scale === given.scale[k])
    const matrix = multiply(parent?.matrix ?? IDENTITY, (isAsGiven && nodes[node].matrix) || compose(own))
    pose[node] = { given, own, matrix, mover: moved.has(node) ? node : (parent?.mover ?? -1) }
  }
  return pose
}
