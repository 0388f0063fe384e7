// Works out which tiles a region needs ghosts in, and from whom.
import type { Reference } from '@farfield/collective'
import { NEAR } from '../wire/codes'
import type { Parts } from './parts'
import type { Tiles } from './tiles'
import type { Visitor } from './visitors'

/** As a share of the range: ghosts are asked for this far round a player, so that they are there before he perceives them. */
const LOOKAHEAD = 1.7
/** A tile stays wanted for this long after it was last needed. */
const SECONDS_KEPT = 5
const SECONDS_BETWEEN_HINTS = 4
const MOST_MISSED = 4096

export class Wants {
  /** By region, and then by tile: when it stops being wanted. */
  private readonly byRegion = new Map<string, Map<string, number>>()
  private readonly lists = new Map<string, readonly string[]>()
  private readonly visitors = new Map<string, Visitor[]>()
  /** The players of each other region who are near this one. */
  private readonly expected = new Map<string, readonly Visitor[]>()
  private readonly missed = new Set<Reference>()
  private readonly hintedAt = new WeakMap<object, Map<string, number>>()
  private readonly motion = new Float64Array(10)
  private isHaloStale = true
  private isHeeding = true

  constructor(
    private readonly parts: Parts,
    private readonly tiles: Tiles,
  ) {
    parts.basis.sharing.onMissed((group) => {
      if (this.isHeeding && this.missed.size < MOST_MISSED) this.missed.add(group)
    })
  }

  /** The same array, for as long as they are the same. */
  from(region: string): readonly string[] {
    if (!this.lists.has(region)) this.lists.set(region, [...(this.byRegion.get(region)?.keys() ?? [])])
    return this.lists.get(region) as readonly string[]
  }

  visitorsTo(region: string): readonly Visitor[] {
    return this.visitors.get(region) ?? []
  }

  /** For a search on a neighbour's behalf. If that made wants of its own, two regions would feed each other ever more. */
  unheeded<Result>(search: () => Result): Result {
    this.isHeeding = false
    try {
      return search()
    } finally {
      this.isHeeding = true
    }
  }

  expect(region: string, visitors: readonly Visitor[]): void {
    this.expected.set(region, visitors)
  }

  borderMoved(): void {
    this.isHaloStale = true
  }

  /** `now` is real time. */
  update(now: number): void {
    const { parts, tiles } = this
    const { chart, server, basis } = parts
    const ownerOf = (tile: string): string => chart.ownerAt(tiles.centreOf(tile))
    for (const seat of server.seats.values()) basis.sharing.keepNear(seat.position, LOOKAHEAD * server.range)
    if (chart.isAlone) return
    for (const region of chart.map.regions) this.visitors.set(region, [])
    if (this.isHaloStale) {
      for (const wanted of this.byRegion.values())
        for (const tile of wanted.keys()) wanted.set(tile, now + SECONDS_KEPT)
      for (const tile of tiles.ofHalo()) this.want(ownerOf(tile), tile, Number.POSITIVE_INFINITY)
      this.isHaloStale = false
    }
    for (const seat of server.seats.values()) {
      const others = chart.ownersNear(seat.position, LOOKAHEAD * server.range)
      if (others.delete(chart.name) && others.size === 0) continue
      for (const tile of tiles.near(seat.position, LOOKAHEAD * server.range))
        this.want(ownerOf(tile), tile, now + SECONDS_KEPT)
      const { id, position, observer } = seat
      for (const region of others)
        this.visitors.get(region)?.push([id, position.x, position.y, position.z, observer.budget])
      const hinted = this.hintedAt.get(seat) ?? new Map<string, number>()
      this.hintedAt.set(seat, hinted)
      for (const region of [...others].slice(0, 2)) {
        if (now < (hinted.get(region) ?? 0)) continue
        hinted.set(region, now + SECONDS_BETWEEN_HINTS)
        seat.connection.say(NEAR, region)
      }
    }
    // One who crosses must find here the ghosts of all that he has left behind him.
    for (const [, x, y, z] of [...this.expected.values()].flat())
      for (const tile of tiles.near({ x, y, z }, LOOKAHEAD * server.range))
        this.want(ownerOf(tile), tile, now + SECONDS_KEPT)
    this.wantWanderers(now)
    for (const [region, wanted] of this.byRegion)
      for (const [tile, until] of wanted) if (until < now && wanted.delete(tile)) this.lists.delete(region)
  }

  /** A collective belongs where it was born, however far it goes. So its owner is asked about wherever it is met. */
  private wantWanderers(now: number): void {
    const { chart, server, basis, mirror } = this.parts
    const { motion, tiles } = this
    for (const thing of mirror.ghosts.keys()) {
      const item = server.items.byReference.get(thing)
      if (item?.isGroup && item.watchers.length > 0 && !item.isTended) this.missed.add(thing)
    }
    for (const group of this.missed) {
      const birthplace = basis.sharing.birthplaceOf(group)
      if (birthplace && basis.sharing.locate(group, motion))
        this.want(
          chart.ownerAt(birthplace),
          tiles.keyAt({ x: motion[0], y: motion[1], z: motion[2] }),
          now + SECONDS_KEPT,
        )
    }
    this.missed.clear()
  }

  private want(region: string, tile: string, until: number): void {
    if (region === this.parts.chart.name) return
    const wanted = this.byRegion.get(region) ?? new Map<string, number>()
    if (!wanted.has(tile)) this.lists.delete(region)
    this.byRegion.set(region, wanted.set(tile, Math.max(wanted.get(tile) ?? 0, until)))
  }
}
