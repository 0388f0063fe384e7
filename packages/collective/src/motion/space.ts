// Descends to whatever a walker rates highly enough, the highest first. So a walk costs what is near it.
import { ScratchSphere } from '@farfield/base/internal'
import type { Roots } from '../address/roots'
import { type Collective, isCollective, isPool, type Kind } from '../definitions/collective'
import { lengthOf } from '../definitions/pose'
import type { Groups } from '../membership/groups'
import type { Guests } from '../membership/guests'
import type { Members } from '../membership/members'
import { CHANGED, type GroupNode, type Roster } from '../membership/things'
import { type Bounds, MEASURED } from './bounds'
import { type BoundsTree, type Branch, STRIDE } from './bounds-tree'
import { PLACE } from './course'
import { along } from './frame'
import { type Contents, extentOf, type Places, type Source } from './places'
import { type Poses, SPOT } from './poses'
import type { Walk } from './walker'

const contains = (outer: Kind, inner: Collective): boolean =>
  outer === inner || (isCollective(outer) && contains(outer.member, inner))

/** For a walk's centre that is in a collective's frame, which must be up to date. */
function takeToWorld({ pose, frame }: GroupNode, walk: Walk): void {
  const basis = frame as Float64Array
  const { x, y, z } = walk
  walk.x = pose.x + along(basis, 0, x, y, z)
  walk.y = pose.y + along(basis, 1, x, y, z)
  walk.z = pose.z + along(basis, 2, x, y, z)
}

/** What a tree's ids are: references from a source, or the slots of a collective. */
type Owner = Source | GroupNode

export class Space {
  private readonly needed = new ScratchSphere()

  constructor(
    private readonly roots: Roots,
    private readonly groups: Groups,
    private readonly members: Members,
    private readonly guests: Guests,
    private readonly poses: Poses,
    private readonly bounds: Bounds,
    private readonly places: Places,
  ) {}

  walk(walk: Walk): void {
    const { sources } = this.places
    walk.depth = 0
    for (let i = 0; i < sources.length; i++) {
      const { kind, tree, contents } = sources[i]
      if (!walk.stopsAt || contains(kind, walk.stopsAt)) this.walkTree(walk, tree, sources[i], contents)
    }
  }

  /** Rates the walker's sphere for the likeliest kind of leaf that may be in it. */
  private rate(walk: Walk, { kinds, slack }: Contents): boolean {
    walk.radius += slack
    walk.walker.rate(kinds[0])
    for (let i = 1; i < kinds.length; i++) {
      const best = walk.priority
      walk.walker.rate(kinds[i])
      walk.priority = Math.max(walk.priority, best)
    }
    return walk.priority > walk.cutoff
  }

  private rateGroup(walk: Walk, group: GroupNode, contents: Contents): boolean {
    this.bounds.writeChecked(group, walk.time, walk)
    return this.rate(walk, contents)
  }

  /** Notes an id that has just been rated, keeping those from `base` on in falling order. */
  private push(walk: Walk, base: number, id: number): void {
    const { stack, priority } = walk
    let at = walk.depth
    for (; at > base && stack[at - 1] < priority; at -= 2) {
      stack[at] = stack[at - 2]
      stack[at + 1] = stack[at - 1]
    }
    stack[at] = id
    stack[at + 1] = priority
    walk.depth += 2
  }

  private descend(walk: Walk, group: GroupNode, contents: Contents): void {
    group.isUsed = true
    if (group.isWiped && this.guests.hostsIn(group.root.key).size === 0) return
    const { borders } = this.roots
    if (borders && group.holdsLeaves && !borders.shows(group)) {
      borders.missed(group)
      return
    }
    if (!walk.walker.enter(group) || group.kind === walk.stopsAt) return
    const { arrangement } = group.kind
    if (group.holdsLeaves) this.walkLeaves(walk, group, contents)
    else if (arrangement)
      this.walkBlock(
        walk,
        group,
        contents,
        0,
        arrangement.columns - 1,
        0,
        Math.ceil(group.slots / arrangement.columns) - 1,
      )
    else {
      const tree = this.bounds.indexOf(group, walk.time)
      if (tree) this.walkTree(walk, tree, group, contents)
      else this.walkChildren(walk, group, contents)
    }
  }

  private walkChildren(walk: Walk, group: GroupNode, contents: Contents): void {
    const { stack, depth: base } = walk
    const spheres = this.bounds.spheresOf(group)
    const { topSpeed } = group.kind.member
    const { x, y, z } = walk.ball
    const reach = walk.ball.radius + contents.slack + contents.extent
    const time = +walk.time
    for (let slot = 0, at = 0; slot < group.slots; slot++, at += MEASURED) {
      // One that can't have come near since it was measured isn't asked where it is.
      const age = Math.abs(time - spheres[at + 4])
      const limit = spheres[at + 3] + reach + (age === 0 ? 0 : topSpeed * age)
      const dx = spheres[at] - x
      const dy = spheres[at + 1] - y
      const dz = spheres[at + 2] - z
      if (dx * dx + dy * dy + dz * dz > limit * limit) continue
      if (age !== 0) this.bounds.measure(group, spheres, slot, walk.time)
      walk.x = spheres[at]
      walk.y = spheres[at + 1]
      walk.z = spheres[at + 2]
      walk.radius = spheres[at + 3]
      if (walk.radius >= 0 && this.rate(walk, contents)) this.push(walk, base, slot)
    }
    for (let at = base; at < walk.depth && stack[at + 1] > walk.cutoff; at += 2)
      this.descend(walk, this.groups.childOf(group, stack[at]), contents)
    walk.depth = base
  }

  private tryChild(walk: Walk, group: GroupNode, slot: number, contents: Contents): void {
    const child = this.groups.childOf(group, slot)
    if (!child.course && this.rateGroup(walk, child, contents)) this.descend(walk, child, contents)
  }

  private rateBlock(
    walk: Walk,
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
    arrangement.bound(left, right, top, bottom, walk)
    walk.x += origin.x
    walk.y += origin.y
    walk.z += origin.z
    walk.radius += arrangement.reach
    return this.rate(walk, contents) && ((left === right && top === bottom) || walk.walker.opens()) ? walk.priority : 0
  }

  /** Halves a block of an arrangement until it is one member. Nothing is made for the halves. */
  private walkBlock(
    walk: Walk,
    group: GroupNode,
    contents: Contents,
    left: number,
    right: number,
    top: number,
    bottom: number,
  ): void {
    if (left === right && top === bottom) {
      this.tryChild(walk, group, top * (group.kind.arrangement?.columns as number) + left, contents)
      return
    }
    const isWide = right - left >= bottom - top
    const firstRight = isWide ? Math.floor((left + right) / 2) : right
    const firstBottom = isWide ? bottom : Math.floor((top + bottom) / 2)
    const secondLeft = isWide ? firstRight + 1 : left
    const secondTop = isWide ? top : firstBottom + 1
    const first = this.rateBlock(walk, group, contents, left, firstRight, top, firstBottom)
    const second = this.rateBlock(walk, group, contents, secondLeft, right, secondTop, bottom)
    if (second > first) this.walkBlock(walk, group, contents, secondLeft, right, secondTop, bottom)
    if (first > walk.cutoff) this.walkBlock(walk, group, contents, left, firstRight, top, firstBottom)
    if (second <= first && second > walk.cutoff)
      this.walkBlock(walk, group, contents, secondLeft, right, secondTop, bottom)
  }

  private walkTree(walk: Walk, tree: BoundsTree, owner: Owner, contents: Contents): void {
    const root = tree.prepare(walk.time)
    if (!root || !(this.rateBranch(walk, tree, root, owner, contents) > 0)) return
    if ('holdsLeaves' in owner && owner.holdsLeaves && walk.walker.takesAll())
      this.offerNatives(walk, owner, owner.roster as Roster, null)
    else this.walkBranch(walk, tree, root, owner, contents)
  }

  private rateBranch(walk: Walk, tree: BoundsTree, branch: Branch, owner: Owner, contents: Contents): number {
    tree.bound(branch, walk.time, walk)
    if ('holdsLeaves' in owner && owner.holdsLeaves) {
      this.poses.frameOf(owner, walk.time)
      takeToWorld(owner, walk)
    }
    return this.rate(walk, contents) && (branch.entries?.length === STRIDE || walk.walker.opens()) ? walk.priority : 0
  }

  private walkBranch(walk: Walk, tree: BoundsTree, branch: Branch, owner: Owner, contents: Contents): void {
    const { low, high } = branch
    if (!low || !high) {
      tree.freshen(branch, walk.time)
      if ('holdsLeaves' in owner && owner.holdsLeaves)
        this.offerNatives(walk, owner, owner.roster as Roster, branch.entries)
      else this.walkBucket(walk, tree, branch, owner, contents)
      return
    }
    const first = this.rateBranch(walk, tree, low, owner, contents)
    const second = this.rateBranch(walk, tree, high, owner, contents)
    if (second > first) this.walkBranch(walk, tree, high, owner, contents)
    if (first > walk.cutoff) this.walkBranch(walk, tree, low, owner, contents)
    if (second <= first && second > walk.cutoff) this.walkBranch(walk, tree, high, owner, contents)
  }

  private walkBucket(walk: Walk, tree: BoundsTree, bucket: Branch, owner: Owner, contents: Contents): void {
    const { stack, depth: base } = walk
    const entries = bucket.entries as number[]
    tree.writeGrowth(bucket, walk.time, walk)
    const growth = walk.radius
    for (let at = 0; at < entries.length; at += STRIDE) {
      walk.x = entries[at + 1]
      walk.y = entries[at + 2]
      walk.z = entries[at + 3]
      walk.radius = entries[at + 4] + growth + 1e-7
      if (this.rate(walk, contents)) this.push(walk, base, entries[at])
    }
    for (let at = base; at < walk.depth && stack[at + 1] > walk.cutoff; at += 2) {
      if ('holdsLeaves' in owner) this.tryChild(walk, owner, stack[at], contents)
      else if (!isPool(owner.kind)) this.tryReference(walk, owner, stack[at])
      else if (this.opensTile(walk, entries, stack[at]))
        this.walkTile(walk, owner.kind as Collective, stack[at], contents)
    }
    walk.depth = base
  }

  /** A tile may hold thousands of parties, so a walker can pass over it as it can a block. */
  private opensTile(walk: Walk, entries: readonly number[], tile: number): boolean {
    let at = 0
    while (at < entries.length && entries[at] !== tile) at += STRIDE
    walk.x = entries[at + 1]
    walk.y = entries[at + 2]
    walk.z = entries[at + 3]
    walk.radius = entries[at + 4]
    return walk.walker.opens()
  }

  private walkTile(walk: Walk, pool: Collective, tile: number, contents: Contents): void {
    const { stack, depth: base } = walk
    const parties = this.roots.keeper.partiesIn(pool, tile, walk.time)
    for (let at = 0; at < parties.length; at += STRIDE) {
      walk.x = parties[at + 1]
      walk.y = parties[at + 2]
      walk.z = parties[at + 3]
      walk.radius = parties[at + 4]
      if (this.rate(walk, contents)) this.push(walk, base, parties[at])
    }
    for (let at = base; at < walk.depth && stack[at + 1] > walk.cutoff; at += 2) {
      const party = this.groups.at(this.roots.decode(stack[at]))
      if (party) this.descend(walk, party, contents)
    }
    walk.depth = base
  }

  private tryReference(walk: Walk, { kind, contents, isOfRoots }: Source, reference: number): void {
    if (!isCollective(kind)) {
      const member = this.members.find(reference)
      if (member) walk.walker.member(member)
      return
    }
    const group = isOfRoots ? this.groups.topAt(reference) : this.groups.at(this.roots.decode(reference))
    if (!group || isOfRoots !== (group.course === null) || !(group.root.isResident || group.root.isCreated)) return
    if (this.rateGroup(walk, group, contents)) this.descend(walk, group, contents)
  }

  private walkLeaves(walk: Walk, group: GroupNode, contents: Contents): void {
    const { time } = walk
    if (group.size > 0 && !group.isWiped && walk.walker.wantsNatives(group)) {
      const roster = this.members.wholeRosterOf(group)
      if (!group.kind.leaf.path && group.pose.radius >= 0 && !(roster.reach <= group.pose.radius))
        this.bounds.checkAround(group, this.poses.of(group, time), this.bounds.reachOf(group), null, time)
      const tree = this.bounds.indexOf(group, time)
      if (tree) this.walkTree(walk, tree, group, contents)
      else this.offerNatives(walk, group, roster, null)
    }
    walk.walker.afterNatives()
    const guests = this.guests.of(group.reference)
    if (guests.size === 0) return
    for (const reference of guests) {
      const member = this.members.find(reference)
      if (member?.course?.[0] === PLACE) walk.walker.member(member)
    }
  }

  /** Those of one bucket, or all of them. */
  private offerNatives(walk: Walk, group: GroupNode, roster: Roster, entries: readonly number[] | null): void {
    const total = entries ? entries.length / STRIDE : group.size
    if (walk.slots.length < total) {
      walk.slots = new Int32Array(total)
      walk.points = new Float64Array(3 * total)
    }
    const { slots, points, time } = walk
    const { marks } = roster
    const basis = this.poses.frameOf(group, time)
    const { x: centreX, y: centreY, z: centreZ } = group.pose
    const { x: ballX, y: ballY, z: ballZ } = walk.ball
    const hasPaths = group.kind.leaf.path !== undefined
    const { legal } = this.poses
    const extent = extentOf(group.kind.leaf) + (legal ? legal.reachOf(group.kind.leaf) : 0)
    // Paths are checked against the bounds however far off they lead.
    const reach = hasPaths ? Number.POSITIVE_INFINITY : walk.ball.radius + extent
    const horizon = this.roots.borders?.horizon
    let count = 0
    for (let i = 0; i < total; i++) {
      const slot = entries ? entries[i * STRIDE] | 0 : i
      if (marks[slot] > CHANGED) continue
      const numbers = hasPaths ? this.poses.spotOf(group, roster, slot, time) : roster.offsets
      const at = hasPaths ? SPOT * slot + 1 : 3 * slot
      const x = numbers[at]
      const y = numbers[at + 1]
      const z = numbers[at + 2]
      // This is `along` written out. V8 stops inlining in so long a function, and would box each argument.
      const worldX = centreX + (basis[0] * x + basis[3] * y + basis[6] * z)
      const worldY = centreY + (basis[1] * x + basis[4] * y + basis[7] * z)
      const worldZ = centreZ + (basis[2] * x + basis[5] * y + basis[8] * z)
      const dx = worldX - ballX
      const dy = worldY - ballY
      const dz = worldZ - ballZ
      if (!(dx * dx + dy * dy + dz * dz <= reach * reach)) continue
      if (horizon && !(lengthOf(worldX - horizon.x, worldY - horizon.y, worldZ - horizon.z) <= horizon.radius)) continue
      points[3 * count] = worldX
      points[3 * count + 1] = worldY
      points[3 * count + 2] = worldZ
      slots[count++] = slot
    }
    if (hasPaths) this.checkPaths(group, points, count, time)
    for (let i = 0; legal && i < count; i++) legal.moveNative(group, slots[i], points, 3 * i)
    if (count > 0) walk.walker.natives(group, roster, count)
  }

  /** Only the farthest needs checking, against its collective's own radius or the reach of that one's spot. */
  private checkPaths(group: GroupNode, points: Float64Array, count: number, time: number): void {
    const isDeclared = !Number.isNaN(group.pose.radius)
    if (!isDeclared && !group.above?.kind.arrangement) return
    const centre = isDeclared ? group.pose : group.spot
    let most = 0
    for (let at = 0; at < 3 * count; at += 3) {
      const x = points[at] - centre.x
      const y = points[at + 1] - centre.y
      const z = points[at + 2] - centre.z
      most = Math.max(most, x * x + y * y + z * z)
    }
    const { needed } = this
    needed.x = centre.x
    needed.y = centre.y
    needed.z = centre.z
    needed.radius = Math.sqrt(most)
    this.bounds.check(isDeclared ? group : (group.above as GroupNode), needed, group, time)
  }
}
