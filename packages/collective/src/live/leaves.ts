import { Listeners } from '@farfield/base'
import { attach, Clock, columnsOf, despawn, handleOf, has, spawn, storageOf, type World } from '@farfield/soa'
import type { Terms } from '@farfield/soa/internal'
import type { Leaf } from '../definitions/leaf'
import type { Members } from '../membership/members'
import { Member, NEVER, valuesOf } from '../membership/things'
import { hasStopped, isFree, isLoose, lineFrom } from '../motion/course'
import { Deviation, type Placement } from '../motion/placement'
import type { Places } from '../motion/places'
import type { ExitReason } from '../observer/observer'
import type { Observers } from '../observer/observers'
import type { Tuning } from '../observer/tuning'
import type { Layout } from '../record/layout'
import type { Ledger } from '../record/ledger'
import { isBlank } from '../record/record'
import type { Records } from '../record/records'
import { type Columns, componentOf, STANDARD } from './columns'
import type { Events } from './events'
import type { Links } from './links'
import type { Tethers } from './tethers'

export interface LeavesParts {
  readonly world: World
  readonly terms: Terms
  readonly clock: { readonly now: number }
  readonly tuning: Tuning
  readonly records: Records
  readonly members: Members
  readonly placement: Placement
  readonly places: Places
  readonly columns: Columns
  readonly links: Links
  readonly tethers: Tethers
  readonly ledger: Ledger
  readonly events: Events
  readonly observers: Observers
  readonly byEntity: (Member | null)[]
  /** Those of the kinds of leaf. */
  readonly layouts: readonly Layout[]
}

/** Moves single leaves between being entities and being records. */
export class Leaves {
  /** In an order that depends only on what has happened. */
  readonly live: Member[] = []
  /** Theirs, in the same order. */
  readonly entities: Uint32Array
  /** By entity: whether a live leaf has a record. */
  readonly hasRecord: Uint8Array
  readonly pinned = new Set<Member>()
  /** Told as a leaf gets its entity. */
  readonly bound = new Listeners<Member>()
  /** Told as a free leaf folds, with where it is, so that it can be given a line to go on along. */
  readonly parting = new Listeners<Member>()
  /** Kinds that stop where they fold unless they have a `coast`, since a straight line would take them through things. */
  readonly solid = new Set<Leaf>()
  /** Told true before a reset or the removal of a root, which pins would hold leaves back from, and false afterwards. */
  readonly clearing = new Listeners<boolean>()
  /** Brings a live leaf up to the present, which runs the game's code. */
  bringUpToDate: (member: Member) => void = () => {}
  private readonly isLive: Uint8Array
  private readonly ordered: Uint32Array
  private isOrdered = true
  private readonly clocks: Float64Array

  constructor(private readonly parts: LeavesParts) {
    this.entities = new Uint32Array(parts.byEntity.length)
    this.ordered = new Uint32Array(parts.byEntity.length)
    this.isLive = new Uint8Array(parts.byEntity.length)
    this.hasRecord = new Uint8Array(parts.byEntity.length)
    parts.records.changed.add((origin, _, after) => {
      if (origin instanceof Member) this.hasRecord[origin.entity] = Number(after !== null)
    })
    this.clocks = columnsOf(parts.world, Clock).time
  }

  /** Rising, so that a pass over their columns streams through memory. The array is longer than they are many. */
  entitiesInOrder(): Uint32Array {
    const { ordered, live } = this
    if (this.isOrdered) return ordered
    const { usedRows } = storageOf(this.parts.world)
    // Picking them out is quicker than sorting them, unless they are few among the world's.
    if (usedRows > 16 * live.length) {
      ordered.set(this.entities.subarray(0, live.length))
      ordered.subarray(0, live.length).sort()
    } else
      for (let entity = 1, count = 0; count < live.length; entity++) if (this.isLive[entity]) ordered[count++] = entity
    this.isOrdered = true
    return ordered
  }

  /** Returns whether it is still live afterwards. */
  catchUp(member: Member): boolean {
    if (member.entity !== 0) this.bringUpToDate(member)
    return member.entity !== 0
  }

  bind(member: Member, entity: number): void {
    const { members, byEntity } = this.parts
    member.entity = entity
    member.isDisplaced = false
    member.row = this.live.push(member) - 1
    this.entities[member.row] = entity
    this.isLive[entity] = 1
    this.isOrdered = false
    byEntity[entity] = member
    this.hasRecord[entity] = Number(!isBlank(member))
    if (member.holds.length === 0) members.unheld.add(member)
    if (member.group) member.group.live++
    members.seat(member)
    this.bound.tellOrThrow(member)
  }

  /** Its entity still leads to it until `byEntity` is cleared. */
  unbind(member: Member): void {
    const last = this.live.pop() as Member
    last.row = member.row
    if (last !== member) this.live[last.row] = last
    this.entities[last.row] = last.entity
    this.isLive[member.entity] = 0
    this.isOrdered = false
    this.parts.members.unheld.delete(member)
    this.parts.members.version++
    this.parts.placement.forget(member.entity)
    if (member.group) member.group.live--
    if (member.home?.roster) member.home.roster.entities[member.index - member.home.first] = 0
    member.entity = 0
    member.foldsAt = NEVER
    member.afresh = member.linked = null
  }

  unfold(member: Member): void {
    const { world, columns, members, placement, clock, events, tethers } = this.parts
    const { course, kind } = member
    // One that has coasted to a stop unfolds at rest.
    if (course && hasStopped(course, kind.coast ?? 0, clock.now)) {
      const { position, orientation } = placement.motionOf(member, clock.now)
      members.move(member, member.parent, lineFrom({ position, orientation }, clock.now, { mode: course[0] }))
    }
    const values = valuesOf(member)
    const parts = columns.partsOf(member, values)
    try {
      spawn(world, ...parts, (entity) => {
        this.enlist(member, entity)
        columns.fill(member, values)
        placement.settle(member, clock.now)
        tethers.tie(member)
        this.tellUnfold(member)
      })
    } catch (error) {
      events.defer({ error })
    }
    if (member.entity !== 0) columns.noteAfresh(member, values, parts.length)
  }

  /** Makes an entity that the game already has the entity of a new leaf. */
  adopt(member: Member, entity: number, finish: () => void): void {
    const { world, columns, placement, clock, terms } = this.parts
    const missing = [...STANDARD, ...member.kind.transient].filter((part) => !has(world, entity, componentOf(part)))
    let values = valuesOf(member)
    let expected = 0
    attach(world, entity, ...missing, () => {
      this.enlist(member, entity, missing.includes(Clock))
      for (const piece of member.layout.pieces)
        if (values[piece.flag.index] && !terms.on(entity).has(piece.term))
          columns.fillPiece(member, piece, values, true)
      placement.accept(member, clock.now)
      finish()
      values = columns.read(member)
      expected = terms.on(entity).size
      this.tellUnfold(member)
    })
    if (member.entity !== 0) columns.noteAfresh(member, values, expected)
  }

  fold(member: Member, reason: 'folded' | 'joined' | 'unloaded'): void {
    const { columns, ledger, members, clock, tuning } = this.parts
    if (!this.catchUp(member)) return
    columns.keep(member)
    if (isFree(member.course)) this.parting.tellOrThrow(member)
    ledger.folds++
    member.dwellsUntil = reason === 'folded' ? clock.now + tuning.dwell : Number.NEGATIVE_INFINITY
    if (reason === 'folded' && tuning.dwell > 0) members.resting.set(member.reference, member.dwellsUntil)
    this.release(member, reason)
  }

  /** Ends a leaf's entity. With `isDespawning`, something else is already removing that. */
  release(member: Member, reason: ExitReason, isDespawning = false): void {
    const { world, events, observers, byEntity, links, layouts, columns, tethers } = this.parts
    const { entity } = member
    columns.learnHandles(layouts)
    // Folding is not death, so bitecs must not see the target of a relation go.
    const isEnd = reason === 'died' || reason === 'retired'
    const subjects = isEnd ? [] : this.subjectsOf(entity)
    for (const subject of subjects) columns.relink(subject)
    if (layouts.some(hasLinks) && !isDespawning) links.ended.set(handleOf(world, entity), member.reference)
    this.unbind(member)
    if (isLoose(member.course) && !member.isGone) this.parts.places.file(member.kind, member.reference, member.course)
    for (const subject of subjects) if (subject.entity !== 0) columns.relink(subject)
    member.isExiting = true
    observers.tellExit(member, reason)
    const failure = events.exit.tell(entity, reason)
    member.isExiting = false
    byEntity[entity] = null
    try {
      if (!isEnd) tethers.loosen(member.reference, entity)
      if (!isDespawning && has(world, entity, Deviation)) despawn(world, entity)
      if (isEnd) tethers.sever(entity)
    } catch (error) {
      events.defer(failure ?? { error })
    }
    events.defer(failure)
  }

  /** Brings every live leaf's handles and relations up to date with who is live. */
  relinkAll(): void {
    const { columns, links, layouts } = this.parts
    columns.learnHandles(layouts)
    if (!layouts.some(hasLinks)) return
    for (const member of [...this.live]) if (member.entity !== 0) columns.relink(member)
    if (links.ended.size > 0) links.ended.clear()
  }

  private tellUnfold(member: Member): void {
    const { events, tethers } = this.parts
    if (!events.unfold.isEmpty) tethers.noteAfresh(member, () => events.defer(events.unfold.tell(member.entity, false)))
  }

  private subjectsOf(entity: number): Member[] {
    const { terms, byEntity, columns } = this.parts
    const subjects = terms
      .subjectsOf(entity)
      .flatMap((subject) => (byEntity[subject]?.entity ? [byEntity[subject]] : []))
    for (const subject of subjects) columns.learnFrom(subject)
    return subjects
  }

  private enlist(member: Member, entity: number, startsClock = true): void {
    const { ledger, clock, tuning, members } = this.parts
    this.bind(member, entity)
    ledger.peakLive = Math.max(ledger.peakLive, this.live.length)
    ledger.unfolds++
    member.dwellsUntil = clock.now + tuning.dwell
    members.resting.delete(member.reference)
    if (startsClock) this.clocks[entity] = clock.now
  }
}

const hasLinks = ({ links }: Layout): boolean => links.length > 0
