// Decides which leaves should be live. The precedence is capacity, pins, budgets, dwell, and then significance.
import type { Problems } from '../definitions/problems'
import { type Member, NEVER } from '../membership/things'
import type { Hold, ObserverState } from './observer'
import type { Observers } from './observers'
import { isDwelling, type Seeker } from './seeker'
import { byRank, Shortlist } from './shortlist'
import { checkBudget } from './tuning'
import type { Watch } from './watch'

export class Planner {
  /** Counts plans. A leaf should be live if its `grantedIn` is this. */
  plan = 0
  /** The time of the last one, and its limits. */
  now = 0
  budget = 0
  capacity = 0
  /** Holds that the last plan ended, whose observers have yet to hear. */
  readonly released: Hold[] = []
  private readonly lists: Shortlist[] = []
  /** How many leaves are granted by a pin or their dwell, and how many more are claimed. */
  private total = 0
  private claimed = 0

  constructor(
    private readonly observers: Observers,
    private readonly seeker: Seeker,
    private readonly watch: Watch,
    private readonly problems: Problems,
  ) {}

  run(now: number, live: readonly Member[], pinned: ReadonlySet<Member>, budget: number, capacity: number): void {
    const observers = this.observers.followViews()
    const { lists } = this
    this.now = now
    this.budget = budget
    this.capacity = capacity
    this.plan++
    this.total = 0
    if (pinned.size > 0) for (const member of pinned) if (member.hasPlace && this.total < capacity) this.grant(member)
    const limit = Math.min(Math.max(budget, this.total), capacity)
    while (lists.length < observers.length) lists.push(new Shortlist())
    for (let i = 0; i < observers.length; i++) this.seek(observers[i], lists[i], limit)

    for (let i = 0; i < observers.length; i++) this.claim(lists[i])
    for (let i = 0; i < live.length && this.total < limit; i++) {
      const member = live[i]
      // One that its own observer had no room for has no right to its dwell.
      const isCut = member.holds.length > 0 && member.claimedIn !== this.plan && member.hasPlace
      if (!isDwelling(member, now) || member.grantedIn === this.plan || member.foldsAt !== NEVER || isCut) continue
      this.grant(member)
    }
    this.share(observers, limit)
    for (let i = 0; i < observers.length; i++) this.settle(observers[i], lists[i])
    this.watch.run(observers, now, this.plan)
  }

  private grant(member: Member): void {
    member.grantedIn = this.plan
    if (member.claimedIn === this.plan) this.claimed--
    this.total++
  }

  /** An observer whose view or rule fails is reported, and keeps what it has. */
  private seek(observer: ObserverState, list: Shortlist, limit: number): void {
    try {
      observer.eye.look(observer.source, observer.range)
      list.reset(Math.min(checkBudget("An observer's", observer.budget), limit))
      for (let i = 0; i < observer.preparations.length; i++) observer.preparations[i]()
      this.seeker.run(observer, this.now, list)
    } catch (error) {
      observer.eye.isOpen = false
      this.problems.report(`So the observer "${observer.name}" kept what it had.`, error)
      list.reset(limit)
      for (const hold of observer.holds) if (hold.member.entity !== 0 && hold.member.foldsAt === NEVER) list.offer(hold)
    }
    observer.isFull = list.isFull
  }

  private claim({ holds, size }: Shortlist): void {
    const { plan } = this
    for (let i = 0; i < size; i++) {
      const { member } = holds[i]
      if (member.claimedIn === plan) member.claims++
      else {
        member.claimedIn = plan
        member.claims = 1
        if (member.grantedIn !== plan) this.claimed++
      }
    }
  }

  /** Takes the weakest claims from whichever observers have most, sparing their minimums for as long as it can. */
  private share(observers: readonly ObserverState[], limit: number): void {
    const { lists, plan } = this
    for (let pass = 0; pass < 3 && this.total + this.claimed > limit; pass++) {
      let level = 0
      for (let i = 0; i < observers.length; i++) level = Math.max(level, lists[i].size)
      for (; level > 0 && this.total + this.claimed > limit; level--) {
        for (let i = observers.length - 1; i >= 0 && this.total + this.claimed > limit; i--) {
          const list = lists[i]
          if (list.size < level || (pass === 0 && list.size <= observers[i].minimum)) continue
          // Giving up a leaf that is pinned or in its dwell frees nothing, and such leaves are the strongest.
          if (pass < 2 && !list.weakest.isNew && list.weakest.member.grantedIn === plan) continue
          const { member } = list.dropWeakest()
          observers[i].isFull = true
          if (--member.claims === 0 && member.grantedIn !== plan) this.claimed--
        }
      }
    }
    this.claimed = 0
  }

  private settle(observer: ObserverState, list: Shortlist): void {
    const { plan } = this
    const { holds, waiting } = observer
    while (waiting.length > 0) waiting.pop()
    for (let i = 0; i < list.size; i++) {
      const hold = list.holds[i]
      hold.keptIn = hold.member.grantedIn = plan
      if (!hold.isTold) waiting.push(hold)
    }
    list.trim()
    let kept = 0
    for (let i = 0; i < holds.length; i++) {
      const hold = holds[i]
      if (hold.keptIn === plan) holds[kept++] = hold
      else {
        observer.drop(hold)
        hold.member.isDisplaced = hold.isWanted
        if (hold.isTold) this.released.push(hold)
      }
    }
    while (holds.length > kept) holds.pop()
    if (waiting.length > 1) waiting.sort(byRank)
    for (let i = 0; i < waiting.length; i++) if (waiting[i].isNew) observer.take(waiting[i])
  }
}
