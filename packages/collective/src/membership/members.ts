import { Listeners } from '@farfield/base'
import { carrierOf, hasSlot, kindOf, type Origin } from '../address/root'
import type { Roots } from '../address/roots'
import { GROUP, LEAF } from '../address/spans'
import { VACANT } from '../definitions/keeper'
import type { Leaf } from '../definitions/leaf'
import type { Reference } from '../definitions/reference'
import { DEAD, ELSEWHERE, HOME, isAway, isBlank, PRESENT, type Stored } from '../record/record'
import type { Records } from '../record/records'
import type { Generation } from './generation'
import { type Groups, markOf, markUsed } from './groups'
import { type Born, BROKEN, copyRecord, type GroupNode, IMPLICIT, LONG_AGO, Member, type Roster } from './things'

/** An implicit leaf has nothing stored, a live one is an entity, and a folded one has a record. `stored` is out of memory. */
export type Status = 'implicit' | 'live' | 'folded' | 'dead' | 'retired' | 'stored'

const LEAST_TRIMMED = 16_384

const ENDS = ['folded', 'dead', 'retired', 'stored'] as const

export const statusOf = (member: Member): 'implicit' | 'live' | 'folded' =>
  member.entity !== 0 ? 'live' : isBlank(member) ? 'implicit' : 'folded'

/** Finds leaves by reference, wherever they live, and writes each change straight through to its record. */
export class Members {
  /** Told before a leaf's record is written, which it may still change. */
  readonly saving = new Listeners<Member>()
  /** Told after the record of a leaf that has a slot is written. */
  readonly written = new Listeners<Origin, Stored | null>()
  /** Told as a leaf loses a pin or a passenger, which may have been all that spared it. */
  readonly unburdened = new Listeners<Member>()
  /** Told of a stored leaf that must be remembered once it is back. */
  readonly awaited = new Listeners<Origin>()
  /** Told as someone new comes to an ambient slot. */
  readonly refilled = new Listeners<GroupNode>()
  /** Leaves whose end is being told. Until it has been, what they carry can still be let out. */
  readonly ending = new Map<Reference, Member>()
  /** When each leaf that has lately folded may unfold again. It outlasts the leaf's time in memory. */
  readonly resting = new Map<Reference, number>()
  /** How many observers have each leaf on their minds, which spares it from being refilled or forgotten. */
  readonly attended = new Map<Reference, number>()
  /** The live leaves that no observer holds, which are all that may need folding. */
  readonly unheld = new Set<Member>()
  /** Goes up whenever a leaf changes, comes or goes, so that a step in which none has can skip what waits for that. */
  version = 0
  private readonly cache = new Map<Reference, Member>()
  private trimAt = LEAST_TRIMMED

  constructor(
    private readonly roots: Roots,
    private readonly records: Records,
    private readonly groups: Groups,
    private readonly generation: Generation,
  ) {}

  /** Null if the leaf is dead, retired or stored, or if the reference is to a collective. */
  find(reference: Reference): Member | null {
    const known = this.cache.get(reference)
    if (known) {
      known.isUsed = true
      if (known.isUnborn) return this.holdsParts(carrierOf(known)) ? known : this.evict(known)
      if (known.isGhost && known.isInFormation && !this.isShown(known.home as GroupNode)) return this.evict(known)
      this.refresh(known)
      return known.isGone || this.isStranded(known) ? null : known
    }
    const origin = this.roots.originOf(reference)
    if (origin.part === GROUP) return null
    const record = this.records.read(origin)
    const status = this.statusFrom(origin, record)
    const born = status === 'implicit' || status === 'folded' ? this.generation.bornAt(origin) : undefined
    // A part that came out outlives a generator that no longer makes it.
    if (born === undefined || (born === null && !(record && isAway(record)))) return null
    const member = this.keep(this.build(reference, origin, record, born))
    return this.isStranded(member) ? null : member
  }

  /** Refills a leaf's slot if that is due, after which the leaf is gone. */
  refresh({ home, index, isGone }: Member): void {
    if (home?.kind.refill && !isGone) this.refill(home, index - home.first)
  }

  /** Whether a leaf has a record or is busy. It generates nothing. */
  isKnown(reference: Reference): boolean {
    const member = this.cache.get(reference)
    if (member) return !isBlank(member) || this.isBusy(member)
    const origin = this.roots.decode(reference)
    return this.records.peek(origin)?.epoch === origin.epoch || this.attended.has(reference)
  }

  /** 0 unless the leaf is live. */
  entityOf(reference: Reference): number {
    return this.cache.get(reference)?.entity ?? 0
  }

  /** The leaf that keeps its place in a slot of a roster that is up to date. */
  inSlot(group: GroupNode, roster: Roster, slot: number): Member | null {
    const known = roster.members[slot]
    if (known || roster.born[slot] === BROKEN) return known
    roster.members[slot] = this.find(
      this.roots.referenceTo(group.root, group.first + slot, roster.epochs?.[slot] ?? 0, LEAF),
    )
    return roster.members[slot]
  }

  statusAt(origin: Origin): Status {
    const member = this.find(this.roots.referenceAt(origin))
    if (member) return statusOf(member)
    const status = this.statusFrom(origin, this.records.peek(origin))
    return status === 'implicit' || status === 'folded' ? 'retired' : status
  }

  /** It is not cached, so that making many leaves fills no cache. */
  build(reference: Reference, origin: Origin, record: Stored | null, born: Born | null): Member {
    const kind = kindOf(origin) as Leaf
    const layout = this.records.layoutOf(kind)
    const home = hasSlot(origin) ? this.groups.holderOf(origin.root, origin.index) : null
    const member = new Member(reference, origin, kind, layout, born ?? { ...BROKEN, values: layout.initial }, home)
    if (record) copyRecord(member, record)
    member.isGhost = this.roots.borders?.owns(origin) === false
    member.group = this.groupAt(member)
    member.dwellsUntil = this.resting.get(reference) ?? LONG_AGO
    return member
  }

  keep(member: Member): Member {
    this.cache.set(member.reference, member)
    if (member.home?.roster) this.seat(member)
    return member
  }

  /** Lets a leaf be found by its slot, as every live one must be. */
  seat(member: Member): void {
    const { home } = member
    this.version++
    if (!home) return
    const roster = this.groups.rosterOf(home)
    roster.members[member.index - home.first] = member
    roster.entities[member.index - home.first] = member.entity
    roster.unlist(member.index - home.first)
  }

  /** A collective's roster, with its ambient slots brought up to date. */
  rosterOf(group: GroupNode): Roster {
    const roster = this.groups.rosterOf(group)
    for (let slot = 0; group.kind.refill && !group.isWatched && slot < group.size; slot++) this.refill(group, slot)
    return roster
  }

  /** As `rosterOf`, with every leaf generated. */
  wholeRosterOf(group: GroupNode): Roster {
    const roster = this.rosterOf(group)
    if (roster.missing > 0) this.generation.complete(group, roster)
    return roster
  }

  save(member: Member): void {
    this.saving.tellOrThrow(member)
    this.write(member, isBlank(member) ? null : member)
  }

  /** Writes a leaf's record, or takes it away, and tells its roster. Moving it to or from a page is no `isNews`. */
  write(origin: Origin, record: Stored | null, isNews = true): void {
    this.version++
    this.records.write(origin, record)
    if (!hasSlot(origin)) return
    const home = origin instanceof Member ? (origin.home as GroupNode) : this.groups.holderOf(origin.root, origin.index)
    const slot = origin.index - home.first
    // Only its keeper says who is in a tended slot.
    if (!origin.root.isTended || home.roster?.epochs?.[slot] === origin.epoch) {
      home.roster?.mark(slot, markOf(record))
      if (record && home.roster) this.setEpoch(home, slot, record.epoch)
    }
    if (isNews) this.written.tellOrThrow(origin, record)
  }

  /** Makes a leaf one that is remembered, even if nothing about it changes. A part's carrier is remembered with it. */
  touch(member: Member): void {
    member.isTouched = true
    this.save(member)
    if (member.isUnborn) this.touchCarrier(member)
  }

  touchCarrier(part: Origin): void {
    const carrier = this.find(this.roots.referenceAt(carrierOf(part)))
    if (carrier && !carrier.isTouched && !carrier.isGhost) this.touch(carrier)
  }

  /** Changes who stands for a leaf, and how it moves. */
  move(member: Member, parent: number, course: readonly number[] | null): void {
    if (member.entity !== 0 && member.group) member.group.live--
    member.parent = parent
    member.course = course
    member.group = this.groupAt(member)
    if (member.entity !== 0 && member.group) member.group.live++
    this.save(member)
  }

  /** The leaf that this one is inside, even if its end is being told. */
  carrierOf(member: Member): Member | null {
    if (!member.isInside) return null
    const reference = member.parent === HOME ? this.roots.referenceAt(carrierOf(member)) : member.parent
    return this.ending.get(reference) ?? this.find(reference)
  }

  outermost(member: Member): Member {
    let outer = member
    for (let next = this.carrierOf(outer); next; next = this.carrierOf(outer)) outer = next
    return outer
  }

  /** Whether anything but its record keeps it as it is. */
  isBusy({ reference, entity, pins, isExiting }: Member): boolean {
    return entity !== 0 || pins > 0 || isExiting || (this.attended.size > 0 && this.attended.has(reference))
  }

  /** Puts a given epoch's leaf in an ambient slot. */
  setEpoch(group: GroupNode, slot: number, epoch: number): void {
    const roster = this.groups.rosterOf(group)
    if (!roster.epochs || roster.epochs[slot] === epoch) return
    const member = roster.members[slot]
    if (member && member.epoch !== epoch) this.evict(member)
    if (roster.born[slot]) roster.missing++
    if (roster.spots) roster.spots[8 * slot] = Number.NaN
    roster.unlist(slot)
    roster.born[slot] = null
    roster.epochs[slot] = epoch
    roster.reach = Number.NaN
    if (group.kind.refill) this.refilled.tellOrThrow(group)
  }

  /** Brings a tended collective's roster into line with its keeper. */
  reseat(group: GroupNode, roster: Roster): void {
    const epochs = new Uint32Array(group.size)
    const before = roster.epochs as Uint32Array
    this.roots.keeper.writeEpochs(group.reference, epochs)
    this.version++
    for (let slot = 0; slot < group.size; slot++) {
      const epoch = epochs[slot]
      const member = roster.members[slot]
      if (epoch === before[slot]) continue
      if (epoch === VACANT) {
        // One who has left stays seated, as every live leaf must.
        if (member && !isAway(member)) this.evict(member)
        before[slot] = VACANT
        roster.vacate(slot)
      } else {
        this.setEpoch(group, slot, epoch)
        roster.mark(slot, markOf(this.records.peek({ root: group.root, index: group.first + slot, epoch, part: LEAF })))
      }
    }
  }

  evict(member: Member): null {
    const { home } = member
    this.version++
    member.isGone = true
    if (this.cache.get(member.reference) === member) this.cache.delete(member.reference)
    if (home?.roster?.members[member.index - home.first] === member)
      home.roster.members[member.index - home.first] = null
    return null
  }

  evictAt(origin: Origin): void {
    const member = this.cache.get(this.roots.referenceAt(origin))
    if (member) this.evict(member)
  }

  seatIf(test: (member: Member) => boolean): void {
    for (const member of this.cache.values()) if (test(member)) this.seat(member)
  }

  evictIf(test: (member: Member) => boolean): void {
    for (const member of this.cache.values()) if (test(member)) this.evict(member)
  }

  /** Keeps the cache small while very many leaves are changed at once. No caller may be holding a leaf. */
  trim(now: number): void {
    if (this.cache.size < this.trimAt) return
    this.sweep(now, false)
    this.trimAt = 2 * (this.cache.size + this.resting.size) + LEAST_TRIMMED
  }

  /** Drops the leaves that are only caches. With `sparesUsed`, those that were asked for since the last time stay. */
  sweep(now: number, sparesUsed: boolean): void {
    for (const [reference, until] of this.resting) if (until <= now) this.resting.delete(reference)
    let marked: GroupNode | null = null
    for (const member of this.cache.values()) {
      if (member.entity !== 0 && marked && member.home === marked && member.group === marked) member.isUsed = false
      else if ((sparesUsed && member.isUsed) || member.holds.length > 0 || member.isInMind || this.isBusy(member)) {
        member.root.isUsed = true
        markUsed(member.home)
        markUsed(member.group)
        marked = member.home
        member.isUsed = false
      } else this.evict(member)
    }
  }

  private groupAt({ parent, course, home }: Member): GroupNode | null {
    return parent === HOME ? home : parent >= 0 && course ? this.groups.at(this.roots.decode(parent)) : null
  }

  /** A ghost may be heard of before its carrier is, or after that has gone. Meanwhile it has no place. */
  private isStranded(member: Member): boolean {
    return member.isGhost && member.isInside && this.carrierOf(member) === null
  }

  private isShown(group: GroupNode): boolean {
    return this.roots.borders?.shows(group) !== false
  }

  private holdsParts(carrier: Origin): boolean {
    const reference = this.roots.referenceAt(carrier)
    return this.ending.has(reference) || this.find(reference) !== null
  }

  /** Lets a slot's leaf give way if its turn has come, and nothing holds it. */
  private refill(group: GroupNode, slot: number): void {
    const roster = this.groups.rosterOf(group)
    if (group.isWatched || roster.marks[slot] !== IMPLICIT || this.roots.borders?.owns(group) === false) return
    const due = this.groups.epochDue(group, slot)
    const member = roster.members[slot]
    if (due > (roster.epochs as Uint32Array)[slot] && !(member && this.isBusy(member))) this.setEpoch(group, slot, due)
  }

  private statusFrom(origin: Origin, record: Stored | null): Status {
    const { root, index, epoch, part } = origin
    if (record && record.epoch !== epoch) return 'retired'
    if (record && (part === LEAF || isAway(record) || record.fate === ELSEWHERE)) {
      // An ambient leaf is always seated, since its roster is what refills it.
      if (root.hasEpochs && part === LEAF) this.groups.rosterOf(this.groups.holderOf(root, index))
      return ENDS[record.fate]
    }
    if (part >= 0) {
      const carrier = carrierOf(origin)
      if (this.holdsParts(carrier)) return record ? ENDS[record.fate] : 'implicit'
      if (this.statusAt(carrier) !== 'stored') return 'retired'
      return record && record.fate !== PRESENT ? ENDS[record.fate] : 'stored'
    }
    if (root.isCreated) return 'retired'
    if (root.isPagedOut) return 'stored'
    const group = this.groups.holderOf(root, index)
    if (!this.isShown(group)) return 'stored'
    if (group.isWiped) return ENDS[DEAD]
    if (!root.hasEpochs) return 'implicit'
    if (root.refill) this.refill(group, index - group.first)
    return this.groups.rosterOf(group).epochs?.[index - group.first] === epoch ? 'implicit' : 'retired'
  }
}
