// Decides which leaves should be live. The precedence is capacity, pins, budgets, dwell, and then significance.
import type { Problems } from '../definitions/problems'
import type { Members } from '../membership/members'
import { type Member, NEVER } from '../membership/things'
import type { Hold, ObserverState } from './observer'
import type { Observers } from './observers'
import { isAvailable, isDwelling, type Seeker } from './seeker'
import { byRow, byScore, Shortlist } from './shortlist'
import { checkBudget } from './tuning'
import type { Watch } from './watch'

/** Choosing costs about as much as what is live, so the time between choices grows with that, and is `lag` at this many. */
const MANY_LEAVES = 2000

export class Planner {
  /** Counts plans. A leaf should be live if an observer holds it, or if its `grantedIn` is this. */
  plan = 0
  /** The time of the last one, and its limits. */
  now = 0
  budget = 0
  capacity = 0
  /** False if nobody chose and there was room, so that nothing is let go. */
  isFresh = true
  /** Holds that the last plan ended, whose observers have yet to hear. */
  readonly released: Hold[] = []
  private readonly lists: Shortlist[] = []
  /** By observer: whether its list is of this plan. */
  private readonly isListed: boolean[] = []
  /** How many leaves are granted by a pin or their dwell, and how many more are claimed. */
  private total = 0
  private claimed = 0
  /** The members' version at the last plan. */
  private prunedIn = -1
  private kept = new Uint8Array(0)

  constructor(
    private readonly clock: { readonly time: { readonly steps: number; readonly dt: number } },
    private readonly members: Members,
    private readonly observers: Observers,
    private readonly seeker: Seeker,
    private readonly watch: Watch,
    private readonly problems: Problems,
  ) {}

  run(now: number, live: readonly Member[], pinned: ReadonlySet<Member>, budget: number, capacity: number): void {
    const observers = this.observers.followViews()
    const { lists, isListed } = this
    this.now = now
    this.budget = budget
    this.capacity = capacity
    this.plan++
    this.total = 0
    let waitingPins = 0
    if (pinned.size > 0) {
      for (const member of pinned) {
        if (!member.hasPlace || this.total >= capacity) continue
        this.grant(member)
        if (member.entity === 0) waitingPins++
      }
    }
    const limit = Math.min(Math.max(budget, this.total), capacity)
    while (lists.length < observers.length) lists.push(new Shortlist())
    const { steps, dt } = this.clock.time
    const lag = this.observers.tuning.lag * Math.min(live.length / MANY_LEAVES, 1)
    const period = Math.max(Math.floor(lag / dt + 1e-9), 1)
    let most = this.total
    this.isFresh = observers.length === 0 || live.length + waitingPins > limit
    for (let i = 0; i < observers.length; i++) {
      isListed[i] = this.seek(observers[i], lists[i], limit, (steps + i) % period === 0)
      most += isListed[i] ? lists[i].size : observers[i].holds.length
      this.isFresh ||= isListed[i]
    }
    this.prunedIn = this.members.version
    if (this.isFresh && most + this.countDwelling(false) > limit) this.ration(observers, live, limit)
    else if (this.isFresh) this.countDwelling(true)
    for (let i = 0; i < observers.length; i++) if (isListed[i]) this.settle(observers[i], lists[i])
    this.watch.run(observers, now, this.plan)
  }

  /** Those that are live only for their dwell. */
  private countDwelling(grants: boolean): number {
    let count = 0
    if (this.members.unheld.size === 0) return count
    for (const member of this.members.unheld) {
      if (!isDwelling(member, this.now) || member.foldsAt !== NEVER || member.grantedIn === this.plan) continue
      if (grants) member.grantedIn = this.plan
      count++
    }
    return count
  }

  /** For when there may not be room for all that the observers want. */
  private ration(observers: readonly ObserverState[], live: readonly Member[], limit: number): void {
    const { lists, isListed, now } = this
    for (let i = 0; i < observers.length; i++) {
      if (!isListed[i]) {
        lists[i].reset(observers[i], limit)
        this.seeker.recall(observers[i], now, lists[i])
      }
      isListed[i] = true
      this.claim(lists[i])
    }
    for (let i = 0; i < live.length && this.total < limit; i++) {
      const member = live[i]
      // One that its own observer had no room for has no right to its dwell.
      const isCut = member.holds.length > 0 && member.claimedIn !== this.plan
      if (!isDwelling(member, now) || member.grantedIn === this.plan || member.foldsAt !== NEVER || isCut) continue
      this.grant(member)
    }
    this.share(observers, limit)
  }

  private grant(member: Member): void {
    member.grantedIn = this.plan
    if (member.claimedIn === this.plan) this.claimed--
    this.total++
  }

  /** Returns whether it has chosen. One whose view or rule fails is reported, and keeps what it has. */
  private seek(observer: ObserverState, list: Shortlist, limit: number, isTurn: boolean): boolean {
    const { now } = this
    try {
      const room = Math.min(checkBudget("An observer's", observer.budget), limit)
      const isDue = isTurn || room !== observer.limit || now - observer.chosenAt > this.observers.tuning.lag - 1e-9
      observer.limit = room
      observer.eye.look(observer.source, observer.range)
      // One that only watches, as a player on a server may, has nothing to choose. Its turn still lets go of what was unpinned.
      if (room === 0 && observer.holds.length === 0 && observer.notes.size === 0) {
        this.isFresh ||= isTurn
        observer.isFull = true
        return false
      }
      if (!isDue) {
        if (this.members.version !== this.prunedIn || this.watch.hasFleeting) this.prune(observer)
        return false
      }
      list.reset(observer, room)
      for (let i = 0; i < observer.preparations.length; i++) observer.preparations[i]()
      this.seeker.run(observer, now, list)
      observer.chosenAt = now
    } catch (error) {
      observer.eye.isOpen = false
      this.problems.report(`So the observer "${observer.name}" kept what it had.`, error)
      list.reset(observer, Math.min(observer.limit, limit))
      this.seeker.recall(observer, now, list)
    }
    observer.isFull = list.isFull
    return true
  }

  /** Between choices, it only lets go of the leaves that it was waiting for and can no longer have. */
  private prune(observer: ObserverState): void {
    const { waiting } = observer
    let kept = 0
    for (let i = 0; i < waiting.length; i++) {
      const hold = waiting[i]
      if (hold.isTold || hold.place < 0) continue
      this.members.refresh(hold.member)
      if (isAvailable(hold.member, this.now)) waiting[kept++] = hold
      else observer.drop(hold)
    }
    while (waiting.length > kept) waiting.pop()
  }

  private claim(list: Shortlist): void {
    const { plan } = this
    for (let i = 0; i < list.size; i++) {
      const { member } = list.holdAt(i)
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
          if (pass < 2 && list.weakest.place >= 0 && list.weakest.member.grantedIn === plan) continue
          const { member } = list.dropWeakest()
          observers[i].isFull = true
          if (--member.claims === 0 && member.grantedIn !== plan) this.claimed--
        }
      }
    }
    this.claimed = 0
  }

  private settle(observer: ObserverState, list: Shortlist): void {
    const { released } = this
    const { holds, homes, waiting } = observer
    if (this.kept.length < holds.length) this.kept = new Uint8Array(2 * holds.length)
    const kept = this.kept.fill(0, 0, holds.length)
    while (waiting.length > 0) waiting.pop()
    for (let i = 0; i < list.size; i++) {
      const id = list.ids[i]
      if (id >= 0) kept[id] = 1
      if (id < 0 || (!homes[id] && !holds[id].isTold)) waiting.push(list.holdAt(i))
    }
    list.clear()
    const first = released.length
    for (let place = holds.length - 1; place >= 0; place--) {
      if (kept[place]) continue
      const hold = holds[place]
      hold.member.isDisplaced = hold.isWanted
      observer.drop(hold)
      if (hold.isTold) released.push(hold)
    }
    if (released.length > first + 1) for (const hold of released.splice(first).sort(byRow)) released.push(hold)
    if (waiting.length > 1) waiting.sort(byScore)
    for (let i = 0; i < waiting.length; i++) if (waiting[i].place < 0) observer.take(waiting[i])
  }
}
