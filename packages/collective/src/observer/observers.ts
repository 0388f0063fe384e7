import { FarfieldError, Listeners, type View } from '@farfield/base'
import type { Roots } from '../address/roots'
import { GROUP } from '../address/spans'
import type { Reference } from '../definitions/reference'
import type { Members } from '../membership/members'
import { LONG_AGO, type Member } from '../membership/things'
import { type ExitReason, type Hold, holdsOn, type ObserverOptions, ObserverState, type Surroundings } from './observer'
import type { Rule } from './rules'
import { byRow } from './shortlist'
import type { Tuning } from './tuning'

type Failure = { error: unknown } | undefined

/** A population's observers: one for each of its `views`, and then those that the game added. */
export class Observers implements Surroundings {
  /** Replaced on change, so that a loop over it is safe. */
  all: readonly ObserverState[] = []
  readonly attended: Map<Reference, number>
  readonly unheld: Set<Member>
  readonly unattended = new Listeners<Reference>()
  readonly added = new Listeners<ObserverState>()
  private ofViews = 0
  private readonly names = new Set<string>()

  constructor(
    private readonly views: readonly View[],
    readonly when: Rule | undefined,
    readonly tuning: Tuning,
    readonly clock: { readonly now: number },
    private readonly roots: Roots,
    private readonly members: Members,
    /** Keeps what a listener threw until the change is complete. */
    private readonly defer: (failure: Failure) => void,
  ) {
    this.attended = members.attended
    this.unheld = members.unheld
    this.followViews()
  }

  /** The game may have changed the array. */
  followViews(): readonly ObserverState[] {
    const { views } = this
    while (this.ofViews > views.length) this.discard(this.all[--this.ofViews])
    for (; this.ofViews < views.length; this.ofViews++)
      this.insert(`view ${this.ofViews}`, { view: views[this.ofViews] }, this.ofViews)
    for (let i = 0; i < views.length; i++) this.all[i].source = views[i]
    return this.all
  }

  add(options: ObserverOptions): ObserverState {
    let number = 0
    while (options.name === undefined && this.names.has(`observer ${number}`)) number++
    return this.insert(options.name ?? `observer ${number}`, options, this.all.length)
  }

  remove(observer: ObserverState): void {
    const place = this.all.indexOf(observer)
    if (place >= this.ofViews) this.discard(observer)
    else if (place >= 0) throw new FarfieldError(`To end the observer of ${observer.name}, take its view out of views.`)
  }

  readonly checkLeaf = (reference: Reference): void => {
    if (this.roots.originOf(reference).part === GROUP)
      throw new FarfieldError('An observer remembers leaves, not collectives.')
    // An ambient slot must be up to date before anything holds it.
    this.members.find(reference)
  }

  readonly onUnattended = (reference: Reference): void => this.unattended.tellOrThrow(reference)

  /** A leaf's entity is going. */
  tellExit(member: Member, reason: ExitReason): void {
    if (member.holds.length === 0) return
    const holds = holdsOn(member).toSorted((a, b) => this.all.indexOf(a.observer) - this.all.indexOf(b.observer))
    for (const hold of holds) hold.observer.drop(hold)
    for (const hold of holds) this.tellRelease(hold, reason)
  }

  tellRelease(hold: Hold, reason: ExitReason | 'released'): void {
    if (!hold.isTold) return
    hold.isTold = false
    this.defer(hold.observer.exited.tell(hold.member.reference, reason))
  }

  /** Empties an observer, with no events. */
  clear(observer: ObserverState): void {
    for (const hold of [...observer.holds]) observer.drop(hold)
    for (const [reference, note] of observer.notes) observer.expire(reference, note, true)
    Object.assign(observer, { waiting: [], leaving: [], isFull: false, chosenAt: LONG_AGO })
  }

  private insert(name: string, options: ObserverOptions, place: number): ObserverState {
    if (this.names.has(name)) throw new FarfieldError(`There is already an observer named "${name}".`)
    const observer = new ObserverState(name, options, this)
    this.names.add(name)
    this.all = [...this.all.slice(0, place), observer, ...this.all.slice(place)]
    this.added.tellOrThrow(observer)
    return observer
  }

  private discard(observer: ObserverState): void {
    const holds = observer.holds.toSorted(byRow)
    this.all = this.all.filter((other) => other !== observer)
    this.names.delete(observer.name)
    this.clear(observer)
    let failure: Failure
    for (const { member, isTold } of holds) {
      const thrown = isTold ? observer.exited.tell(member.reference, 'released') : undefined
      failure ??= thrown
    }
    this.defer(failure)
  }
}
