// Descends to whatever a walker rates highly enough, the highest first. So a walk costs what is near it.
import type { Roots } from '../address/roots'
import { type Collective, isCollective, type Kind } from '../definitions/collective'
import { lengthOf } from '../definitions/pose'
import type { Groups } from '../membership/groups'
import type { Guests } from '../membership/guests'
import type { Members } from '../membership/members'
import { CHANGED, type GroupNode, type Roster } from '../membership/things'
import type { Bounds } from './bounds'
import { type BoundsTree, type Branch, STRIDE } from './bounds-tree'
import { PLACE } from './course'
import type { Contents, Places, Source } from './places'
import { type Poses, SPOT } from './poses'
import type { Walker } from './walker'

const contains = (outer: Kind, inner: Collective): boolean =>
  outer === inner || (isCollective(outer) && contains(outer.member, inner))

/** What a tree's ids are: references from a source, or the slots of a collective. */
type Owner = Source | GroupNode

export class Space {
  constructor(
    private readonly roots: Roots,
    private readonly groups: Groups,
    private readonly members: Members,
    private readonly guests: Guests,
    private readonly poses: Poses,
    private readonly bounds: Bounds,
    private readonly places: Places,
  ) {}

  walk(walker: Walker): void {
    const { sources } = this.places
    walker.depth = 0
    for (let i = 0; i < sources.length; i++) {
      const { kind, tree, contents } = sources[i]
      if (!walker.stopsAt || contains(kind, walker.stopsAt)) this.walkTree(walker, tree, sources[i], contents)
    }
  }

  /** Rates the walker's sphere for the likeliest kind of leaf that may be in it. */
  private rate(walker: Walker, { kinds, slack }: Contents): boolean {
    walker.radius += slack
    walker.rate(kinds[0])
    for (let i = 1; i < kinds.length; i++) {
      const best = walker.priority
      walker.rate(kinds[i])
      walker.priority = Math.max(walker.priority, best)
    }
    return walker.priority > walker.cutoff
  }

  private rateGroup(walker: Walker, group: GroupNode, contents: Contents): boolean {
    this.bounds.writeChecked(group, walker.time, walker)
    return this.rate(walker, contents)
  }

  /** Notes an id that has just been rated, keeping those from `base` on in falling order. */
  private push(walker: Walker, base: number, id: number): void {
    const { stack, priority } = walker
    let at = walker.depth
    for (; at > base && stack[at - 1] < priority; at -= 2) {
      stack[at] = stack[at - 2]
      stack[at + 1] = stack[at - 1]
    }
    stack[at] = id
    stack[at + 1] = priority
    walker.depth += 2
  }

  private descend(walker: Walker, group: GroupNode, contents: Contents): void {
    group.isUsed = true
    if (group.isWiped && this.guests.hostsIn(group.root.key).size === 0) return
    if (!walker.enter(group) || group.kind === walker.stopsAt) return
    const { arrangement } = group.kind
    if (group.holdsLeaves) this.walkLeaves(walker, group, contents)
    else if (arrangement)
      this.walkBlock(
        walker,
        group,
        contents,
        0,
        arrangement.columns - 1,
        0,
        Math.ceil(group.slots / arrangement.columns) - 1,
      )
    else {
      const tree = this.bounds.indexOf(group, walker.time)
      if (tree) this.walkTree(walker, tree, group, contents)
      else this.walkChildren(walker, group, contents)
    }
  }

  private walkChildren(walker: Walker, group: GroupNode, contents: Contents): void {
    const { stack, depth: base } = walker
    const spheres = this.bounds.spheresOf(group, walker.time)
    for (let at = 0; at < spheres.length - 2; at += 4) {
      walker.x = spheres[at]
      walker.y = spheres[at + 1]
      walker.z = spheres[at + 2]
      walker.radius = spheres[at + 3]
      if (spheres[at + 3] >= 0 && this.rate(walker, contents)) this.push(walker, base, at >> 2)
    }
    for (let at = base; at < walker.depth && stack[at + 1] > walker.cutoff; at += 2)
      this.descend(walker, this.groups.childOf(group, stack[at]), contents)
    walker.depth = base
  }

  private tryChild(walker: Walker, group: GroupNode, slot: number, contents: Contents): void {
    const child = this.groups.childOf(group, slot)
    if (!child.course && this.rateGroup(walker, child, contents)) this.descend(walker, child, contents)
  }

  private rateBlock(
    walker: Walker,
    group: GroupNode,
    contents: Contents,
    left: number,
    right: number,
    top: number,
    bottom: number,
  ): number {
    const { origin, kind } = group
    const arrangement = kind.arrangement as NonNullable<Collective['arrangement']>
    if (top * arrangement.columns + left >= group.slots) return 0
    arrangement.bound(left, right, top, bottom, walker)
    walker.x += origin.x
    walker.y += origin.y
    walker.z += origin.z
    walker.radius += arrangement.reach
    return this.rate(walker, contents) && ((left === right && top === bottom) || walker.opens()) ? walker.priority : 0
  }

  /** Halves a block of an arrangement until it is one member. Nothing is made for the halves. */
  private walkBlock(
    walker: Walker,
    group: GroupNode,
    contents: Contents,
    left: number,
    right: number,
    top: number,
    bottom: number,
  ): void {
    if (left === right && top === bottom) {
      this.tryChild(walker, group, top * (group.kind.arrangement?.columns as number) + left, contents)
      return
    }
    const isWide = right - left >= bottom - top
    const firstRight = isWide ? Math.floor((left + right) / 2) : right
    const firstBottom = isWide ? bottom : Math.floor((top + bottom) / 2)
    const secondLeft = isWide ? firstRight + 1 : left
    const secondTop = isWide ? top : firstBottom + 1
    const first = this.rateBlock(walker, group, contents, left, firstRight, top, firstBottom)
    const second = this.rateBlock(walker, group, contents, secondLeft, right, secondTop, bottom)
    if (second > first) this.walkBlock(walker, group, contents, secondLeft, right, secondTop, bottom)
    if (first > walker.cutoff) this.walkBlock(walker, group, contents, left, firstRight, top, firstBottom)
    if (second <= first && second > walker.cutoff)
      this.walkBlock(walker, group, contents, secondLeft, right, secondTop, bottom)
  }

  private walkTree(walker: Walker, tree: BoundsTree, owner: Owner, contents: Contents): void {
    const root = tree.prepare(walker.time)
    if (!root || !(this.rateBranch(walker, tree, root, owner, contents) > 0)) return
    if ('holdsLeaves' in owner && owner.holdsLeaves && walker.takesAll())
      this.offerNatives(walker, owner, owner.roster as Roster, null)
    else this.walkBranch(walker, tree, root, owner, contents)
  }

  private rateBranch(walker: Walker, tree: BoundsTree, branch: Branch, owner: Owner, contents: Contents): number {
    tree.bound(branch, walker.time, walker)
    if ('holdsLeaves' in owner && owner.holdsLeaves) {
      const { x, y, z } = walker
      const basis = this.poses.frameOf(owner, walker.time)
      walker.x = owner.pose.x + (basis[0] * x + basis[3] * y + basis[6] * z)
      walker.y = owner.pose.y + (basis[1] * x + basis[4] * y + basis[7] * z)
      walker.z = owner.pose.z + (basis[2] * x + basis[5] * y + basis[8] * z)
    }
    return this.rate(walker, contents) && (branch.entries?.length === STRIDE || walker.opens()) ? walker.priority : 0
  }

  private walkBranch(walker: Walker, tree: BoundsTree, branch: Branch, owner: Owner, contents: Contents): void {
    const { low, high } = branch
    if (!low || !high) {
      tree.freshen(branch, walker.time)
      if ('holdsLeaves' in owner && owner.holdsLeaves)
        this.offerNatives(walker, owner, owner.roster as Roster, branch.entries)
      else this.walkBucket(walker, tree, branch, owner, contents)
      return
    }
    const first = this.rateBranch(walker, tree, low, owner, contents)
    const second = this.rateBranch(walker, tree, high, owner, contents)
    if (second > first) this.walkBranch(walker, tree, high, owner, contents)
    if (first > walker.cutoff) this.walkBranch(walker, tree, low, owner, contents)
    if (second <= first && second > walker.cutoff) this.walkBranch(walker, tree, high, owner, contents)
  }

  private walkBucket(walker: Walker, tree: BoundsTree, bucket: Branch, owner: Owner, contents: Contents): void {
    const { stack, depth: base } = walker
    const entries = bucket.entries as number[]
    const growth = tree.growthOf(bucket, walker.time)
    for (let at = 0; at < entries.length; at += STRIDE) {
      walker.x = entries[at + 1]
      walker.y = entries[at + 2]
      walker.z = entries[at + 3]
      walker.radius = entries[at + 4] + growth + 1e-7
      if (this.rate(walker, contents)) this.push(walker, base, entries[at])
    }
    for (let at = base; at < walker.depth && stack[at + 1] > walker.cutoff; at += 2) {
      if ('holdsLeaves' in owner) this.tryChild(walker, owner, stack[at], contents)
      else this.tryReference(walker, owner, stack[at])
    }
    walker.depth = base
  }

  private tryReference(walker: Walker, { kind, contents, isOfRoots }: Source, reference: number): void {
    if (!isCollective(kind)) {
      const member = this.members.find(reference)
      if (member) walker.member(member)
      return
    }
    const group = isOfRoots ? this.groups.topAt(reference) : this.groups.at(this.roots.decode(reference))
    if (!group || isOfRoots !== (group.course === null) || !(group.root.isResident || group.root.isCreated)) return
    if (this.rateGroup(walker, group, contents)) this.descend(walker, group, contents)
  }

  private walkLeaves(walker: Walker, group: GroupNode, contents: Contents): void {
    const { time } = walker
    if (group.size > 0 && !group.isWiped && walker.wantsNatives(group)) {
      const roster = this.members.wholeRosterOf(group)
      if (!group.kind.leaf.path && !Number.isNaN(group.pose.radius))
        this.bounds.check(group, group.pose, this.bounds.reachOf(group), null, time)
      const tree = this.bounds.indexOf(group, time)
      if (tree) this.walkTree(walker, tree, group, contents)
      else this.offerNatives(walker, group, roster, null)
    }
    walker.afterNatives()
    const guests = this.guests.of(group.reference)
    if (guests.size === 0) return
    for (const reference of guests) {
      const member = this.members.find(reference)
      if (member?.course?.[0] === PLACE) walker.member(member)
    }
  }

  /** Those of one bucket, or all of them. */
  private offerNatives(walker: Walker, group: GroupNode, roster: Roster, entries: readonly number[] | null): void {
    const total = entries ? entries.length / STRIDE : group.size
    if (walker.slots.length < total) {
      walker.slots = new Int32Array(total)
      walker.points = new Float64Array(3 * total)
    }
    const { slots, points, time } = walker
    const { marks } = roster
    const basis = this.poses.frameOf(group, time)
    const { x: centreX, y: centreY, z: centreZ } = group.pose
    const hasPaths = group.kind.leaf.path !== undefined
    let count = 0
    for (let i = 0; i < total; i++) {
      const slot = entries ? entries[i * STRIDE] | 0 : i
      if (marks[slot] > CHANGED) continue
      const numbers = hasPaths ? this.poses.spotOf(group, roster, slot, time) : roster.offsets
      const at = hasPaths ? SPOT * slot + 1 : 3 * slot
      const x = numbers[at]
      const y = numbers[at + 1]
      const z = numbers[at + 2]
      if (Number.isNaN(x)) continue
      points[3 * count] = centreX + (basis[0] * x + basis[3] * y + basis[6] * z)
      points[3 * count + 1] = centreY + (basis[1] * x + basis[4] * y + basis[7] * z)
      points[3 * count + 2] = centreZ + (basis[2] * x + basis[5] * y + basis[8] * z)
      slots[count++] = slot
    }
    if (hasPaths) this.checkPaths(group, points, count, time)
    if (count > 0) walker.natives(group, roster, count)
  }

  /** Only the farthest needs checking, against its collective's own radius or the reach of that one's spot. */
  private checkPaths(group: GroupNode, points: Float64Array, count: number, time: number): void {
    const isDeclared = !Number.isNaN(group.pose.radius)
    if (!isDeclared && !group.above?.kind.arrangement) return
    const centre = isDeclared ? group.pose : group.spot
    let most = 0
    for (let at = 0; at < 3 * count; at += 3)
      most = Math.max(most, lengthOf(points[at] - centre.x, points[at + 1] - centre.y, points[at + 2] - centre.z))
    this.bounds.check(isDeclared ? group : (group.above as GroupNode), centre, most, group, time)
  }
}
