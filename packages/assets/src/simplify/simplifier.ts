import { MeshoptSimplifier, type SimplifierFlags } from 'meshoptimizer/simplifier'
import { vertexCountOf } from '../vertices'
import type { Welded } from './weld'

/** meshoptimizer's flag for a vertex whose seam must stay a seam. */
const PROTECT = 2

/** Small, since levels are chosen by their shape alone. */
const NORMAL_WEIGHT = 0.025
const COLOR_WEIGHT = 0.1

/** A step that keeps more than this share of the triangles isn't worth a level. */
const WORTHWHILE = 0.75

/** Creases may go, or a flat-shaded mesh could lose nothing. Seams between materials or in the texture may not. */
function findSeams({ vertices: { positions, uvs }, partOf }: Welded): Uint8Array {
  const firsts = MeshoptSimplifier.generatePositionRemap(positions, 3)
  const isSeam = new Uint8Array(firsts.length)
  for (const [i, first] of firsts.entries()) {
    const isTorn = uvs && (uvs[2 * i] !== uvs[2 * first] || uvs[2 * i + 1] !== uvs[2 * first + 1])
    if (isTorn || partOf[i] !== partOf[first]) isSeam[first] = PROTECT
  }
  return isSeam.map((_, i) => isSeam[firsts[i]])
}

/** Halves the triangles of a mesh. All its parts go together, so that no cracks open between them. */
export class Simplifier {
  private readonly positions: Float32Array
  private readonly attributes: Float32Array
  private readonly weights: number[]
  private readonly seams: Uint8Array

  constructor(welded: Welded) {
    const { positions, normals, colors } = welded.vertices
    const count = vertexCountOf(welded.vertices)
    const colorWidth = (colors?.length ?? 0) / count
    this.positions = positions
    this.weights = Array.from({ length: 3 + colorWidth }, (_, k) => (k < 3 ? NORMAL_WEIGHT : COLOR_WEIGHT))
    this.attributes = new Float32Array(count * this.weights.length)
    for (let i = 0, at = 0; i < count; i++) {
      for (let k = 0; k < 3; k++) this.attributes[at++] = normals[3 * i + k]
      for (let k = 0; colors && k < colorWidth; k++) this.attributes[at++] = colors[colorWidth * i + k]
    }
    this.seams = findSeams(welded)
  }

  /** Offers rougher means in turn: keeping seams, then dropping small pieces, then crossing seams, then clustering. */
  *halvings(corners: Uint32Array): Generator<Uint32Array> {
    const { positions, attributes, weights, seams } = this
    const target = 3 * Math.floor(corners.length / 6)
    const collapse = (locks: Uint8Array | null, ...more: SimplifierFlags[]) =>
      MeshoptSimplifier.simplifyWithAttributes(
        corners,
        positions,
        3,
        attributes,
        weights.length,
        weights,
        locks,
        target,
        1,
        ['Permissive', 'Sparse', ...more],
      )
    const means = [
      () => collapse(seams),
      () => collapse(seams, 'Prune'),
      () => collapse(null),
      () => MeshoptSimplifier.simplifySloppy(corners, positions, 3, null, target, 1),
    ]
    for (const attempt of means) {
      const [fewer] = attempt()
      if (fewer.length > 0 && fewer.length <= WORTHWHILE * corners.length) yield fewer
    }
  }
}
