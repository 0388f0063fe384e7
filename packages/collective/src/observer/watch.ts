import { Listeners } from '@farfield/base'
import { type Collective, isCollective, type Kind } from '../definitions/collective'
import type { Leaf } from '../definitions/leaf'
import { markUsed } from '../membership/groups'
import type { Members } from '../membership/members'
import { GroupNode, type Member, type Roster, type Thing } from '../membership/things'
import type { Bounds } from '../motion/bounds'
import type { Legal } from '../motion/legal'
import type { Space } from '../motion/space'
import { Walker } from '../motion/walker'
import type { ObserverState } from './observer'
import type { Rater } from './rater'
import type { Tuning } from './tuning'

export const refillsApart = ({ refill, leaf }: Collective): boolean => refill !== undefined && leaf.path !== undefined

/** Finds what the player could notice being refilled or forgotten. A leaf in its own formation goes with its collective. */
export class Watch extends Walker {
  /** Whatever is watched, or is or has a leaf that an observer holds. */
  inMind: Thing[] = []
  /** Told as a thing leaves that list. */
  readonly left = new Listeners<Thing>()
  private readonly fleeting = new Set<Leaf>()
  private plan = 0

  constructor(
    kinds: Iterable<Kind>,
    private readonly rater: Rater,
    private readonly members: Members,
    private readonly bounds: Bounds,
    private readonly space: Space,
    private readonly tuning: Tuning,
    private readonly legal: Legal | null,
  ) {
    super()
    for (const kind of kinds)
      if (isCollective(kind) ? kind.refill : kind.forget) this.fleeting.add(isCollective(kind) ? kind.leaf : kind)
  }

  /** Whether any kind is ever refilled or forgotten. */
  get hasFleeting(): boolean {
    return this.fleeting.size > 0
  }

  run(observers: readonly ObserverState[], now: number, plan: number): void {
    if (!this.hasFleeting) return
    this.walk.time = now
    this.plan = plan
    for (let o = 0; o < observers.length; o++) {
      const observer = observers[o]
      this.rater.observer = observer
      if (observer.eye.isOpen) this.space.walk(this.walk)
      for (let i = 0; i < observer.holds.length; i++) {
        const { member, isWanted } = observer.holds[i]
        if (isWanted && member.kind.forget)
          this.add(member.isInFormation ? (member.home as GroupNode) : member).heldIn = plan
      }
    }
    this.keepIf(this.isStillInMind)
  }

  private readonly isStillInMind = (thing: Thing): boolean => {
    thing.isWatched = thing.noticedIn === this.plan || this.walk.time < thing.watchedUntil
    return thing.isWatched || thing.heldIn === this.plan
  }

  /** Whether it is of a kind that may be refilled or forgotten. */
  follows(thing: Thing): boolean {
    return thing instanceof GroupNode
      ? thing.holdsLeaves && this.fleeting.has(thing.kind.leaf)
      : this.fleeting.has((thing as Member).kind)
  }

  add(thing: Thing): Thing {
    if (!thing.isInMind) this.inMind.push(thing)
    thing.isInMind = true
    return thing
  }

  /** The rest are let go, as if the player had just looked away. */
  keepIf(test: (thing: Thing) => boolean): void {
    const { inMind } = this
    let kept = 0
    for (let i = 0; i < inMind.length; i++) {
      const thing = inMind[i]
      if (test(thing)) inMind[kept++] = thing
      else {
        thing.isInMind = thing.isWatched = false
        thing.watchedUntil = Number.NEGATIVE_INFINITY
        this.left.tellOrThrow(thing)
      }
    }
    while (inMind.length > kept) inMind.pop()
  }

  markUsed(): void {
    for (const thing of this.inMind) if (thing instanceof GroupNode) markUsed(thing)
  }

  rate(kind: Leaf): void {
    this.walk.priority = this.fleeting.has(kind) && this.isNoticed(kind, true) ? 1 : 0
  }

  override enter(group: GroupNode): boolean {
    const { refill, leaf } = group.kind
    if (!group.holdsLeaves || group.size === 0 || group.noticedIn === this.plan || !(refill || leaf.forget)) return true
    this.bounds.writeExact(group, this.walk.time, this.walk)
    this.walk.radius += this.legal?.reachOf(leaf) ?? 0
    if (!this.isNoticed(leaf, group.isWatched)) return true
    // Whoever is in the slots at the first glimpse is who stays.
    if (refill) this.members.rosterOf(group)
    this.notice(group, refill ? (refill.unseenFor ?? 1) : 0)
    return true
  }

  /** Leaves that go their own ways are refilled one by one, so each is watched by itself too. */
  override wantsNatives({ kind, isWatched }: GroupNode): boolean {
    return isWatched && refillsApart(kind)
  }

  override natives(group: GroupNode, roster: Roster, count: number): void {
    const { slots, points } = this.walk
    for (let i = 0; i < count; i++) {
      const member = this.members.inSlot(group, roster, slots[i])
      this.pointAt(points, 3 * i)
      if (member && this.isNoticed(member.kind, member.isWatched))
        this.notice(member, group.kind.refill?.unseenFor ?? 1)
    }
  }

  /** Whether any of them could notice a leaf at a point. */
  couldNotice(observers: readonly ObserverState[], kind: Leaf, at: ArrayLike<number>): boolean {
    this.pointAt(at, 0)
    for (let i = 0; i < observers.length; i++) {
      this.rater.observer = observers[i]
      if (observers[i].eye.isOpen && this.isNoticed(kind, true)) return true
    }
    return false
  }

  override member(member: Member): void {
    const { rater, tuning } = this
    const { time } = this.walk
    if (member.kind.forget && rater.shows(rater.observer, member, time, tuning.notice, member.isWatched))
      this.notice(member, 0)
  }

  private pointAt(numbers: ArrayLike<number>, at: number): void {
    this.walk.x = numbers[at]
    this.walk.y = numbers[at + 1]
    this.walk.z = numbers[at + 2]
    this.walk.radius = 0
  }

  private notice(thing: Thing, seconds: number): void {
    this.add(thing).noticedIn = this.plan
    thing.watchedUntil = this.walk.time + seconds
    thing.isWatched = true
  }

  private isNoticed(kind: Leaf, wasWatched: boolean): boolean {
    const { probe, observer } = this.rater
    this.rater.point(this.walk, kind)
    probe.isHeld = wasWatched
    observer.eye.measure(probe)
    return probe.isInView && probe.pixels > this.tuning.notice
  }
}
