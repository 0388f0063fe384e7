// The spheres that hold collectives: declared by `advance`, given by an arrangement, or derived from their members.

import { FarfieldError, type Point } from '@farfield/base'
import { ScratchSphere } from '@farfield/base/internal'
import { nameOf } from '../address/root'
import { gapOf, lengthOf, type Sphere } from '../definitions/pose'
import type { Problems } from '../definitions/problems'
import type { Generation } from '../membership/generation'
import type { Groups } from '../membership/groups'
import type { Members } from '../membership/members'
import type { Born, GroupNode, Roster } from '../membership/things'
import { BoundsTree, type Movers } from './bounds-tree'
import { type Poses, SPOT } from './poses'

/** Past these, a collective's members are indexed and not all looked at. */
const MANY_LEAVES = 128
const MANY_COLLECTIVES = 24

/** A sphere and its time. */
export const MEASURED = 5

export const exceeds = (needed: number, limit: number): boolean => needed > limit * (1 + 1e-9) + 1e-6

export class Bounds {
  private readonly sphere = new ScratchSphere()
  private readonly checked = new ScratchSphere()
  private readonly farthest = { squared: 0.5 }

  constructor(
    private readonly groups: Groups,
    private readonly generation: Generation,
    private readonly members: Members,
    private readonly poses: Poses,
    private readonly problems: Problems,
  ) {}

  /** Writes a sphere that holds the places of all who were born in it. */
  write(group: GroupNode, time: number, out: Sphere): void {
    const pose = this.poses.of(group, time)
    const { arrangement } = group.kind
    if (arrangement) {
      arrangement.bound(0, arrangement.columns - 1, 0, Math.ceil(group.slots / arrangement.columns) - 1, out)
      out.x += pose.x
      out.y += pose.y
      out.z += pose.z
      out.radius += arrangement.reach
      return
    }
    if (Number.isNaN(pose.radius)) this.derive(group, time, out)
    else out.radius = pose.radius
    if (Number.isNaN(pose.radius) && !group.holdsLeaves) return
    out.x = pose.x
    out.y = pose.y
    out.z = pose.z
  }

  /** For a collective of leaves, only the radius counts, and it is about the collective's pose. */
  private derive(group: GroupNode, time: number, out: Sphere): void {
    const { refill, topSpeed, name, leaf } = group.kind
    if (refill && topSpeed < Number.POSITIVE_INFINITY) {
      const problem = `A ${name} refills and has a topSpeed, so its advance must give a radius.`
      this.problems.reportOnce(problem, '', new FarfieldError(problem))
    }
    if (refill) out.radius = this.ambientRosterOf(group, time).reach
    else if (group.holdsLeaves && !leaf.path) out.radius = this.reachOf(group)
    else {
      const tree = this.indexOf(group, time, true) as BoundsTree
      tree.bound(tree.prepare(time) as NonNullable<BoundsTree['root']>, time, out)
      if (group.holdsLeaves) out.radius += lengthOf(out.x, out.y, out.z)
    }
  }

  /** Those of a few member collectives, as they were last measured. */
  spheresOf(group: GroupNode): Float64Array {
    group.spheres ??= new Float64Array(MEASURED * group.slots + 1).fill(Number.NaN)
    const { spheres } = group
    const { now } = this.groups
    // Who is in ambient slots goes by the present, whatever time is asked about.
    if (
      group.root.refill &&
      group.kind.member.topSpeed === Number.POSITIVE_INFINITY &&
      spheres[spheres.length - 1] !== now
    )
      spheres.fill(Number.NaN)[spheres.length - 1] = now
    return spheres
  }

  /** Brings one of those up to `time`. The radius of one that has a course of its own is negative. */
  measure(group: GroupNode, spheres: Float64Array, slot: number, time: number): void {
    const { groups, sphere } = this
    const at = MEASURED * slot
    const child = groups.childOf(group, slot)
    this.writeChecked(child, time, sphere)
    spheres[at] = sphere.x
    spheres[at + 1] = sphere.y
    spheres[at + 2] = sphere.z
    spheres[at + 3] = child.course ? -1 : sphere.radius
    spheres[at + 4] = time
  }

  /** As `write`, and it reports a parent that doesn't hold that sphere. */
  writeChecked(group: GroupNode, time: number, out: Sphere): void {
    this.write(group, time, out)
    const { above } = group
    const hasLimit = above !== null && (above.kind.arrangement || !Number.isNaN(this.poses.of(above, time).radius))
    if (hasLimit && !group.course && this.isExact(group, time)) this.check(above, out, group, time)
  }

  /** Whether `write` gives the same sphere whatever is cached, so that logic may go by it. */
  isExact(group: GroupNode, time: number): boolean {
    if (!Number.isNaN(this.poses.of(group, time).radius)) return true
    const { arrangement, refill, leaf } = group.kind
    return arrangement !== undefined || refill !== undefined || (group.holdsLeaves && !leaf.path)
  }

  /** For a collective of leaves: its pose, with `exactRadiusOf`. */
  writeExact(group: GroupNode, time: number, out: Sphere): void {
    this.write(group, time, out)
    if (!this.isExact(group, time)) out.radius = this.exactRadiusOf(group, time)
  }

  /** The radius about its pose that holds all who were born in it, however long that takes to find. */
  exactRadiusOf(group: GroupNode, time: number): number {
    const centre = { ...this.poses.of(group, time) }
    if (this.isExact(group, time)) {
      const sphere = { ...centre }
      this.write(group, time, sphere)
      return gapOf(sphere, centre) + sphere.radius
    }
    let radius = 0
    const roster = group.holdsLeaves ? this.members.wholeRosterOf(group) : null
    for (let slot = 0; slot < group.slots; slot++) {
      const spots = roster && this.poses.spotOf(group, roster, slot, time)
      const child = roster ? null : this.groups.peekChild(group, slot)
      const needed = spots
        ? lengthOf(spots[SPOT * slot + 1], spots[SPOT * slot + 2], spots[SPOT * slot + 3])
        : gapOf(this.poses.of(child as GroupNode, time), centre) + this.exactRadiusOf(child as GroupNode, time)
      if (needed > radius) radius = needed
    }
    return radius
  }

  /** The longest of its leaves' offsets. */
  reachOf(group: GroupNode): number {
    const roster = this.members.wholeRosterOf(group)
    if (!Number.isNaN(roster.reach)) return roster.reach
    const { offsets } = roster
    let most = 0
    for (let at = 0; at < offsets.length; at += 3) {
      const squared = offsets[at] * offsets[at] + offsets[at + 1] * offsets[at + 1] + offsets[at + 2] * offsets[at + 2]
      if (squared > most) most = squared
    }
    roster.reach = Math.sqrt(most)
    return roster.reach
  }

  /**
   * It holds those who are about to come too, so that nobody comes into view from a collective that is out of it. It is
   * measured once for each spell of a second or less, and widened by as far as a leaf can go in that.
   */
  private ambientRosterOf(group: GroupNode, time: number): Roster {
    const { leaf, refill } = group.kind
    const roster = this.members.wholeRosterOf(group)
    const spell = Math.min((refill as NonNullable<typeof refill>).every, 1)
    // Each collective's spells start at a time of its own, so that they aren't all measured in one step.
    const phase = (group.draw.seed & 63) / 64
    const present = (Math.floor(this.groups.now / spell + phase) - phase + 0.5) * spell
    const asked = (Math.floor(time / spell + phase) - phase + 0.5) * spell
    const middle = !leaf.path ? 0 : leaf.topSpeed < Number.POSITIVE_INFINITY ? asked : +time
    if (roster.reach >= 0 && roster.reachTime === middle && roster.reachPresent === present) return roster
    this.measureAmbient(group, roster, middle, present, spell)
    return roster
  }

  private measureAmbient(group: GroupNode, roster: Roster, middle: number, present: number, spell: number): void {
    const { groups, generation, farthest } = this
    const { topSpeed } = group.kind.leaf
    const start = Math.max(present - spell / 2, 0)
    const end = present + spell / 2
    farthest.squared = 0
    for (let slot = 0; slot < group.size; slot++) {
      this.include(group, slot, roster.born[slot] as Born, middle)
      const last = groups.epochDue(group, slot, end) + 1
      for (let epoch = groups.epochDue(group, slot, start); epoch <= last; epoch++)
        if (epoch !== roster.epochs?.[slot])
          this.include(group, slot, generation.comerTo(group, roster, slot, epoch), middle)
    }
    roster.reach = Math.sqrt(farthest.squared) + (topSpeed < Number.POSITIVE_INFINITY ? (topSpeed * spell) / 2 : 0)
    roster.reachTime = middle
    roster.reachPresent = present
  }

  private include(group: GroupNode, slot: number, born: Born, time: number): void {
    const { x, y, z } = group.kind.leaf.path ? this.poses.walk(group, group.first + slot, born, time) : born.offset
    const squared = x * x + y * y + z * z
    if (squared > this.farthest.squared) this.farthest.squared = squared
  }

  /** Its members by where they are: leaves in its own frame, and collectives in the world's. Null if they are few. */
  indexOf(group: GroupNode, time: number, isNeeded = false): BoundsTree | null {
    const { slots, holdsLeaves } = group
    const isWide = holdsLeaves ? slots > MANY_LEAVES && !group.root.hasEpochs : slots > MANY_COLLECTIVES
    if (!group.inner && (isWide || isNeeded)) group.inner = BoundsTree.of(this.moversOf(group), slots, time)
    return group.inner as BoundsTree | null
  }

  /** As `check`, for the sphere of a radius about a point. */
  checkAround(group: GroupNode, { x, y, z }: Point, radius: number, child: GroupNode | null, time: number): void {
    const { checked } = this
    checked.x = x
    checked.y = y
    checked.z = z
    checked.radius = radius
    this.check(group, checked, child, time)
  }

  /** Reports a collective whose bounds don't hold a member's sphere, since no search would find that member. */
  check(group: GroupNode, member: Sphere, child: GroupNode | null, time: number): void {
    const { kind, pose } = group
    const placed = kind.arrangement ? child : null
    const limit = kind.arrangement ? kind.arrangement.reach : this.poses.of(group, time).radius
    const centre = placed?.spot ?? pose
    const x = member.x - centre.x
    const y = member.y - centre.y
    const z = member.z - centre.z
    const needed = Math.sqrt(x * x + y * y + z * z) + member.radius
    if (needed > limit && exceeds(needed, limit)) this.reportExcess(group, placed, needed, limit, time)
  }

  private reportExcess(group: GroupNode, placed: GroupNode | null, needed: number, limit: number, time: number): void {
    const { kind } = group
    const name = nameOf(group)
    const excess =
      placed &&
      Math.max(gapOf(this.poses.of(placed, time), placed.spot) + this.exactRadiusOf(placed, time), needed) - limit
    const problem = placed
      ? `At ${time} s, ${nameOf(placed)} goes ${excess} m past the reach of its spot. Give ${kind.name} a reach that is larger by at least that.`
      : `At ${time} s, ${name} has a radius of ${limit}, but needs ${needed} to hold each ${kind.member.name}. Widen it in advance, or leave the radius out.`
    this.problems.reportOnce(`${name} bounds`, '', new FarfieldError(problem))
  }

  private moversOf(group: GroupNode): Movers {
    const { groups, members, poses } = this
    const { member, leaf } = group.kind
    const { topSpeed } = member
    if (!group.holdsLeaves) {
      // Members that stand still are asked once, so they needn't be kept.
      const childOf = (slot: number) => (topSpeed === 0 ? groups.peekChild(group, slot) : groups.childOf(group, slot))
      return {
        topSpeed,
        bound: (slot, time, out) => this.writeChecked(childOf(slot), time, out),
      }
    }
    return {
      topSpeed,
      bound(slot, time, out) {
        const roster = group.roster?.missing === 0 ? group.roster : (members.wholeRosterOf(group) as Roster)
        const numbers = leaf.path ? poses.spotOf(group, roster, slot, time) : roster.offsets
        const at = leaf.path ? SPOT * slot + 1 : 3 * slot
        out.x = numbers[at]
        out.y = numbers[at + 1]
        out.z = numbers[at + 2]
        out.radius = 0
      },
    }
  }
}
