import { allot, type Ladder, nextLevel, type Quota } from '@farfield/lod'
import type { Collective } from './definitions'
import type { Node } from './group'
import type { Perception } from './perception'
import { NEVER } from './roster'
import type { Tree, Walker } from './tree'

/** Decides how many leaves of each collective should be live. Its cost follows what is near, not the world's size. */
export class Planner implements Walker {
  readonly kind: Collective
  /** The collectives of leaves that are wanted, have live leaves, or folded lately. */
  readonly active: Node[] = []
  denied = 0
  now = 0

  constructor(
    private readonly tree: Tree,
    private readonly perception: Perception,
    private readonly ladder: Ladder,
  ) {
    this.kind = tree.holder
  }

  plan(now: number, budget: Quota): void {
    const { active } = this
    this.now = now
    this.perception.look()
    this.tree.walk(this)
    let kept = 0
    for (let i = 0; i < active.length; i++) this.writeClaim(active[i])
    for (let i = 0; i < active.length; i++) {
      const node = active[i]
      node.isActive = node.isWanted || node.live > 0 || now < node.staysFoldedUntil
      if (node.isActive) active[kept++] = node
    }
    while (active.length > kept) active.pop()
    this.denied = allot(budget, active)
  }

  reaches(node: Node): boolean {
    return !node.isActive && nextLevel(this.ladder, this.perception.significanceOf(node.poseAt(this.now), false)) === 0
  }

  visit(node: Node): void {
    node.isActive = true
    node.isSeen = false
    this.active.push(node)
  }

  private writeClaim(node: Node): void {
    const { now, perception } = this
    node.significance = perception.significanceOf(node.poseAt(now), node.isSeen)
    node.isSeen = perception.isSeen
    node.isWanted = node.living > 0 && nextLevel(this.ladder, node.significance, node.isWanted ? 0 : 1) === 0
    node.held = node.live - node.easing
    node.wanted = !node.isWanted ? 0 : now < node.staysFoldedUntil ? node.held : node.living - node.easing
    node.dwelling = 0
    if (now >= node.lastDwellEnds) return
    const { entities, dwellsUntil, foldsAt } = this.tree.rosterOf(node)
    for (let slot = 0; slot < entities.length; slot++) {
      if (entities[slot] !== 0 && now < dwellsUntil[slot] && foldsAt[slot] === NEVER) node.dwelling++
    }
  }
}
