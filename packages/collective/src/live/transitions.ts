import type { Members } from '../membership/members'
import { LONG_AGO, type Member, NEVER } from '../membership/things'
import { isFree } from '../motion/course'
import type { Placement } from '../motion/placement'
import { Lookouts } from '../observer/lookouts'
import type { Hold, ObserverState } from '../observer/observer'
import type { Observers } from '../observer/observers'
import type { Planner } from '../observer/planner'
import type { Rater } from '../observer/rater'
import { isAvailable } from '../observer/seeker'
import type { Tuning } from '../observer/tuning'
import type { Records } from '../record/records'
import type { Events } from './events'
import type { Leaves } from './leaves'

export interface TransitionParts {
  readonly clock: { readonly now: number; readonly steps: number }
  readonly tuning: Tuning
  readonly records: Records
  readonly members: Members
  readonly leaves: Leaves
  readonly placement: Placement
  readonly planner: Planner
  readonly observers: Observers
  readonly rater: Rater
  readonly events: Events
}

const byRow = (a: Member, b: Member): number => a.row - b.row

/** Whether its leaf can be unfolded for it now. */
const isReady = ({ place, member }: Hold, now: number): boolean =>
  place >= 0 && member.entity === 0 && isAvailable(member, now)

function empty(list: unknown[]): void {
  while (list.length > 0) list.pop()
}

/** Folds and unfolds toward what the planner granted, a bounded number in each step. */
export class Transitions {
  private readonly easing: Member[] = []
  private readonly waitingPins: Member[] = []
  /** By observer: how far through its waiting list it is, and how many more may be live for it. */
  private readonly next: number[] = []
  private readonly room: number[] = []
  /** What the last run started from. If nothing has changed since, another would do nothing. */
  private readonly last = { version: -1, limit: 0 }
  /** No leaf is back in its place before this. */
  private nextFoldAt = LONG_AGO
  private readonly lookouts = new Lookouts<ObserverState>()

  constructor(private readonly parts: TransitionParts) {
    parts.records.cleared.add(() => {
      this.nextFoldAt = LONG_AGO
    })
  }

  /** A budget holds at every moment, so a newcomer waits until whoever it displaces has eased out. A pin doesn't. */
  run(budget: number, capacity: () => number): void {
    const { leaves, observers, planner, clock, members } = this.parts
    const { waitingPins, easing, last } = this
    const isDue = planner.isFresh || clock.now >= this.nextFoldAt
    const limit = Math.min(budget, capacity())
    if (!isDue && last.version === members.version && last.limit === limit && leaves.pinned.size === 0) {
      leaves.relinkAll()
      return
    }
    last.version = members.version
    last.limit = limit
    this.tellReleases()
    if (isDue) {
      this.easeOut()
      this.foldDue()
    }

    let pinned = 0
    if (leaves.pinned.size > 0) {
      for (const member of leaves.pinned) {
        if (member.hasPlace) pinned++
        if (member.hasPlace && member.entity === 0) waitingPins.push(member)
      }
    }
    const most = Math.min(Math.max(budget, pinned), capacity())
    for (let i = 0; i < easing.length && leaves.live.length + waitingPins.length > most; i++) this.fold(easing[i])
    for (let i = 0; i < waitingPins.length && leaves.live.length < Math.min(most, capacity()); i++) {
      const member = waitingPins[i]
      if (member.entity === 0 && member.pins > 0 && member.hasPlace) leaves.unfold(member)
    }
    this.unfoldWanted(observers.all, budget, capacity)
    leaves.relinkAll()
    this.tellEnters()
    empty(easing)
    empty(waitingPins)
  }

  private tellReleases(): void {
    const { planner, observers } = this.parts
    for (let i = 0; i < planner.released.length; i++) {
      const hold = planner.released[i]
      const { member, observer } = hold
      if (member.entity !== 0 && member.grantedIn !== planner.plan && member.holds.length === 0)
        observer.leaving.push(member)
      observers.tellRelease(hold, 'released')
    }
    empty(planner.released)
  }

  /** Starts the leaves that nobody wants back to their places. */
  private easeOut(): void {
    const { leaves, observers, planner, placement, clock, tuning } = this.parts
    const { easing } = this
    this.nextFoldAt = NEVER
    if (observers.unheld.size === 0) return
    for (const member of observers.unheld)
      if (member.grantedIn !== planner.plan && member.pins === 0) easing.push(member)
    if (easing.length > 1) easing.sort(byRow)
    for (let i = 0; i < easing.length; i++) {
      const member = easing[i]
      if (planner.isFresh && member.foldsAt === NEVER && leaves.catchUp(member) && member.pins === 0) {
        member.foldsAt = clock.now + (isFree(member.course) ? 0 : tuning.ease)
        if (!isFree(member.course)) placement.follow(member, clock.now, true)
      }
      this.nextFoldAt = Math.min(this.nextFoldAt, member.foldsAt)
    }
  }

  /** Those that are back in their places, and those whose easing nobody could see. */
  private foldDue(): void {
    const { observers, planner, clock, tuning, rater } = this.parts
    const { easing } = this
    // Whoever let go of a leaf is the likeliest to see it, which spares asking all the others.
    for (let k = 0; k < observers.all.length && easing.length > 0 && planner.isFresh; k++) {
      const observer = observers.all[k]
      for (let i = 0; i < observer.leaving.length; i++) {
        const member = observer.leaving[i]
        if (member.entity !== 0 && rater.shows(observer, member, clock.now, 0, true)) member.seenIn = planner.plan
      }
    }
    for (let i = 0, work = tuning.perStep; i < easing.length && work > 0; i++) {
      const member = easing[i]
      if (member.entity === 0 || member.foldsAt === NEVER) continue
      if (member.foldsAt > clock.now && (!planner.isFresh || member.seenIn === planner.plan || this.isSeen(member)))
        continue
      this.fold(member)
      work--
    }
  }

  private isSeen(member: Member): boolean {
    const { observers, planner, rater, clock } = this.parts
    const { all } = observers
    if (all.length === 0) return false
    this.lookouts.file(all, planner.plan)
    return rater.isShownTo(this.lookouts, all[0], member, clock.now)
  }

  private fold(member: Member): void {
    if (member.entity !== 0 && member.foldsAt !== NEVER) this.parts.leaves.fold(member, 'folded')
  }

  /** Observers take turns, and the turns start from another one in each step. */
  private unfoldWanted(all: readonly ObserverState[], budget: number, capacity: () => number): void {
    const { leaves, tuning, clock } = this.parts
    const { next, room } = this
    for (let k = 0; k < all.length; k++) {
      next[k] = 0
      room[k] = this.makeRoom(all[k])
    }
    for (let work = tuning.perStep, isBusy = true; isBusy; ) {
      isBusy = false
      for (let turn = 0; turn < all.length; turn++) {
        const k = (turn + clock.steps) % all.length
        const { waiting } = all[k]
        while (next[k] < waiting.length && !isReady(waiting[next[k]], clock.now)) next[k]++
        if (next[k] >= waiting.length || room[k] <= 0) continue
        if (work-- === 0 || leaves.live.length >= Math.min(budget, capacity())) return
        room[k]--
        leaves.unfold(waiting[next[k]++].member)
        isBusy = true
      }
    }
  }

  /** How many more may be live for an observer. If its budget has been cut, those that are easing out go at once. */
  private makeRoom(observer: ObserverState): number {
    const { leaving, waiting, holds } = observer
    let kept = 0
    for (let i = 0; i < leaving.length; i++)
      if (leaving[i].entity !== 0 && leaving[i].foldsAt !== NEVER) leaving[kept++] = leaving[i]
    while (leaving.length > kept) leaving.pop()
    let live = holds.length
    for (let i = 0; i < waiting.length; i++) if (waiting[i].place >= 0 && waiting[i].member.entity === 0) live--
    while (leaving.length > 0 && live + leaving.length > observer.budget) this.fold(leaving.pop() as Member)
    return observer.budget - live - leaving.length
  }

  private tellEnters(): void {
    const { observers, events } = this.parts
    const { all } = observers
    for (let k = 0; k < all.length; k++) {
      // A listener that disposes of the observer replaces this list.
      for (let i = 0; i < all[k].waiting.length; i++) {
        const hold = all[k].waiting[i]
        if (hold.member.entity === 0 || hold.isTold || hold.place < 0) continue
        hold.isTold = true
        all[k].settle(hold)
        events.defer(all[k].entered.tell(hold.member.reference, hold.member.entity))
      }
    }
  }
}
