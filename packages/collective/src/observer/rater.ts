// How much an observer wants a leaf. The planner, the count of denials and `explain` all ask this one thing.

import { BOXED } from '@farfield/base/internal'
import type { Roots } from '../address/roots'
import { LEAF } from '../address/spans'
import type { Leaf } from '../definitions/leaf'
import type { Groups } from '../membership/groups'
import type { Members } from '../membership/members'
import { CHANGED, type GroupNode, type Member, type Roster } from '../membership/things'
import type { Bounds } from '../motion/bounds'
import { createLocated, isFree } from '../motion/course'
import { along } from '../motion/frame'
import type { Legal } from '../motion/legal'
import type { Placement } from '../motion/placement'
import { type Poses, SPOT } from '../motion/poses'
import type { Walk } from '../motion/walker'
import { Probe } from './eye'
import type { Lookouts } from './lookouts'
import type { ObserverState } from './observer'

const isSeated = ({ roster }: GroupNode, slot: number): boolean =>
  roster?.missing === 0 && roster.marks[slot] <= CHANGED

/** Of the three numbers at a place in an array. The collective's frame must be up to date. */
function placeIn({ pose, frame }: GroupNode, offsets: Float64Array, at: number, out: Probe): void {
  const basis = frame as Float64Array
  const x = offsets[at]
  const y = offsets[at + 1]
  const z = offsets[at + 2]
  out.x = pose.x + along(basis, 0, x, y, z)
  out.y = pose.y + along(basis, 1, x, y, z)
  out.z = pose.z + along(basis, 2, x, y, z)
}

export class Rater {
  readonly probe = new Probe()
  observer!: ObserverState
  /** Counts the observers that have been begun. Working notes on leaves and collectives hold for one turn. */
  turn = 0
  private resumed: ObserverState | null = null
  private resumedTurn = -1
  private resumedPlan = -1
  private time = BOXED
  private readonly located = createLocated()

  constructor(
    private readonly roots: Roots,
    private readonly groups: Groups,
    private readonly members: Members,
    private readonly poses: Poses,
    private readonly bounds: Bounds,
    private readonly placement: Placement,
  ) {}

  begin(observer: ObserverState, time: number): void {
    const turn = ++this.turn
    const { holds, homes, slots, wanted } = observer
    this.observer = observer
    this.time = observer.now = time
    for (let i = 0; i < holds.length; i++) {
      const home = homes[i]
      if (home && !isSeated(home, slots[i])) homes[i] = null
      else if (home) {
        if (wanted[i]) home.wantedIn = turn
        continue
      }
      const { member } = holds[i]
      // So that it makes no difference who asked first.
      if (member.entity === 0) this.members.refresh(member)
      if (wanted[i] && member.home && member.isInFormation && !member.isGone) member.home.wantedIn = turn
    }
  }

  /** As `begin`, unless it was begun for this observer since that plan, which spares going through its holds. */
  resume(observer: ObserverState, time: number, plan: number): void {
    if (this.resumed !== observer || this.resumedTurn !== this.turn || this.resumedPlan !== plan)
      this.begin(observer, time)
    this.observer = this.resumed = observer
    this.time = observer.now = time
    this.resumedTurn = this.turn
    this.resumedPlan = plan
  }

  /** Sets a walker's priority to the most that a leaf in its sphere could score, or to 0 if none could be wanted. */
  rateSphere(walk: Walk, kind: Leaf, isInWanted: boolean): void {
    const { probe, observer } = this
    this.point(walk, kind)
    // A collective that is wanted stays so down to the exit threshold.
    probe.isHeld = observer.isCollective
    observer.judge(probe)
    observer.eye.favourCentre(probe)
    // Ties must be opened, since their addresses settle them.
    walk.priority = probe.isWanted || isInWanted ? probe.score * (1 + 1e-12) : 0
  }

  /** Whether the observer wants a collective's leaves all together, or null if it judges them one by one. */
  verdictOn(group: GroupNode): boolean | null {
    const { probe, observer, turn, time } = this
    if (group.judgedIn === turn) return group.isWanted
    if (!observer.isCollective || !this.bounds.isExact(group, time)) return null
    this.bounds.write(group, time, probe)
    if (this.poses.legal) probe.radius += this.poses.legal.reachOf(group.kind.leaf)
    this.aim(group.kind.leaf)
    probe.isHeld = group.wantedIn === turn
    observer.judge(probe)
    group.judgedIn = turn
    group.isWanted = probe.isWanted
    return group.isWanted
  }

  /** The so-manyth of the leaves that a walker was offered. The observer neither holds nor remembers it. */
  rateNative(walk: Walk, i: number, group: GroupNode, roster: Roster, verdict: boolean | null): void {
    const { probe, observer } = this
    const { points, slots } = walk
    this.pointAt(points, 3 * i, group.kind.leaf)
    if (observer.needsReferences)
      probe.reference = this.roots.referenceTo(group.root, group.first + slots[i], roster.epochs?.[slots[i]] ?? 0, LEAF)
    this.judge(verdict)
  }

  /** As `rateMember`, for a held leaf that is settled in its slot. */
  rateSettled(group: GroupNode, slot: number): void {
    const { probe, observer, poses, time, turn } = this
    const { kind } = group
    const roster = group.roster as Roster
    const verdict = this.verdictOn(group)
    poses.frameOf(group, time)
    if (kind.leaf.path) placeIn(group, poses.spotOf(group, roster, slot, time), SPOT * slot + 1, probe)
    else placeIn(group, roster.offsets, 3 * slot, probe)
    if (poses.legal) this.makeLegal(poses.legal, group, slot)
    probe.radius = 0
    this.aim(kind.leaf)
    if (observer.needsReferences) probe.reference = (roster.members[slot] as Member).reference
    roster.ratedIn[slot] = turn
    probe.isHeld = true
    this.judge(verdict)
  }

  private makeLegal(legal: Legal, group: GroupNode, slot: number): void {
    const { probe, located } = this
    located[0] = probe.x
    located[1] = probe.y
    located[2] = probe.z
    legal.moveNative(group, slot, located, 0)
    probe.x = located[0]
    probe.y = located[1]
    probe.z = located[2]
  }

  /** Returns false if it has been rated in this turn already. */
  claim(member: Member): boolean {
    const { turn } = this
    const { home } = member
    if (member.ratedIn === turn) return false
    member.ratedIn = turn
    if (home && member.isInFormation && !member.isGone)
      this.groups.rosterOf(home).ratedIn[member.index - home.first] = turn
    return true
  }

  private judge(verdict: boolean | null): void {
    const { probe, observer } = this
    observer.judge(probe)
    observer.eye.favourCentre(probe)
    probe.isWanted = (verdict ?? probe.isWanted) && !Number.isNaN(probe.score)
  }

  rateMember(member: Member, isHeld: boolean): void {
    const { probe, observer } = this
    const verdict = observer.isCollective && member.isInFormation ? this.verdictOn(member.home as GroupNode) : null
    this.aimAt(member)
    probe.isHeld = isHeld
    if (observer.notes.size > 0 || observer.recall > 0)
      probe.note = observer.notes.get(member.reference) ?? (isHeld ? UNSEEN : null)
    this.judge(verdict)
  }

  /** Whether an observer's view shows a leaf at more than so many pixels across. */
  shows(observer: ObserverState, member: Member, time: number, pixels: number, isHeld: boolean): boolean {
    const { probe } = this
    this.time = time
    this.observer = observer
    this.aimAt(member)
    probe.isHeld = isHeld
    observer.eye.measure(probe)
    return observer.eye.isOpen && probe.isInView && probe.pixels > pixels
  }

  /** Whether any of them shows a leaf that is held. */
  isShownTo(lookouts: Lookouts<ObserverState>, anyone: ObserverState, member: Member, time: number): boolean {
    const { radius, stray } = member.kind
    // This leaves the leaf's place in the probe.
    if (this.shows(anyone, member, time, 0, true)) return true
    return lookouts.some(this.probe, radius + stray, this.showsProbe)
  }

  private readonly showsProbe = ({ eye }: ObserverState): boolean => {
    const { probe } = this
    eye.aim(probe)
    eye.measure(probe)
    return eye.isOpen && probe.isInView && probe.pixels > 0
  }

  private pointAt(numbers: Float64Array, at: number, kind: Leaf): void {
    const { probe } = this
    probe.x = numbers[at]
    probe.y = numbers[at + 1]
    probe.z = numbers[at + 2]
    probe.radius = 0
    this.aim(kind)
  }

  point({ x, y, z, radius }: Walk, kind: Leaf): void {
    const { probe } = this
    probe.x = x
    probe.y = y
    probe.z = z
    probe.radius = radius
    this.aim(kind)
  }

  /** For a probe that has its sphere. */
  private aim(kind: Leaf): void {
    const { probe } = this
    probe.kind = kind
    probe.reference = -1
    probe.note = null
    probe.isHeld = probe.isInSight = false
    this.observer.eye.aim(probe)
  }

  /** A leaf counts as at its place, so that straying can't make it flicker. */
  private aimAt(member: Member): void {
    const { located, time } = this
    const { home, kind } = member
    if (home && member.isInFormation && !kind.path && !this.poses.legal) {
      const basis = this.poses.frameOf(home, time)
      const { x, y, z } = member.born.offset
      located[0] = home.pose.x + along(basis, 0, x, y, z)
      located[1] = home.pose.y + along(basis, 1, x, y, z)
      located[2] = home.pose.z + along(basis, 2, x, y, z)
    } else if (isFree(member.course)) this.placement.locate(member, time, located)
    else this.poses.locate(member, time, 0, located)
    this.pointAt(located, 0, kind)
    this.probe.reference = member.reference
  }
}

/** For a leaf that is held, and so may be in sight, but has yet to be. */
const UNSEEN = { attention: 0, attendedAt: 0, seenAt: Number.NEGATIVE_INFINITY }
