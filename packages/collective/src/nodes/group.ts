import { FarfieldError } from '@farfield/base'
import { type Draw, defineMemento, type Member, type StoredMemento } from '@farfield/memento'
import { type Reference, textOf } from '../address'
import type { Birth, Collective, Newborn, Pose } from '../definitions'
import { createTally } from '../ledger'
import type { Realm } from '../realm'
import { epochAt } from '../refills'
import { MOST_EPOCHS, type Root } from '../roots'
import { Node } from './node'
import { DEAD, type Roster } from './roster'

/** One collective, such as one squadron. Read it at once: it is reused or dropped later. */
export interface Group<Traits> extends Birth {
  readonly traits: Traits
  /** Draws from its address. */
  readonly draw: Draw
  /** At the time of the visit. */
  readonly pose: Readonly<Pose>
  /** How many of its own members are still in it. A collective dies with its last leaf. */
  readonly living: number
  /** How many of its own members are entities. */
  readonly live: number
}

/** Collectives of collectives remember only who is dead. */
const DEATHS = /* @__PURE__ */ defineMemento({})

/** What a sphere may be short by, as a factor. */
const ROUNDING = 1 + 1e-9

/** A collective that something has looked at lately. */
export class GroupNode extends Node implements Group<unknown> {
  readonly key: string
  readonly kind: Collective
  readonly path: readonly number[]
  readonly at: readonly number[]
  readonly draw: Draw
  readonly traits: unknown
  readonly holdsLeaves: boolean
  children: (GroupNode | null)[] | null = null
  private poseTime = Number.NaN

  constructor(
    realm: Realm,
    readonly root: Root,
    readonly parent: GroupNode | null,
    readonly slot: number,
    readonly first: number,
    readonly size: number,
  ) {
    const path = parent ? [...parent.path, slot] : []
    const kind = root.kinds[path.length]
    super(realm, realm.speciesOf(root.leaf), Math.ceil(size / kind.member.leaves))
    this.kind = kind
    this.path = path
    this.at = root.at
    this.key = parent ? `${parent.key}/${slot}` : textOf({ kind: kind.name, at: root.at, path, epoch: 0 })
    this.holdsLeaves = kind.member === kind.leaf
    this.draw = root.drawAt(path, 0)
    this.traits = kind.traits(this.draw, { slot, first, size, at: root.at })
    if (!realm.store.get(this.key)) return
    const members = this.storedMembers()
    this.readMarks(members)
    this.count(members)
  }

  override get hasPlace(): boolean {
    return !this.isGone && this.root.isResident
  }

  override get isFleeting(): boolean {
    return super.isFleeting || this.root.refill !== undefined
  }

  /** Whether one mark in its parent can stand for it. */
  get isWipedOut(): boolean {
    if (this.living > 0 || !this.parent || this.isFleeting) return false
    return this.marks.every((mark) => mark === DEAD) && this.realm.store.heldBy(this.key).length === 0
  }

  /** How many leaves are under a slot. */
  sizeAt(slot: number): number {
    return Math.min(this.kind.member.leaves, this.size - slot * this.kind.member.leaves)
  }

  referenceAt(slot: number): Reference {
    return this.root.referenceTo(this.first + slot, (this.roster as Roster).epochs[slot])
  }

  writePose(time: number, pose: Pose): void {
    this.kind.advance(this.traits, time, pose)
  }

  override poseAt(time: number): Pose {
    if (time !== this.poseTime) this.advance(time)
    return this.pose
  }

  override rosterNow(): Roster {
    const roster = super.rosterNow()
    const { now } = this.realm.time
    if (!this.kind.refill || this.isWatched || roster.refilledAt === now) return roster
    roster.refilledAt = now
    for (let slot = 0; slot < this.size; slot++) {
      if (roster.entities[slot] === 0 && this.isDue(roster, slot)) this.generate(roster, slot, this.epochDue(slot))
    }
    return roster
  }

  /** Whether a slot's turn has come, and nothing stored or pinned holds it. */
  isDue(roster: Roster, slot: number): boolean {
    return this.epochDue(slot) > roster.epochs[slot] && roster.pins[slot] === 0 && !roster.isStored(slot)
  }

  toMemento(): StoredMemento | null {
    const members = this.isWipedOut ? [] : this.listMembers()
    this.count(members)
    if (members.length === 0) return null
    const bytes = (this.holdsLeaves ? this.species.leaf.codec : DEATHS).pack(members as Member<never>[])
    // A slot whose leaf is away stays claimed.
    const isForgettable = this.holdsLeaves && members.some(({ gone }) => gone !== 'away')
    return { key: this.key, bytes, ...(isForgettable ? this.forgetting() : {}) }
  }

  newbornAt(slot: number, epoch: number): Newborn {
    return this.kind.generate?.(this.root.drawAt([...this.path, slot], epoch), slot, this.traits) as Newborn
  }

  protected override epochDue(slot: number): number {
    const { refill, count, name } = this.kind
    const epoch = refill ? epochAt(this.realm.time.now / refill.every, this.first / count, slot, count) : 0
    if (epoch < MOST_EPOCHS) return epoch
    throw new FarfieldError(
      `The slots of ${name} have refilled ${MOST_EPOCHS} times, which is the most. Refill less often.`,
    )
  }

  protected override storedMembers(): Member[] {
    return this.holdsLeaves ? super.storedMembers() : DEATHS.unpack(this.realm.store.get(this.key)?.bytes as Uint8Array)
  }

  protected override listMembers(): Member[] {
    if (this.holdsLeaves) return super.listMembers()
    return [...this.marks.keys()].filter((slot) => this.marks[slot] === DEAD).map((slot) => ({ slot, gone: 'dead' }))
  }

  private count(members: readonly Member[]): void {
    this.tally = createTally()
    for (const { slot, gone } of members)
      this.tally[!gone ? 'stored' : gone === 'dead' ? 'dead' : 'emptied'] += this.sizeAt(slot)
  }

  /** A member outside its collective's sphere would be missed by every search, with no sign of why. */
  private tooSmall(needed: number, time: number): FarfieldError {
    const { kind, pose } = this
    return new FarfieldError(
      `At ${time} s, a ${kind.name} has a radius of ${pose.radius}, but needs ${needed} to hold each ${kind.member.name}. Widen it in advance.`,
    )
  }

  private advance(time: number): void {
    const { pose, kind, parent } = this
    this.poseTime = Number.NaN
    kind.advance(this.traits, time, pose)
    if (!Number.isFinite(pose.x + pose.y + pose.z + pose.radius + pose.qx + pose.qy + pose.qz + pose.qw)) {
      throw new FarfieldError(
        `At ${time} s, the advance of ${kind.name} gave ${JSON.stringify(pose)}, which is not all numbers.`,
      )
    }
    if (this.roster && this.roster.reach > pose.radius * ROUNDING) throw this.tooSmall(this.roster.reach, time)
    if (parent !== null && parent.poseTime === time) {
      const dx = pose.x - parent.pose.x
      const dy = pose.y - parent.pose.y
      const dz = pose.z - parent.pose.z
      const needed = Math.sqrt(dx * dx + dy * dy + dz * dz) + pose.radius
      if (needed > parent.pose.radius * ROUNDING) throw parent.tooSmall(needed, time)
    }
    this.poseTime = time
  }
}
