import type { Leaf } from '../definitions/leaf'
import type { Members } from '../membership/members'
import { type GroupNode, type Member, NEVER, type Roster } from '../membership/things'
import type { Space } from '../motion/space'
import { Walker } from '../motion/walker'
import { Hold, type ObserverState } from './observer'
import type { Rater } from './rater'
import type { Shortlist } from './shortlist'
import type { Tuning } from './tuning'

/** Whether an observer may take a leaf: it is not on its way to folding, and has not only just folded. */
export const isAvailable = (member: Member, now: number): boolean =>
  member.hasPlace && member.foldsAt === NEVER && (member.entity !== 0 || member.pins > 0 || now >= member.dwellsUntil)

export const isDwelling = ({ entity, dwellsUntil }: Member, now: number): boolean => entity !== 0 && now < dwellsUntil

/** Puts pins and dwell ahead of any score, and keeps their order among themselves. */
const FIRST = 1e60

/** A walk to the leaves that one observer wants. */
export abstract class WantWalker extends Walker {
  private verdict: boolean | null = null

  constructor(protected readonly rater: Rater) {
    super()
  }

  rate(kind: Leaf): void {
    this.rater.rateSphere(this, kind, this.verdict === true)
  }

  override wantsNatives(group: GroupNode): boolean {
    this.verdict = this.rater.verdictOn(group)
    return this.verdict !== false
  }

  override afterNatives(): void {
    this.verdict = null
  }

  override natives(group: GroupNode, roster: Roster, count: number): void {
    const { rater, slots, verdict } = this
    for (let i = 0; i < count; i++) {
      const member = roster.members[slots[i]]
      if (member?.ratedIn === rater.turn) continue
      rater.rateNative(this, i, group, roster, verdict)
      if (rater.probe.isWanted && rater.probe.score >= this.cutoff) this.wanted(member, group, roster, slots[i])
    }
  }

  override member(member: Member): void {
    const { rater } = this
    if (member.ratedIn === rater.turn) return
    member.ratedIn = rater.turn
    rater.rateMember(member, false)
    if (rater.probe.isWanted && rater.probe.score >= this.cutoff) this.wanted(member, null, null, 0)
  }

  /** Its score is in the probe. A leaf that is not cached is given by its slot. */
  protected abstract wanted(member: Member | null, group: GroupNode | null, roster: Roster | null, slot: number): void
}

/** Fills a shortlist with the leaves that an observer wants most. It opens only what could beat those that it has. */
export class Seeker extends WantWalker {
  private list!: Shortlist

  constructor(
    rater: Rater,
    private readonly members: Members,
    private readonly space: Space,
    private readonly tuning: Tuning,
  ) {
    super(rater)
  }

  run(observer: ObserverState, now: number, list: Shortlist): void {
    const { rater } = this
    const { probe } = rater
    const { holds, notes } = observer
    this.list = list
    this.time = now
    rater.begin(observer, this.time)
    for (let i = 0; i < holds.length; i++) {
      const hold = holds[i]
      const { member } = hold
      member.ratedIn = rater.turn
      if (!isAvailable(member, now)) continue
      rater.rateMember(member, true)
      if (probe.isInSight) observer.noteOn(member.reference).seenAt = now
      hold.isWanted = probe.isWanted
      hold.score = probe.score || 1e-18
      if (hold.isWanted || isDwelling(member, now)) this.offer(hold)
    }
    this.cutoff = list.cutoff
    if (notes.size > 0) {
      for (const [reference, note] of notes) {
        observer.expire(reference, note)
        const member = notes.has(reference) ? this.members.find(reference) : null
        if (member?.hasPlace) this.member(member)
      }
    }
    this.space.walk(this)
  }

  protected wanted(known: Member | null, group: GroupNode | null, roster: Roster | null, slot: number): void {
    const member = known ?? this.members.inSlot(group as GroupNode, roster as Roster, slot)
    if (!member || (!known && member.ratedIn === this.rater.turn) || !isAvailable(member, this.time)) return
    const hold = new Hold(this.rater.observer, member)
    hold.score = this.rater.probe.score || 1e-18
    this.offer(hold)
    this.cutoff = this.list.cutoff
  }

  /** Lists what an observer has, as it last rated it. */
  recall({ holds }: ObserverState, now: number, list: Shortlist): void {
    this.list = list
    this.time = now
    for (let i = 0; i < holds.length; i++) if (isAvailable(holds[i].member, now)) this.offer(holds[i])
  }

  private offer(hold: Hold): void {
    const { member, score } = hold
    const isIncumbent = hold.place >= 0 && member.entity !== 0
    const isFirst = hold.place >= 0 && (member.pins > 0 || isDwelling(member, this.time))
    hold.rank = score * (isFirst ? FIRST : isIncumbent ? 1 + this.tuning.margin : 1)
    this.list.offer(hold)
  }
}
