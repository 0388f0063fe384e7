// What the vertex shaders do, on the CPU.
import type { Mesh, Skin } from '../drawing'
import { invert, type Numbers } from './matrices'
import type { Pose } from './playback'
import { MATRIX_SIZE, type Rig } from './rig'

export type Vertices = Pick<Mesh, 'positions' | 'normals'>

/** The bones' matrices as the bone texture gives them: a straight blend of up to four frames. */
export function matricesAt({ bones, matrices }: Rig, { frame, lastFrame, lastShare }: Pose): Float32Array {
  const size = bones.length * MATRIX_SIZE
  const sample = (at: number, i: number): number => {
    const before = matrices[Math.floor(at) * size + i]
    return before + (matrices[Math.ceil(at) * size + i] - before) * (at % 1)
  }
  return new Float32Array(size).map((_, i) => sample(frame, i) * (1 - lastShare) + sample(lastFrame, i) * lastShare)
}

function weigh({ joints, weights }: Skin, vertex: number, matrices: Numbers, out: Float64Array): void {
  out.fill(0)
  for (let k = 4 * vertex; k < 4 * vertex + 4; k++) {
    for (let i = 0; i < MATRIX_SIZE; i++) out[i] += weights[k] * matrices[joints[k] * MATRIX_SIZE + i]
  }
}

function transform({ positions, normals }: Vertices, matrixOf: (vertex: number) => Float64Array): Vertices {
  const out = { positions: new Float32Array(positions.length), normals: new Float32Array(normals.length) }
  for (let at = 0; at < positions.length; at += 3) {
    const m = matrixOf(at / 3)
    let square = 0
    for (let axis = 0, i = 0; axis < 3; axis++, i += 4) {
      out.positions[at + axis] =
        m[i] * positions[at] + m[i + 1] * positions[at + 1] + m[i + 2] * positions[at + 2] + m[i + 3]
      const normal = m[i] * normals[at] + m[i + 1] * normals[at + 1] + m[i + 2] * normals[at + 2]
      out.normals[at + axis] = normal
      square += normal * normal
    }
    for (let axis = 0; axis < 3; axis++) out.normals[at + axis] /= Math.sqrt(square) || 1
  }
  return out
}

/** Moves bound vertices with one frame's worth of matrices. */
export function applySkin(bound: Vertices, skin: Skin, matrices: Numbers): Vertices {
  const weighed = new Float64Array(MATRIX_SIZE)
  return transform(bound, (vertex) => {
    weigh(skin, vertex, matrices, weighed)
    return weighed
  })
}

/** A mesh's vertices as they were bound, which is what the rig's matrices move. The mesh itself stands in the rest pose. */
export function boundVerticesOf(mesh: Vertices, skin: Skin): Vertices {
  const weighed = new Float64Array(MATRIX_SIZE)
  const inverse = new Float64Array(MATRIX_SIZE)
  return transform(mesh, (vertex) => {
    weigh(skin, vertex, skin.rig.matrices, weighed)
    return invert(weighed, 0, inverse, 0) ? inverse : inverse.fill(0)
  })
}
