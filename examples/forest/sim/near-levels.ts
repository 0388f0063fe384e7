import {
  type DrawList,
  type Fades,
  type MeshChain,
  type Points,
  pixelsPerMetre,
  radiusOf,
  type View,
} from '@farfield/base'
import { defineMeshLadder, nextLevel } from '@farfield/lod'
import type { IdList } from '@farfield/spatial'

/** In seconds, between two levels and between things and their proxy. */
export const FADE = 0.4

export interface Stand {
  readonly name: string
  readonly chain: MeshChain
  readonly instances: { readonly position: Points; readonly scale: ArrayLike<number> }
  readonly count: number
}

/** The mesh levels of the things that a walk lists, as a draw list. No other thing is touched. */
export class NearLevels implements DrawList, Fades {
  count = 0
  now = 0
  readonly ids: Uint32Array
  readonly levels: Uint8Array
  readonly fades: Fades = this
  private readonly ladder
  private readonly diameter: number
  private readonly previous: Uint8Array
  private readonly changedAt: Float32Array
  private readonly listedIn: Uint32Array
  private frame = 1

  constructor(
    private readonly stand: Stand,
    private readonly listed: IdList & { readonly fades?: Fades },
  ) {
    this.ladder = defineMeshLadder(stand.chain, { pixels: 2, fade: FADE })
    this.diameter = 2 * radiusOf(stand.chain.levels[0])
    this.ids = listed.ids
    this.levels = new Uint8Array(stand.count)
    this.previous = new Uint8Array(stand.count)
    this.changedAt = new Float32Array(stand.count)
    this.listedIn = new Uint32Array(stand.count)
  }

  choose(view: View, now: number): void {
    const { ladder, levels } = this
    const { position, scale } = this.stand.instances
    const pixels = this.diameter * pixelsPerMetre(view)
    this.count = this.listed.count
    this.now = now
    for (let i = 0; i < this.count; i++) {
      const row = this.ids[i]
      const dx = position.x[row] - view.x
      const dy = position.y[row] - view.y
      const dz = position.z[row] - view.z
      // What has just come into view has nothing to fade from.
      const isNew = this.listedIn[row] !== this.frame
      const size = (pixels * scale[row]) / Math.sqrt(dx * dx + dy * dy + dz * dz)
      // A thing can be in only one fade, so it keeps its level while it trades places with a proxy.
      const isHeld = !isNew && this.proxyFadeOf(row, now) < 1
      const level = isHeld ? levels[row] : nextLevel(ladder, size, isNew ? ladder.coarsest : levels[row])
      if (isNew || level !== levels[row]) {
        this.previous[row] = isNew ? level : levels[row]
        this.changedAt[row] = isNew ? Number.NEGATIVE_INFINITY : now
        levels[row] = level
      }
      this.listedIn[row] = this.frame + 1
    }
    this.frame++
  }

  fadeOf(row: number, now: number): number {
    const withProxy = this.proxyFadeOf(row, now)
    return withProxy < 1 ? withProxy : Math.min(1, Math.max(0, (now - this.changedAt[row]) / FADE))
  }

  previousOf(row: number): number {
    const { fades } = this.listed
    return fades && fades.fadeOf(row, this.now) < 1 ? fades.previousOf(row) : this.previous[row]
  }

  private proxyFadeOf(row: number, now: number): number {
    return this.listed.fades?.fadeOf(row, now) ?? 1
  }
}
