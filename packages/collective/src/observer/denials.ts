import type { Members } from '../membership/members'
import { CHANGED, type GroupNode, type Member } from '../membership/things'
import type { Space } from '../motion/space'
import type { ObserverState } from './observer'
import type { Rater } from './rater'
import { isAvailable, WantWalker } from './seeker'

/** The count stops here, since thresholds of 0 want the whole world. */
export const MOST_DENIED = 10_000

/** Counts the leaves that observers wanted in the last plan, and that no budget had room for. Only a census pays for it. */
export class Denials extends WantWalker {
  private count = 0

  constructor(
    rater: Rater,
    private readonly members: Members,
    private readonly space: Space,
  ) {
    super(rater)
  }

  run(observers: readonly ObserverState[], time: number): number {
    this.count = this.cutoff = 0
    this.time = time
    if (!observers.some(({ isFull }) => isFull)) return 0
    // Then a slot with no leaf in it is one that nobody holds, and that may unfold.
    const { members } = this
    for (const { waiting } of observers) for (const { member } of waiting) if (!member.isGone) members.seat(member)
    for (const reference of members.resting.keys()) {
      const member = members.find(reference)
      if (member) members.seat(member)
    }
    for (const observer of observers) {
      if (!observer.isFull || !observer.eye.isOpen) continue
      this.rater.begin(observer, time)
      for (const reference of observer.notes.keys()) {
        const member = this.members.find(reference)
        if (member?.hasPlace) this.member(member)
      }
      this.space.walk(this)
    }
    return Math.min(this.count, MOST_DENIED)
  }

  /** A collective that is wanted whole is counted without generating it. */
  override wantsNatives(group: GroupNode): boolean {
    if (this.rater.verdictOn(group) !== true) return super.wantsNatives(group)
    const { marks, members } = this.members.rosterOf(group)
    for (let slot = 0; slot < group.size && this.count < MOST_DENIED; slot++)
      if (marks[slot] <= CHANGED && members[slot]?.ratedIn !== this.rater.turn) this.wanted(members[slot])
    return false
  }

  protected wanted(member: Member | null): void {
    if (
      member &&
      (member.entity !== 0 || member.pins > 0 || member.holds.length > 0 || !isAvailable(member, this.time))
    )
      return
    if (++this.count >= MOST_DENIED) this.cutoff = Number.POSITIVE_INFINITY
  }
}
