import { checkInteger, checkPositive, FarfieldError } from '../errors'
import { invert } from './matrices'
import { type Clip, MATRIX_SIZE, NODE_SIZE, type Rig } from './rig'
import { createSkeleton } from './skeleton'

export interface RigNode {
  readonly name: string
  /** The place of a node that comes earlier. Default: none. */
  readonly parent?: number
  readonly position?: readonly [number, number, number]
  readonly rotation?: readonly [number, number, number, number]
  readonly scale?: readonly [number, number, number]
}

export interface RigClip {
  readonly name: string
  readonly seconds: number
  /** Frames in a second. Default 30. */
  readonly rate?: number
  /** Changes `local`, which comes in the rest pose. It has each node's position, rotation and scale: ten numbers apiece. */
  pose(seconds: number, local: Float32Array): void
}

export interface RigOptions {
  /** In the rest pose. */
  readonly nodes: readonly RigNode[]
  readonly clips: readonly RigClip[]
  /** Default: each node is a bone, and the mesh was bound in the rest pose. */
  readonly binding?: Pick<Rig, 'bones' | 'inverseBinds'>
}

/** As many matrices as fill the largest texture that every device has. */
export const MOST_MATRICES = 682 * 2048

function restOf(nodes: readonly RigNode[]): number[] {
  return nodes.flatMap(({ name, parent = -1, position = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] }, i) => {
    checkInteger(`The parent of the node "${name}", which must come before it,`, parent, -1, i - 1)
    return [...position, ...rotation, ...scale]
  })
}

function bindAtRest(nodes: Rig['nodes'], poses: Float32Array): Pick<Rig, 'bones' | 'inverseBinds'> {
  const inverseBinds = new Float32Array(nodes.length * MATRIX_SIZE)
  const { placed, update } = createSkeleton({ nodes, poses, inverseBinds, bones: new Uint16Array(0) })
  update()
  for (const [i, { name }] of nodes.entries()) {
    if (invert(placed, i * MATRIX_SIZE, inverseBinds, i * MATRIX_SIZE)) continue
    throw new FarfieldError(`The node "${name}" has a scale of 0 at rest, so nothing can be bound to it.`)
  }
  return { bones: Uint16Array.from(nodes.keys()), inverseBinds }
}

/** Samples clips into a rig. */
export function bakeRig(options: RigOptions): Rig {
  checkInteger("The number of a rig's nodes", options.nodes.length, 1, 0xffff)
  const nodes = options.nodes.map(({ name, parent = -1 }) => ({ name, parent }))
  const rest = Float32Array.from(restOf(options.nodes))
  const { bones, inverseBinds } = options.binding ?? bindAtRest(nodes, rest)
  let frames = 1
  const clips = options.clips.map(({ name, seconds, rate = 30 }): Clip => {
    if (seconds !== 0) checkPositive(`The seconds of the clip "${name}"`, seconds)
    checkPositive(`The rate of the clip "${name}"`, rate)
    const clip = { name, seconds, first: frames, steps: Math.max(1, Math.round(seconds * rate)) }
    frames += clip.steps + 1
    return clip
  })
  const width = Math.max(nodes.length, bones.length)
  if (frames * width > MOST_MATRICES) {
    throw new FarfieldError(
      `A rig holds ${MOST_MATRICES} matrices, but this one has ${frames} frames of ${width}. Use fewer clips or a lower rate.`,
    )
  }
  const poses = new Float32Array(frames * rest.length)
  const matrices = new Float32Array(frames * bones.length * MATRIX_SIZE)
  const skeleton = createSkeleton({ nodes, bones, inverseBinds, poses: rest })

  function record(frame: number, where: string): void {
    skeleton.update()
    const bad = skeleton.placed.findIndex((value) => !Number.isFinite(Math.fround(value)))
    if (bad >= 0) {
      throw new FarfieldError(`The node "${nodes[Math.floor(bad / MATRIX_SIZE)].name}" has no finite place ${where}.`)
    }
    poses.set(skeleton.local, frame * nodes.length * NODE_SIZE)
    matrices.set(skeleton.matrices, frame * skeleton.matrices.length)
  }

  record(0, 'at rest')
  for (const [i, { name, seconds, first, steps }] of clips.entries()) {
    for (let step = 0; step <= steps; step++) {
      skeleton.local.set(rest)
      options.clips[i].pose((seconds * step) / steps, skeleton.local)
      record(first + step, `in frame ${step} of the clip "${name}"`)
    }
  }
  return { nodes, bones, inverseBinds, clips, poses, matrices }
}
