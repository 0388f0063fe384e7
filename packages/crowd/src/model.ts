import { checkInteger, type DrawList, type Fades, FarfieldError, type MeshChain, radiusOf } from '@farfield/base'
import { clipOf, type Rig, reachOf } from '@farfield/base/rig'
import { defineMeshLadder, type Threshold } from '@farfield/lod'
import { type Gait, gaitsOf } from './gaits'
import type { CrowdOptions } from './options'

/** One of a crowd's chains, and the figures that are drawn with it. */
export interface CrowdModel {
  /** The meshes to draw. */
  readonly chain: MeshChain
  /** The figures that the view sees, as rows of the crowd's `instances`. */
  readonly list: DrawList
  /** The figures that only the light sees, since they are out of view or hidden. */
  readonly casters: DrawList
}

export class Listing implements DrawList {
  count = 0
  now = 0.5
  readonly ids: Uint32Array

  constructor(
    readonly levels: Uint8Array,
    readonly fades: Fades,
    readonly hasSkeleton?: Uint8Array,
  ) {
    this.ids = new Uint32Array(levels.length)
  }
}

export function chainsOf({ chain, gaits }: Pick<CrowdOptions, 'chain' | 'gaits'>): MeshChain[] {
  const chains = [chain].flat()
  checkInteger("The number of a crowd's chains", chains.length, 1, 255)
  if (!chains.every((each) => each?.levels?.[0]?.positions)) {
    throw new FarfieldError(
      "A crowd's chain needs levels of Farfield's own meshes. Await buildChain(model.mesh) or call loadChain, and pass what that gives.",
    )
  }
  if (gaits && !chains.some(({ levels }) => levels[0].skin))
    throw new FarfieldError('A crowd was given gaits, but its chain has no rig to play them.')
  return chains
}

export class Model implements CrowdModel {
  readonly rig: Rig | undefined
  /** These are at the crowd's scale. The radius is of the rest pose, and the reach of any. */
  readonly radius: number
  readonly reach: number
  readonly height: number
  readonly thresholds: readonly Threshold[]
  readonly gaits: readonly Gait[]
  private readonly clips = new Map<string, number>()

  constructor(
    readonly chain: MeshChain,
    { pixels, gaits, scale = 1 }: Pick<CrowdOptions, 'pixels' | 'gaits' | 'scale'>,
    readonly list: Listing,
    readonly casters: Listing,
  ) {
    this.thresholds = (defineMeshLadder(chain, { pixels }).rule as { thresholds: readonly Threshold[] }).thresholds
    const [mesh] = chain.levels
    const heights = mesh.positions.filter((_, i) => i % 3 === 1)
    this.rig = mesh.skin?.rig
    this.radius = scale * radiusOf(mesh)
    this.reach = scale * reachOf(mesh)
    this.height = scale * (heights.reduce((a, b) => Math.max(a, b), 0) - heights.reduce((a, b) => Math.min(a, b), 0))
    this.gaits = this.rig ? gaitsOf(this.rig, this.height, gaits) : []
  }

  placeOf(rig: Rig, name: string | number): number {
    if (typeof name === 'number') return checkInteger("A figure's clip", name, -1, rig.clips.length - 1)
    const clip = this.clips.get(name) ?? clipOf(rig, name)
    this.clips.set(name, clip)
    return clip
  }
}
