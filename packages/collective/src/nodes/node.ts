import { checkInteger, FarfieldError } from '@farfield/base'
import type { Claim } from '@farfield/lod'
import type { Member, StoredMemento } from '@farfield/memento'
import type { Reference } from '../address'
import type { Newborn, Pose } from '../definitions'
import { createTally, type Tally } from '../ledger'
import type { Realm } from '../realm'
import type { Species } from '../species'
import { createPose } from './frame'
import { AWAY, DEAD, LONG_AGO, PRESENT, RETIRED, Roster, TOUCHED, VACANT } from './roster'

const GONE: Record<number, Member['gone']> = { [DEAD]: 'dead', [AWAY]: 'away', [RETIRED]: 'retired' }
const MARKS = { dead: DEAD, away: AWAY, retired: RETIRED }

/** Some slots that share one memento and one claim on the budget. Unless it is active, it is only a cache. */
export abstract class Node implements Claim {
  abstract readonly key: string
  readonly marks: Uint8Array
  /** How many slots aren't empty. */
  living: number
  readonly pose = createPose()
  roster: Roster | null = null
  /** What its memento in the store says. */
  tally: Tally = createTally()
  /** Whether its children or roster were asked for since the last sweep. */
  isInUse = true
  isDirty = false
  /** Nothing leads to it any more, so it must store nothing. */
  isGone = false

  /** Whether it is on the planner's list: wanted, watched, pinned, live or lately folded. */
  isActive = false
  live = 0
  /** Live leaves that are on their way to folding. */
  easing = 0
  pinnedLeaves = 0
  isSeen = false
  isWanted = false
  /** The player could notice a change, so nothing in it refills or is forgotten. */
  isWatched = false
  watchedUntil = LONG_AGO
  lastDwellEnds = LONG_AGO
  staysFoldedUntil = LONG_AGO

  significance = 0
  wanted = 0
  held = 0
  dwelling = 0
  pinned = 0
  granted = 0

  constructor(
    protected readonly realm: Realm,
    readonly species: Species,
    slots: number,
  ) {
    this.marks = new Uint8Array(slots)
    this.living = slots
  }

  /** Whether its leaves are inside another, where they have no place of their own. */
  get isInside(): boolean {
    return false
  }

  /** Whether its leaves are anywhere that a view could see. */
  get hasPlace(): boolean {
    return !this.isInside && !this.isGone
  }

  /** Whether it is one leaf on its own, which goes where it likes. */
  get isFree(): boolean {
    return false
  }

  /** Whether its leaves refill or are forgotten, which the player must not see. */
  get isFleeting(): boolean {
    return this.species.leaf.forget !== undefined
  }

  abstract referenceAt(slot: number): Reference
  abstract writePose(time: number, pose: Pose): void
  /** What to store, or null for nothing. It also updates `tally`. */
  abstract toMemento(): StoredMemento | null
  protected abstract newbornAt(slot: number, epoch: number): Partial<Newborn> | null

  poseAt(time: number): Pose {
    this.writePose(time, this.pose)
    return this.pose
  }

  rosterNow(): Roster {
    this.isInUse = true
    this.roster ??= this.createRoster()
    return this.roster
  }

  mark(slot: number, mark: number): void {
    this.living += Number(mark < DEAD) - Number(this.marks[slot] < DEAD)
    this.marks[slot] = mark
    this.realm.tree.markDirty(this)
  }

  protected storedMembers(): Member[] {
    return this.species.leaf.codec.unpack(this.realm.store.get(this.key)?.bytes ?? new Uint8Array(0))
  }

  protected readMarks(members: readonly Member[]): void {
    for (const { slot, gone, isTouched } of members) {
      checkInteger(`A slot in the memento of ${this.key}`, slot, 0, this.marks.length - 1)
      if (isTouched) this.marks[slot] = TOUCHED
      if (!gone) continue
      this.marks[slot] = MARKS[gone]
      this.living--
    }
  }

  protected listMembers(): Member[] {
    const roster = this.roster ?? this.rosterNow()
    const members: Member[] = []
    for (let slot = 0; slot < this.marks.length; slot++) {
      if (!roster.isStored(slot)) continue
      const gone = GONE[this.marks[slot]]
      const epoch = roster.epochs[slot]
      const isTouched = this.marks[slot] === TOUCHED
      members.push(
        gone ? { slot, epoch, gone } : { slot, epoch, isTouched, changes: this.species.changesOf(roster, slot) },
      )
    }
    return members
  }

  /** The times by which the store may drop its memento. */
  protected forgetting(): Pick<StoredMemento, 'expiresAt' | 'forgettableSince'> {
    const { forget } = this.species.leaf
    const { now } = this.realm.time
    // A pin holds one leaf, not the others that share its memento.
    const isOnlyPinned = this.pinnedLeaves > 0 && !this.isWanted && !this.isWatched
    if (!forget || (this.isActive && !isOnlyPinned)) return {}
    return forget.after === undefined
      ? { forgettableSince: now }
      : { forgettableSince: now, expiresAt: now + forget.after }
  }

  protected epochDue(_slot: number): number {
    return 0
  }

  generate(roster: Roster, slot: number, epoch: number): void {
    const newborn = this.newbornAt(slot, epoch)
    roster.epochs[slot] = epoch
    this.species.generate(roster, slot, newborn?.kept)
    if (!newborn && this.marks[slot] === PRESENT) {
      this.marks[slot] = VACANT
      this.living--
    }
    if (!newborn?.offset) return
    const { x, y, z } = newborn.offset
    if (!Number.isFinite(x + y + z))
      throw new FarfieldError(`Slot ${slot} of ${this.key} was generated at (${x}, ${y}, ${z}).`)
    roster.reach = Math.max(roster.reach, Math.sqrt(x * x + y * y + z * z))
    roster.offsets[slot * 3] = x
    roster.offsets[slot * 3 + 1] = y
    roster.offsets[slot * 3 + 2] = z
  }

  private createRoster(): Roster {
    const roster = new Roster(this.marks, this.species.names.length)
    const members = new Map(this.storedMembers().map((member) => [member.slot, member]))
    for (let slot = 0; slot < this.marks.length; slot++) {
      const member = members.get(slot)
      this.generate(roster, slot, member?.epoch ?? this.epochDue(slot))
      if (!member?.changes) continue
      this.species.applyChanges(roster, slot, member.changes)
      if (this.marks[slot] === PRESENT) this.marks[slot] = TOUCHED
    }
    return roster
  }
}
