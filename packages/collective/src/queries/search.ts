import { checkNumber, type Point } from '@farfield/base'
import { compareOrigins } from '../address/root'
import { sortBy } from '../address/sort'
import { LEAF } from '../address/spans'
import type { Core } from '../core'
import type { Collective } from '../definitions/collective'
import type { Leaf } from '../definitions/leaf'
import { gapOf } from '../definitions/pose'
import type { Reference } from '../definitions/reference'
import type { GroupNode, Member, Roster } from '../membership/things'
import { createLocated, isFree } from '../motion/course'
import { Walker } from '../motion/walker'
import { faceOf, type Group } from './group'

/** A walk to whatever may touch a sphere. It runs none of the game's systems until it has found them all. */
abstract class SphereWalker extends Walker {
  protected readonly ball = this.walk.ball
  protected kind: Leaf | undefined
  /** The game's code may start another search. */
  protected isBusy = false

  constructor(protected readonly core: Core) {
    super()
  }

  rate(kind: Leaf): void {
    const { walk, ball } = this
    const limit = walk.radius + ball.radius + kind.radius + kind.stray
    const x = walk.x - ball.x
    const y = walk.y - ball.y
    const z = walk.z - ball.z
    walk.priority = kind === (this.kind ?? kind) && x * x + y * y + z * z <= limit * limit ? 1 : 0
  }

  protected aim(centre: Point, radius: number, time: number): void {
    this.ball.x = checkNumber("A search's x", centre.x)
    this.ball.y = checkNumber("A search's y", centre.y)
    this.ball.z = checkNumber("A search's z", centre.z)
    this.walk.time = checkNumber("A search's time", time)
    this.ball.radius = checkNumber("A search's radius", radius, 0)
  }
}

export class GroupSearch extends SphereWalker {
  private readonly found: GroupNode[] = []

  run(kind: Collective, centre: Point, radius: number, time: number, visitor: (group: Group) => void): void {
    const { core, found } = this
    if (this.isBusy) {
      new GroupSearch(core).run(kind, centre, radius, time, visitor)
      return
    }
    this.aim(centre, radius, time)
    this.walk.stopsAt = kind
    const extent = kind.leaf.radius + kind.leaf.stray + (core.poses.legal?.reachOf(kind.leaf) ?? 0)
    this.isBusy = true
    try {
      core.space.walk(this.walk)
      sortBy(found, compareOrigins)
      for (let i = 0; i < found.length; i++) {
        const node = found[i]
        const group = faceOf(core, node, this.walk.time)
        const { pose } = group
        if (gapOf(pose, this.ball) > pose.radius + this.ball.radius + extent) continue
        // An empty one is still somewhere if it has anything of its own.
        if (node.root.isCreated ? core.groups.at(node) : node.layout.cells.length > 0 || group.living > 0)
          visitor(group)
      }
    } finally {
      this.isBusy = false
      while (found.length > 0) found.pop()
    }
  }

  override enter(group: GroupNode): boolean {
    if (group.kind === this.walk.stopsAt) this.found.push(group)
    return true
  }
}

export class LeafSearch extends SphereWalker {
  private readonly found: Reference[] = []
  /** Live leaves that are near, and must be caught up to tell. */
  private readonly near: Member[] = []
  private readonly located = createLocated()

  constructor(
    core: Core,
    private readonly findsLive = true,
  ) {
    super(core)
  }

  /** Writes them in the order of their addresses. */
  run(centre: Point, radius: number, out: Float64Array | Reference[], kind?: Leaf): number {
    const { core, found, near } = this
    if (this.isBusy) return new LeafSearch(core, this.findsLive).run(centre, radius, out, kind)
    this.aim(centre, radius, core.clock.now)
    this.kind = kind
    this.isBusy = true
    try {
      core.follower.noticeWrites()
      core.space.walk(this.walk)
      sortBy(near, compareOrigins)
      for (let i = 0; i < near.length; i++) {
        core.leaves.catchUp(near[i])
        if (near[i].hasPlace) this.test(near[i])
      }
      core.roots.sort(found)
      for (let i = 0; i < found.length; i++) out[i] = found[i]
      if (Array.isArray(out)) while (out.length > found.length) out.pop()
      return found.length
    } finally {
      this.isBusy = false
      while (found.length > 0) found.pop()
      while (near.length > 0) near.pop()
    }
  }

  override wantsNatives({ kind }: GroupNode): boolean {
    return kind.leaf === (this.kind ?? kind.leaf)
  }

  override natives(group: GroupNode, roster: Roster, count: number): void {
    const { slots, points } = this.walk
    const { leaf } = group.kind
    const touch = this.ball.radius + leaf.radius
    const reach = touch + leaf.stray
    for (let i = 0; i < count; i++) {
      const x = points[3 * i] - this.ball.x
      const y = points[3 * i + 1] - this.ball.y
      const z = points[3 * i + 2] - this.ball.z
      const squared = x * x + y * y + z * z
      const slot = slots[i]
      if (squared > reach * reach || (roster.entities[slot] !== 0 && !this.findsLive)) continue
      if (roster.entities[slot] !== 0) this.near.push(roster.members[slot] as Member)
      else if (squared <= touch * touch)
        this.found.push(this.core.roots.referenceTo(group.root, group.first + slot, roster.epochs?.[slot] ?? 0, LEAF))
    }
  }

  override member(member: Member): void {
    const { kind } = member
    const { located, core } = this
    const { time } = this.walk
    if (kind !== (this.kind ?? kind)) return
    if (member.entity === 0) {
      this.test(member)
      return
    }
    if (!this.findsLive) return
    if (isFree(member.course)) core.placement.locate(member, time, located)
    else core.poses.locate(member, time, 0, located)
    if (this.touches(kind, true)) this.near.push(member)
  }

  private test(member: Member): void {
    this.core.placement.locate(member, this.walk.time, this.located)
    if (this.touches(member.kind, false)) this.found.push(member.reference)
  }

  /** Whether a leaf that is at `located` touches the sphere, or could by straying. */
  private touches({ radius, stray }: Leaf, mayStray: boolean): boolean {
    const { located, ball } = this
    const reach = ball.radius + radius + (mayStray ? stray : 0)
    const x = located[0] - ball.x
    const y = located[1] - ball.y
    const z = located[2] - ball.z
    return x * x + y * y + z * z <= reach * reach
  }
}
