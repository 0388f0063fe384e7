// The feed of ghosts to one neighbour: all that this region owns in the tiles that the neighbour wants.
import type { Point } from '@farfield/base'
import { ByteWriter, type Kind, type Sight } from '@farfield/collective/sharing'
import { Feed, type Scope } from '../feed/feed'
import type { Item } from '../feed/items'
import { bytesOf } from '../wire/codes'
import type { Parts } from './parts'
import type { Tiles } from './tiles'

const SECONDS_A_ROUND = 0.5
const MOST_TILES_A_SECOND = 400
const SECONDS_BETWEEN_HEARTBEATS = 0.5
const BYTES_A_FRAME = 65_536

export class Supply implements Scope {
  /** How many frames it has made. */
  frames = 0
  private readonly feed: Feed
  private readonly sight: Sight
  private readonly writer = new ByteWriter()
  private wanted: ReadonlySet<string> = new Set()
  /** The tiles that this round has yet to scan, and those that are new, which don't wait their turn. */
  private left: string[] = []
  private fresh: string[] = []
  private owed = 0
  private sinceFrame = Number.POSITIVE_INFINITY

  constructor(
    /** Higher than that of any feed before it, in this process or an earlier one. */
    readonly id: number,
    private readonly parts: Parts,
    private readonly tiles: Tiles,
  ) {
    this.feed = new Feed(parts.basis, parts.server.items, this)
    this.sight = parts.basis.sharing.sightOf(null)
  }

  want(tiles: ReadonlySet<string>): void {
    if (tiles === this.wanted) return
    this.fresh.push(...[...tiles].filter((tile) => !this.wanted.has(tile)))
    this.wanted = tiles
  }

  /** Null if there is nothing to say. */
  nextFrame(dt: number): Uint8Array | null {
    const { writer, feed } = this
    const perSecond = Math.min(Math.max(this.wanted.size, 1) / SECONDS_A_ROUND, MOST_TILES_A_SECOND)
    for (const tile of this.fresh.splice(0, Math.ceil(MOST_TILES_A_SECOND * dt))) this.scan(tile)
    for (this.owed = Math.min(this.owed + perSecond * dt, perSecond / 4 + 1); this.owed >= 1; this.owed--) {
      if (this.left.length === 0) this.left = [...this.wanted]
      const tile = this.left.pop()
      if (tile !== undefined) this.scan(tile)
      if (this.left.length === 0) feed.endRound()
    }
    writer.length = 0
    feed.write(writer, BYTES_A_FRAME)
    this.sinceFrame += dt
    if (writer.length === 0 && this.sinceFrame < SECONDS_BETWEEN_HEARTBEATS) return null
    this.sinceFrame = 0
    this.frames++
    return bytesOf(writer)
  }

  dispose(): void {
    this.feed.dispose()
  }

  shows({ reference }: Item): boolean {
    return this.parts.basis.sharing.owns(reference) && !this.parts.server.isAsleep(reference)
  }

  showsSlot({ cradle }: Item): boolean {
    return this.parts.basis.sharing.owns(cradle)
  }

  showsDeath(): boolean {
    return true
  }

  knowsSecrets(): boolean {
    return true
  }

  isHandedOver({ reference, isLiving }: Item): boolean {
    return isLiving && !this.parts.basis.sharing.owns(reference)
  }

  covers(_: Kind, point: Point): boolean {
    return this.wanted.has(this.tiles.keyAt(point))
  }

  weightOf({ isGroup }: Item): number {
    return isGroup ? 1 : 2
  }

  private scan(tile: string): void {
    const { sight, tiles } = this
    const centre = tiles.centreOf(tile)
    this.parts.basis.sharing.keepNear(centre, tiles.radius)
    Object.assign(sight.sphere, centre, { radius: tiles.radius })
    sight.scan(this.feed)
  }
}
