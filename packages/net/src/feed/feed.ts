// Keeps one receiver up to date. It holds no messages, only what it last sent of each thing, so falling behind costs nothing.
import type { Point } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import type { ByteWriter, Kind, Looker } from '@farfield/collective/sharing'
import type { Basis } from '../wire/basis'
import {
  CODES,
  DROP,
  HANDED_OVER,
  HAS_DIED,
  IS_ABSENT,
  IS_NEW,
  IS_STILL,
  MOVE,
  NO_BYTES,
  READY,
  SIGNAL,
  STATE,
} from '../wire/codes'
import { NO_SAMPLE, type Sample } from '../wire/samples'
import { noSections, SECRETS, SECTIONS, writeSections } from '../wire/sections'
import { type Audience, type Item, type Items, isCollective, type Watcher } from './items'

/** What one receiver may know. */
export interface Scope {
  /** Holds all that it covers, but for their own size. With none, they may be anywhere. */
  readonly sphere?: Point & { readonly radius: number }
  /** For a living thing. */
  shows(item: Item): boolean
  /** Whether it would notice that a leaf isn't where it was born. */
  showsSlot(item: Item): boolean
  /** Whether it would notice a leaf die at a place. */
  showsDeath(item: Item, place: Point): boolean
  knowsSecrets(item: Item): boolean
  /** Whether another feed takes over a thing that it has been shown. */
  isHandedOver(item: Item): boolean
  covers(kind: Kind, point: Point): boolean
  /** What a thing's priority rises by in each frame that it waits for. */
  weightOf(item: Item): number
}

// What a receiver has been told of a thing, or should be. `NOTHING` leaves it with what it has.
const [NOTHING, WHOLE, ABSENT] = [0, 1, 2]

class Watch implements Watcher {
  id = -1
  told = NOTHING
  wasAway = false
  sections = noSections()
  sample: Sample | null = null
  priority = 0
  isPending = false
  /** The scans in which it was first and last found. */
  readonly firstRound: number
  round = -1

  constructor(
    readonly feed: Feed,
    readonly item: Item,
  ) {
    this.firstRound = feed.round
  }

  stir(): void {
    this.feed.queue(this)
  }
}

export const writeSignal = (writer: ByteWriter, sort: number): void => writer.whole(sort * CODES + SIGNAL)

export class Feed implements Audience, Looker {
  round = 0
  private isReady = false
  private readonly watches = new Map<Reference, Watch>()
  private pending: Watch[] = []
  private readonly offers: Reference[] = []
  private readonly offeredPlaces: (Point | null)[] = []
  private readonly dropped: number[] = []
  private readonly freeIds: number[] = []
  private nextId = 0

  constructor(
    private readonly basis: Basis,
    private readonly items: Items,
    private readonly scope: Scope,
  ) {
    items.audiences.add(this)
  }

  get eye(): Point {
    return this.scope.sphere ?? { x: 0, y: 0, z: 0 }
  }

  get range(): number {
    return this.scope.sphere?.radius ?? Number.POSITIVE_INFINITY
  }

  offer(thing: Reference, place: Point | null): void {
    this.offers.push(thing)
    this.offeredPlaces.push(place)
  }

  consider(): void {
    const { offers, offeredPlaces } = this
    try {
      for (let i = 0; i < offers.length; i++) {
        const kind = this.basis.sharing.kindOf(offers[i])
        const place = offeredPlaces[i]
        if (!place || this.scope.covers(kind, place)) this[isCollective(kind) ? 'group' : 'leaf'](offers[i])
      }
    } finally {
      offers.length = offeredPlaces.length = 0
    }
  }

  /** Whether the receiver has all of a thing. */
  hasTold(reference: Reference): boolean {
    return this.watches.get(reference)?.told === WHOLE
  }

  /** Whether it watches a thing, or what that was born in. */
  isNear(reference: Reference): boolean {
    return reference >= 0 && (this.watches.has(reference) || this.isNear(this.basis.sharing.cradleOf(reference)))
  }

  group(reference: Reference): void {
    const known = this.watches.get(reference)
    if (known?.round === this.round) return
    const item = known?.item ?? this.items.get(reference)
    if (!item.isLiving || !this.scope.shows(item)) return
    const watch = known ?? this.add(item)
    watch.round = this.round
    if (!known) this.queue(watch)
    this.offerUnder(reference)
  }

  leaf(reference: Reference): void {
    const known = this.watches.get(reference)
    if (known && this.isSettled(known)) {
      known.round = this.round
      return
    }
    const item = known?.item ?? this.items.get(reference)
    const verdict = this.judge(item, known)
    if (!known && (verdict === NOTHING || (verdict === WHOLE && this.isBlank(item)))) {
      // What it carries may differ even if it doesn't.
      if (verdict === WHOLE) this.offerUnder(reference)
      return
    }
    const watch = known ?? this.add(item)
    if (this.maskOf(watch, verdict) !== 0 || (verdict === WHOLE && watch.sample !== item.sample)) this.queue(watch)
    const isInSlot = this.watches.has(item.cradle) && !(item.isListed && (item.isAway || !item.isLiving))
    if (watch.round === this.round || (verdict !== WHOLE && !isInSlot)) return
    watch.round = this.round
    if (verdict !== WHOLE) return
    if (item.anchor >= 0 && !item.isInside) this.group(item.anchor)
    this.offerUnder(reference)
  }

  /** Lets go of whatever has not been found since the last call. */
  endRound(): void {
    for (const watch of this.watches.values()) {
      // Until its collective's new members have been sent, a leaf that is dropped would be back in its slot.
      if (watch.round !== this.round && !this.watches.get(watch.item.cradle)?.isPending) this.remove(watch, true)
    }
    this.round++
  }

  queue(watch: Watch): void {
    if (!watch.isPending) this.pending.push(watch)
    watch.isPending = true
  }

  /** Writes what has waited longest for its weight, until the writer has so many bytes. */
  write(writer: ByteWriter, limit: number): void {
    const { dropped, scope } = this
    for (const id of dropped) writer.whole(id * CODES + DROP)
    while (dropped.length > 0) this.freeIds.push(dropped.pop() as number)
    const due = this.pending
    if (due.length > 0) this.pending = []
    // Sorting is only worth it if something will be left over.
    if (due.length > 1 && writer.length + 16 * due.length > limit) {
      for (const watch of due) watch.priority += scope.weightOf(watch.item)
      due.sort((a, b) => b.priority - a.priority)
    }
    for (let i = 0; i < due.length; i++) {
      if (due[i].isPending && writer.length < limit) this.send(writer, due[i])
      else if (due[i].isPending) this.pending.push(due[i])
    }
    if (this.isReady || this.round === 0) return
    this.isReady = !this.pending.some(
      ({ isPending, told, firstRound }) => isPending && told === NOTHING && firstRound === 0,
    )
    if (this.isReady) writeSignal(writer, READY)
  }

  dispose(): void {
    for (const watch of this.watches.values()) this.remove(watch, false)
    this.items.audiences.delete(this)
  }

  /** A leaf at rest in its slot, of which nothing is new, is kept whether or not it shows. So nobody need ask where it is. */
  private isSettled(watch: Watch): boolean {
    const { item } = watch
    return (
      watch.told === WHOLE &&
      item.isLiving &&
      !(item.isAway || watch.wasAway) &&
      !(watch.sample || item.sample) &&
      this.watches.get(item.cradle)?.round === this.round &&
      this.maskOf(watch, WHOLE) === 0 &&
      this.basis.sharing.listUnder(item.reference).length === 0
    )
  }

  private offerUnder(host: Reference): void {
    for (const leaf of this.basis.sharing.listUnder(host)) this.leaf(leaf)
  }

  private add(item: Item): Watch {
    const watch = new Watch(this, item)
    this.watches.set(item.reference, watch)
    item.watchers.push(watch)
    return watch
  }

  private remove(watch: Watch, isTold: boolean): void {
    const { watchers, reference } = watch.item
    watchers.splice(watchers.indexOf(watch), 1)
    this.watches.delete(reference)
    watch.isPending = false
    if (watch.id >= 0) (isTold ? this.dropped : this.freeIds).push(watch.id)
  }

  private judge(item: Item, watch: Watch | undefined): number {
    const { scope } = this
    if (item.isLiving && scope.shows(item)) return WHOLE
    if (item.isGroup || watch?.told === ABSENT || (watch?.told === WHOLE && watch.wasAway)) return ABSENT
    if (item.isLiving && !item.isAway) return NOTHING
    if (!this.watches.has(item.cradle)) return watch?.told === WHOLE ? ABSENT : NOTHING
    if (item.isListed) return watch?.told === WHOLE || this.sawDeathOf(item) ? ABSENT : NOTHING
    return scope.showsSlot(item) ? ABSENT : NOTHING
  }

  private sawDeathOf(item: Item): boolean {
    const death = this.items.deathOf(item)
    return death !== undefined && (!death.place || this.scope.showsDeath(item, death.place))
  }

  private sectionOf(item: Item, i: number): Uint8Array {
    const section = item.sections[i]
    return i === SECRETS && section.length > 0 && !this.scope.knowsSecrets(item) ? NO_BYTES : section
  }

  private isBlank(item: Item): boolean {
    return item.sample === null && item.sections.every((_, i) => this.sectionOf(item, i).length === 0)
  }

  /** Of the state that must be sent, or 0 if none must. */
  private maskOf(watch: Watch, verdict: number): number {
    const { item, told } = watch
    const isNew = watch.id < 0 ? IS_NEW : 0
    // The receiver would carry a leaf on along its last sample, through walls, so it is put back on its formula.
    if (verdict === NOTHING) return watch.sample ? IS_STILL : 0
    if (verdict === ABSENT && told === ABSENT) return 0
    if (verdict === ABSENT) return isNew | IS_ABSENT | (!item.isLiving && this.sawDeathOf(item) ? HAS_DIED : 0)
    let mask = isNew | (told === ABSENT || (watch.sample && !item.sample) ? IS_STILL : 0)
    for (let i = 0; i < SECTIONS; i++) if (this.sectionOf(item, i) !== watch.sections[i]) mask |= 1 << i
    return mask
  }

  private send(writer: ByteWriter, watch: Watch): void {
    const { item } = watch
    const { sharing, sampling, scheduler } = this.basis
    watch.isPending = false
    watch.priority = 0
    if (watch.told === WHOLE && this.scope.isHandedOver(item)) {
      writeSignal(writer, HANDED_OVER)
      writer.whole(watch.id)
      this.remove(watch, false)
      return
    }
    const verdict = this.judge(item, watch)
    if (verdict === WHOLE && item.anchor >= 0 && !this.sendAnchor(writer, item)) return
    const isFirst = verdict === WHOLE && watch.told !== WHOLE
    this.writeState(writer, watch, verdict)
    if (verdict === WHOLE && item.sample && item.sample !== watch.sample) {
      writer.whole(watch.id * CODES + MOVE)
      sampling.write(writer, item.sample, watch.sample ?? NO_SAMPLE, scheduler.time.steps)
      watch.sample = item.sample
    }
    // Silence means "as generated", so a collective comes in one frame with all that differs in it.
    for (const leaf of isFirst ? sharing.listUnder(item.reference) : []) {
      this.leaf(leaf)
      const own = this.watches.get(leaf)
      if (own?.isPending) this.send(writer, own)
    }
  }

  /** Returns whether the receiver now has whatever a leaf is in. A carrier that is as generated needs no sending. */
  private sendAnchor(writer: ByteWriter, { anchor, isInside }: Item): boolean {
    if (!isInside && !this.watches.has(anchor)) this.group(anchor)
    const watch = this.watches.get(anchor)
    if (watch && watch.told !== WHOLE) this.send(writer, watch)
    return watch ? watch.told === WHOLE : isInside
  }

  private writeState(writer: ByteWriter, watch: Watch, verdict: number): void {
    const { item } = watch
    const mask = this.maskOf(watch, verdict)
    if (verdict === WHOLE) watch.wasAway = item.isAway
    if (mask === 0) return
    if (watch.id < 0) watch.id = this.freeIds.pop() ?? this.nextId++
    writer.whole(watch.id * CODES + STATE)
    writer.whole(mask)
    if (mask & IS_NEW) this.basis.codec.addresses.write(writer, item.reference)
    if (mask & (IS_ABSENT | IS_STILL)) watch.sample = null
    if (verdict === NOTHING) return
    watch.told = verdict
    for (let i = 0; i < SECTIONS; i++) watch.sections[i] = verdict === WHOLE ? this.sectionOf(item, i) : NO_BYTES
    writeSections(writer, watch.sections, mask)
  }
}
