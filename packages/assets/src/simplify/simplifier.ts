import { MeshoptSimplifier, type SimplifierFlags } from 'meshoptimizer/simplifier'
import { areaOf, lengthOf, nextCorner } from '../triangle'
import { vertexCountOf } from '../vertices'
import type { Welded } from './weld'

/** meshoptimizer's flags for a vertex that must stay, and for one whose seam must stay a seam. */
const LOCK = 1
const PROTECT = 2

/** Against shape. They gave the fewest triangles for a measured error on a set of real models. */
const NORMAL_WEIGHT = 0.5
const COLOR_WEIGHT = 1
const UV_WEIGHT = 0.15
const POSE_WEIGHT = 0.3
/** meshoptimizer takes 32 numbers for a vertex, and a pose is three. */
const STEERING_POSES = 6

/** A step that keeps more than this share of the triangles isn't worth a level. */
const WORTHWHILE = 0.75

/** Creases may go, or a flat-shaded mesh could lose nothing. Seams between materials or in a texture may not. */
function findSeams({ vertices: { positions, uvs, uvs2 }, partOf }: Welded): Uint8Array {
  const firsts = MeshoptSimplifier.generatePositionRemap(positions, 3)
  const isSeam = new Uint8Array(firsts.length)
  for (const [i, first] of firsts.entries()) {
    const isTorn = (set?: Float32Array) =>
      set && (set[2 * i] !== set[2 * first] || set[2 * i + 1] !== set[2 * first + 1])
    if (isTorn(uvs) || isTorn(uvs2) || partOf[i] !== partOf[first]) isSeam[first] = PROTECT
  }
  return isSeam.map((_, i) => isSeam[firsts[i]])
}

/** Texture coordinates in the mesh's units, by how far each part's texture is stretched on the whole. */
function measureUvs({ vertices: { positions }, corners, partOf }: Welded, uvs: Float32Array): Float32Array {
  const lengths: number[] = []
  const spans: number[] = []
  for (let at = 0; at < corners.length; at++) {
    const [a, b] = [corners[at], corners[nextCorner(at)]]
    const [u, v] = [uvs[2 * a] - uvs[2 * b], uvs[2 * a + 1] - uvs[2 * b + 1]]
    if (!(u * u + v * v > 0)) continue
    lengths[partOf[a]] = (lengths[partOf[a]] ?? 0) + Math.sqrt(lengthOf({ positions, corners }, at))
    spans[partOf[a]] = (spans[partOf[a]] ?? 0) + Math.sqrt(u * u + v * v)
  }
  return uvs.map((value, i) => (value * lengths[partOf[i >> 1]]) / spans[partOf[i >> 1]] || 0)
}

/** Values for each vertex that a collapse should keep. Those that are lengths are in the mesh's units. */
interface Attribute {
  readonly values: Float32Array
  readonly weight: number
  readonly isLength?: boolean
}

function attributesOf(welded: Welded, poses: readonly Float32Array[]): Attribute[] {
  const { positions, normals, colors, uvs, uvs2 } = welded.vertices
  const steering = poses.slice(0, STEERING_POSES)
  return [
    { values: normals, weight: NORMAL_WEIGHT },
    ...(colors ? [{ values: colors.map((value) => Math.sqrt(Math.max(value, 0))), weight: COLOR_WEIGHT }] : []),
    ...[uvs, uvs2].flatMap((set) =>
      set ? { values: measureUvs(welded, set), weight: UV_WEIGHT, isLength: true } : [],
    ),
    // How far a vertex moves follows from its weights, and says which of them matter.
    ...steering.map((pose) => ({
      values: pose.map((value, i) => value - positions[i]),
      weight: POSE_WEIGHT / Math.sqrt(steering.length),
      isLength: true,
    })),
  ]
}

/** Halves the triangles of a mesh. All its parts go together, so that no cracks open between them. */
export class Simplifier {
  private readonly positions: Float32Array
  private readonly attributes: Float32Array
  /** The attribute that each of a vertex's numbers belongs to. */
  private readonly channels: Omit<Attribute, 'values'>[]
  private readonly seams: Uint8Array

  constructor(welded: Welded, poses: readonly Float32Array[]) {
    const count = vertexCountOf(welded.vertices)
    const attributes = attributesOf(welded, poses)
    this.positions = welded.vertices.positions
    this.channels = attributes.flatMap(({ values, ...rest }) =>
      Array.from({ length: values.length / count }, () => rest),
    )
    this.attributes = new Float32Array(count * this.channels.length)
    for (let i = 0, at = 0; i < count; i++) {
      for (const { values } of attributes) {
        const width = values.length / count
        for (let k = 0; k < width; k++) this.attributes[at++] = values[width * i + k]
      }
    }
    this.seams = findSeams(welded)
  }

  /**
   * Offers rougher means in turn: keeping seams, then dropping small pieces, then crossing seams, then clustering.
   * `care` multiplies the weight of all but shape, and `spared` lists vertices that should stay.
   */
  *halvings(corners: Uint32Array, care: number, spared: readonly number[]): Generator<Uint32Array> {
    const { positions, attributes } = this
    const seams = this.seams.slice()
    for (const vertex of spared) seams[vertex] |= LOCK
    const target = 3 * Math.floor(corners.length / 6)
    let area = 0
    for (let i = 0; i < corners.length / 3; i++) area += areaOf({ positions, corners }, i)
    // meshoptimizer multiplies an attribute's error by the size of the triangles, which a length already has in it.
    const size = Math.sqrt(area / (corners.length / 3)) || 1
    const weights = this.channels.map(({ weight, isLength }) => care * (isLength ? weight / size : weight))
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
