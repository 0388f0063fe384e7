import { compose, multiply } from './matrices'
import type { Pose } from './playback'
import { MATRIX_SIZE, NODE_SIZE, type Rig } from './rig'

/** One character's nodes, posed joint by joint, which a game can change before they are drawn. */
export interface Skeleton {
  /** Each node's position, rotation and scale within its parent, ten numbers apiece. */
  readonly local: Float32Array
  /** Each node's matrix in the model's space, as of the last `update`. */
  readonly placed: Float64Array
  /** Each bone's matrix, as in a frame of the rig's `matrices`. */
  readonly matrices: Float32Array
  /** Fills `local`. */
  pose(pose: Pose): void
  /** Fills `placed` and `matrices` from `local`. */
  update(): void
}

/** Moves each node of `out` a share of the way to its twin, turning the short way round. */
function blend(out: Float32Array, other: Float32Array, from: number, share: number): void {
  for (let at = 0; at < out.length; at += NODE_SIZE) {
    let dot = 0
    for (let i = at + 3; i < at + 7; i++) dot += out[i] * other[from + i]
    let square = 0
    for (let i = at; i < at + NODE_SIZE; i++) {
      const isRotation = i >= at + 3 && i < at + 7
      out[i] += ((isRotation && dot < 0 ? -other[from + i] : other[from + i]) - out[i]) * share
      if (isRotation) square += out[i] * out[i]
    }
    for (let i = at + 3; i < at + 7; i++) out[i] /= Math.sqrt(square)
  }
}

export function createSkeleton({ nodes, bones, inverseBinds, poses }: Omit<Rig, 'clips' | 'matrices'>): Skeleton {
  const local = poses.slice(0, nodes.length * NODE_SIZE)
  const fading = local.slice()
  const placed = new Float64Array(nodes.length * MATRIX_SIZE)
  const matrices = new Float32Array(bones.length * MATRIX_SIZE)

  function sample(frame: number, out: Float32Array): void {
    const whole = Math.floor(frame)
    for (let i = 0; i < out.length; i++) out[i] = poses[whole * out.length + i]
    if (frame > whole) blend(out, poses, (whole + 1) * out.length, frame - whole)
  }

  return {
    local,
    placed,
    matrices,
    pose({ frame, lastFrame, lastShare }) {
      sample(frame, local)
      if (lastShare === 0) return
      sample(lastFrame, fading)
      blend(local, fading, 0, lastShare)
    },
    update() {
      for (let node = 0, at = 0; node < nodes.length; node++, at += MATRIX_SIZE) {
        const { parent } = nodes[node]
        compose(local, node * NODE_SIZE, placed, at)
        if (parent >= 0) multiply(placed, parent * MATRIX_SIZE, placed, at, placed, at)
      }
      for (let bone = 0, at = 0; bone < bones.length; bone++, at += MATRIX_SIZE) {
        multiply(placed, bones[bone] * MATRIX_SIZE, inverseBinds, at, matrices, at)
      }
    },
  }
}
