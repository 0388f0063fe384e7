import { checkInteger, FarfieldError, type Instances, type MeshChain, radiusOf } from '@farfield/base'
import { MeshoptSimplifier } from 'meshoptimizer/simplifier'
import { areaOf, type Box, type Silhouette, silhouetteOf } from './silhouette'
import { PAINT, type Surface } from './surface'

/** Copies of one mesh that never move. Proxies are made from these columns, so they must not change. */
export interface ProxyKind {
  /** The meshes of one copy. */
  readonly chain: MeshChain
  /** Where the copies are, and how they are turned, scaled and tinted. */
  readonly instances: Pick<Instances, 'position' | 'orientation' | 'scale' | 'color'>
  /** How many rows of the instances are in use. */
  readonly count: number
}

/** The simplest copy may be off by the kind's radius, and each of the others by half as much as the last. */
const SIMPLER_COPIES = 12
/** A simpler copy that covers less than this share of the original would thin a crowd out. */
const LEAST_COVER = 0.85

/** How a kind's finest mesh looks. A bake finds it from the materials, and a file holds it. */
export interface Painted {
  readonly surface: Surface
  /** The share of each triangle that isn't cut out or seen through. */
  readonly covers: Float32Array
}

/** What the bake knows of a kind's mesh, in the mesh's own units. */
export class Kind {
  readonly instances: ProxyKind['instances']
  readonly count: number
  /** Around every level. */
  readonly box: Box
  /** From the centre of the box, and from the vertical line through it. */
  readonly radius: number
  readonly girth: number
  readonly silhouette: Silhouette
  /** The greatest girth over radius of any placed copy, which clustering finds. Upright trees have little. */
  stoutness = 0
  private readonly finest: Surface
  private readonly copies: Surface[] = []

  constructor(
    readonly source: ProxyKind,
    readonly index: number,
    readonly painted: Painted,
  ) {
    const { levels } = source.chain
    const low = [...levels[0].positions.subarray(0, 3)]
    const high = [...low]
    for (const { positions } of levels) {
      positions.forEach((value, i) => {
        low[i % 3] = Math.min(low[i % 3], value)
        high[i % 3] = Math.max(high[i % 3], value)
      })
    }
    this.instances = source.instances
    this.count = source.count
    this.box = { centre: low.map((end, i) => (end + high[i]) / 2), half: low.map((end, i) => (high[i] - end) / 2) }
    const [x, y, z] = this.box.centre
    this.radius = Math.max(...levels.map((mesh) => radiusOf(mesh, { x, y, z })))
    if (!Number.isFinite(this.radius))
      throw new FarfieldError(`A mesh of kind ${index} has a position that is not finite.`)
    const flattened = levels[0].positions.map((value, i) => (i % 3 === 1 ? 0 : value))
    this.girth = radiusOf({ ...levels[0], positions: flattened }, { x, y: 0, z })
    this.finest = painted.surface
    this.silhouette = silhouetteOf(this.finest, this.box, painted.covers)
  }

  /** A copy of the mesh that is off by at most `error`. */
  surfaceWithin(error: number): Surface {
    let step = 0
    while (step < SIMPLER_COPIES && this.radius / (1 << step) > error) step++
    return this.copyAt(step)
  }

  private copyAt(step: number): Surface {
    if (step === SIMPLER_COPIES || this.finest.indices.length === 0) return this.finest
    if (!this.copies[step]) {
      // The simplifier's error is a mean over planes, and the farthest point can be off by more.
      const copy = simplify(this.finest, this.radius / (1 << step) / 3)
      const isThin = areaOf(silhouetteOf(copy, this.box)) < LEAST_COVER * areaOf(this.silhouette)
      this.copies[step] = isThin ? this.copyAt(step + 1) : copy
    }
    return this.copies[step]
  }
}

function simplify({ positions, normals, colors, indices }: Surface, error: number): Surface {
  const [kept] = MeshoptSimplifier.simplifyWithAttributes(
    indices,
    positions,
    3,
    normals,
    3,
    [0.01, 0.01, 0.01],
    null,
    0,
    error,
    ['ErrorAbsolute', 'Permissive'],
  )
  const vertices = [...new Set(kept)]
  const places = new Map(vertices.map((vertex, place) => [vertex, place]))
  const pick = (column: Float32Array, width = 3) =>
    Float32Array.from(
      { length: width * vertices.length },
      (_, i) => column[width * vertices[Math.floor(i / width)] + (i % width)],
    )
  return {
    positions: pick(positions),
    normals: pick(normals),
    colors: pick(colors, PAINT),
    indices: kept.map((vertex) => places.get(vertex) ?? 0),
  }
}

export function checkKind({ chain, instances, count }: ProxyKind, index: number): void {
  checkInteger(`The count of kind ${index}`, count, 0, Number.MAX_SAFE_INTEGER)
  const { positions = [], normals = [], indices } = chain.levels[0] ?? {}
  const corners = indices?.length ?? positions.length / 3
  if (
    corners === 0 ||
    corners % 3 !== 0 ||
    normals.length !== positions.length ||
    indices?.some((vertex) => 3 * vertex >= positions.length)
  ) {
    throw new FarfieldError(
      `The finest mesh of kind ${index} must be whole triangles, with a position and a normal at each corner.`,
    )
  }
  const { position, orientation, scale, color } = instances
  const columns = {
    position: [position.x, position.y, position.z],
    orientation: orientation ? [orientation.x, orientation.y, orientation.z, orientation.w] : [],
    scale: scale && 'x' in scale ? [scale.x, scale.y, scale.z] : [scale],
    color: [color],
  }
  for (const [name, parts] of Object.entries(columns)) {
    const short = parts.find((column) => column && column.length < count)
    if (short)
      throw new FarfieldError(`Kind ${index} has a count of ${count}, but its ${name} has only ${short.length} values.`)
  }
}
