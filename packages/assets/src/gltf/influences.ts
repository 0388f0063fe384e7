import type { Bone, Bones } from './bones'
import type { Shape } from './shape'
import type { Matrix } from './transforms'

/** How a skin holds the vertices of one primitive. */
export class Influences {
  private readonly sets: { joints: Float32Array; weights: Float32Array }[] = []
  private readonly matrix = new Float64Array(16)
  private readonly held: Bone[] = []
  private readonly shares: number[] = []

  constructor(
    shape: Shape,
    private readonly skin: readonly Bone[],
  ) {
    for (let set = 0; set < 4; set++) {
      const [joints, weights] = [shape.read(`JOINTS_${set}`), shape.read(`WEIGHTS_${set}`)]
      if (joints && weights) this.sets.push({ joints, weights })
    }
  }

  /** Chooses a vertex, and gives the matrix that takes it to the rest pose. The next call writes over that. */
  weigh(vertex: number): Matrix {
    const { held, shares, matrix, skin } = this
    held.length = shares.length = 0
    let total = 0
    for (const { joints, weights } of this.sets) {
      for (let i = 4 * vertex; i < 4 * vertex + 4; i++) {
        if (weights[i] > 0 && Number.isFinite(weights[i]) && skin[joints[i]])
          total += this.hold(skin[joints[i]], weights[i])
      }
    }
    // As in three.js, a vertex with no weight follows its first joint.
    if (total === 0) total = this.hold(skin[this.sets[0].joints[4 * vertex]] ?? skin[0], 1)
    matrix.fill(0)
    for (let i = 0; i < held.length; i++)
      for (let k = 0; k < 16; k++) matrix[k] += (shares[i] / total) * held[i].matrix[k]
    return matrix
  }

  /** Writes the chosen vertex's four heaviest bones. */
  write(bones: Bones, joints: Uint16Array, weights: Float32Array, at: number): void {
    const count = Math.min(4, this.held.length)
    let total = 0
    for (let i = 0; i < count; i++) total += this.shares[i]
    for (let i = 0; i < count; i++) {
      joints[at + i] = bones.placeOf(this.held[i])
      weights[at + i] = this.shares[i] / total
    }
  }

  /** Keeps the heaviest first. */
  private hold(bone: Bone, weight: number): number {
    const { held, shares } = this
    let at = held.length
    for (; at > 0 && shares[at - 1] < weight; at--) {
      held[at] = held[at - 1]
      shares[at] = shares[at - 1]
    }
    held[at] = bone
    shares[at] = weight
    return weight
  }
}
