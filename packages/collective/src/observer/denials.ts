import type { Roots } from '../address/roots'
import { LEAF } from '../address/spans'
import type { Reference } from '../definitions/reference'
import type { Members } from '../membership/members'
import { CHANGED, type GroupNode, type Member, type Roster } from '../membership/things'
import type { Space } from '../motion/space'
import type { ObserverState } from './observer'
import type { Rater } from './rater'
import { WantWalker } from './seeker'

/** The count stops here, since thresholds of 0 want the whole world. */
export const MOST_DENIED = 10_000

/** Counts the leaves that observers wanted in the last plan, and that no budget had room for. Only a census pays for it. */
export class Denials extends WantWalker {
  private count = 0
  /** Leaves that aren't live, but are on their way or have been counted. */
  private readonly passed = new Set<Reference>()
  private isShared = false

  constructor(
    rater: Rater,
    private readonly members: Members,
    private readonly space: Space,
    private readonly roots: Roots,
    private readonly pinned: Iterable<Member>,
  ) {
    super(rater)
  }

  run(observers: readonly ObserverState[], time: number): number {
    this.count = this.walk.cutoff = 0
    this.walk.time = time
    if (!observers.some(({ isFull }) => isFull)) return 0
    const { passed } = this
    for (const { waiting } of observers)
      for (const { member, place } of waiting) if (place >= 0) passed.add(member.reference)
    for (const { reference } of this.pinned) passed.add(reference)
    this.isShared = observers.length > 1
    for (const observer of observers) {
      if (!observer.isFull || !observer.eye.isOpen) continue
      this.rater.begin(observer, time)
      for (const reference of observer.notes.keys()) {
        const member = this.members.find(reference)
        if (member?.hasPlace) this.member(member)
      }
      this.space.walk(this.walk)
    }
    passed.clear()
    return Math.min(this.count, MOST_DENIED)
  }

  /** A collective that is wanted whole is counted without generating it. */
  override wantsNatives(group: GroupNode): boolean {
    if (this.rater.verdictOn(group) !== true) return super.wantsNatives(group)
    const roster = this.members.rosterOf(group)
    for (let slot = 0; slot < group.size && this.count < MOST_DENIED; slot++)
      if (roster.marks[slot] <= CHANGED && roster.ratedIn[slot] !== this.rater.turn)
        this.wantedSlot(group, roster, slot)
    return false
  }

  protected wanted({ entity, reference }: Member): void {
    if (entity === 0) this.add(reference)
  }

  protected wantedSlot({ root, first }: GroupNode, { entities, epochs }: Roster, slot: number): void {
    if (entities[slot] === 0) this.add(this.roots.referenceTo(root, first + slot, epochs?.[slot] ?? 0, LEAF))
  }

  private add(reference: Reference): void {
    if (this.passed.has(reference) || (this.members.resting.get(reference) ?? 0) > this.walk.time) return
    if (this.isShared) this.passed.add(reference)
    if (++this.count >= MOST_DENIED) this.walk.cutoff = Number.POSITIVE_INFINITY
  }
}
