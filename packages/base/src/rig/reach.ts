import { type Mesh, radiusOf } from '../drawing'
import { MATRIX_SIZE } from './rig'
import { boundVerticesOf } from './skinning'

/** A radius about a mesh's origin that holds it in every frame of its rig, and so in any blend of them. */
export function reachOf(mesh: Mesh): number {
  const { skin } = mesh
  if (!skin) return radiusOf(mesh)
  const { bones, matrices } = skin.rig
  const { positions } = boundVerticesOf(mesh, skin)
  // A vertex is a blend of places, each of which is inside the box of one of its bones.
  const low = new Float64Array(3 * bones.length).fill(Number.POSITIVE_INFINITY)
  const high = low.map((value) => -value)
  for (let k = 0; k < skin.joints.length; k++) {
    for (let axis = 0; axis < 3 && skin.weights[k] > 0; axis++) {
      const at = 3 * skin.joints[k] + axis
      low[at] = Math.min(low[at], positions[3 * (k >> 2) + axis])
      high[at] = Math.max(high[at], positions[3 * (k >> 2) + axis])
    }
  }
  let most = 0
  for (let at = 0; at < matrices.length; at += MATRIX_SIZE) {
    const box = 3 * ((at / MATRIX_SIZE) % bones.length)
    for (let corner = 0; corner < 8 && low[box] <= high[box]; corner++) {
      const x = (corner & 1 ? high : low)[box]
      const y = (corner & 2 ? high : low)[box + 1]
      const z = (corner & 4 ? high : low)[box + 2]
      let square = 0
      for (let row = at; row < at + MATRIX_SIZE; row += 4) {
        const along = matrices[row] * x + matrices[row + 1] * y + matrices[row + 2] * z + matrices[row + 3]
        square += along * along
      }
      most = Math.max(most, square)
    }
  }
  return Math.sqrt(most)
}
