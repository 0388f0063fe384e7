import type { Leaf } from '../definitions/leaf'
import type { Members } from '../membership/members'
import { type GroupNode, type Member, NEVER, type Roster } from '../membership/things'
import type { Space } from '../motion/space'
import { Walker } from '../motion/walker'
import type { Note } from './eye'
import { Hold, type ObserverState } from './observer'
import type { Rater } from './rater'
import type { Shortlist } from './shortlist'
import type { Tuning } from './tuning'

/** Whether an observer may take a leaf: it is not on its way to folding, and has not only just folded. */
export const isAvailable = (member: Member, now: number): boolean =>
  member.hasPlace &&
  !member.isGhost &&
  member.foldsAt === NEVER &&
  (member.entity !== 0 || member.pins > 0 || now >= member.dwellsUntil)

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
    this.rater.rateSphere(this.walk, kind, this.verdict === true)
  }

  override wantsNatives(group: GroupNode): boolean {
    this.verdict = this.rater.verdictOn(group)
    return this.verdict !== false
  }

  override afterNatives(): void {
    this.verdict = null
  }

  override natives(group: GroupNode, roster: Roster, count: number): void {
    const { rater, verdict } = this
    const { slots } = this.walk
    for (let i = 0; i < count; i++) {
      if (roster.ratedIn[slots[i]] === rater.turn) continue
      rater.rateNative(this.walk, i, group, roster, verdict)
      if (rater.probe.isWanted && rater.probe.score >= this.walk.cutoff) this.wantedSlot(group, roster, slots[i])
    }
  }

  override member(member: Member): void {
    const { rater } = this
    if (!rater.claim(member)) return
    rater.rateMember(member, false)
    if (rater.probe.isWanted && rater.probe.score >= this.walk.cutoff) this.wanted(member)
  }

  /** Its score is in the probe. */
  protected abstract wanted(member: Member): void
  protected abstract wantedSlot(group: GroupNode, roster: Roster, slot: number): void
}

/** Fills a shortlist with the leaves that an observer wants most. It opens only what could beat those that it has. */
export class Seeker extends WantWalker {
  private list!: Shortlist
  private observer!: ObserverState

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
    const { holds, notes, homes, slots, dwells, scores, wanted } = observer
    this.list = list
    this.observer = observer
    this.walk.time = now
    rater.begin(observer, this.walk.time)
    for (let i = 0; i < holds.length; i++) {
      const home = homes[i]
      if (home) rater.rateSettled(home, slots[i])
      else if (!this.rateHold(holds[i])) continue
      wanted[i] = probe.isWanted
      scores[i] = probe.score || 1e-18
      if (home && (wanted[i] || now < dwells[i])) {
        list.rank = now < dwells[i] ? scores[i] * FIRST : scores[i] * (1 + this.tuning.margin)
        list.offer(i)
      } else if (!home && (wanted[i] || isDwelling(holds[i].member, this.walk.time))) this.offer(holds[i])
    }
    this.walk.cutoff = list.cutoff
    if (notes.size > 0) notes.forEach(this.rateNoted)
    this.space.walk(this.walk)
  }

  /** For `forEach`, since iterating over a map makes an array for each entry. */
  private readonly rateNoted = (note: Note, reference: number): void => {
    const { observer } = this
    observer.expire(reference, note)
    const member = observer.notes.has(reference) ? this.members.find(reference) : null
    if (member?.hasPlace) this.member(member)
  }

  protected wanted(member: Member | null): void {
    if (!member || !isAvailable(member, this.walk.time)) return
    this.list.offerNewcomer(new Hold(this.rater.observer, member, this.rater.probe.score || 1e-18))
    this.walk.cutoff = this.list.cutoff
  }

  protected wantedSlot(group: GroupNode, roster: Roster, slot: number): void {
    this.wanted(this.members.inSlot(group, roster, slot))
  }

  /** Returns false if it can't be kept. */
  private rateHold(hold: Hold): boolean {
    const { observer, member } = hold
    const { rater } = this
    const { time } = this.walk
    rater.claim(member)
    if (!isAvailable(member, time)) return false
    rater.rateMember(member, true)
    if (rater.probe.isInSight) observer.noteOn(member.reference).seenAt = time
    if (hold.isTold) observer.settle(hold)
    return true
  }

  /** Lists what an observer has, as it last rated it. */
  recall({ holds }: ObserverState, now: number, list: Shortlist): void {
    this.list = list
    this.walk.time = now
    for (let i = 0; i < holds.length; i++) if (isAvailable(holds[i].member, now)) this.offer(holds[i])
  }

  private offer({ member, score, place }: Hold): void {
    const isFirst = member.pins > 0 || isDwelling(member, this.walk.time)
    this.list.rank = isFirst ? score * FIRST : score * (member.entity !== 0 ? 1 + this.tuning.margin : 1)
    this.list.offer(place)
  }
}
