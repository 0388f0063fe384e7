import type { View } from '@farfield/base'
import { allot, nextLevel, type Quota } from '@farfield/lod'
import type { StoredMemento } from '@farfield/memento'
import { GroupNode } from './nodes/group'
import type { Node } from './nodes/node'
import { NEVER, type Roster } from './nodes/roster'
import { Perception } from './perception'
import type { Realm } from './realm'
import { type Walker, walk } from './walk'

/** Decides how many leaves of each node should be live. Its cost follows what is near, not the world's size. */
export class Planner implements Walker {
  readonly kind = null
  denied = 0
  /** Of the last plan. */
  now = 0
  private readonly perception: Perception

  constructor(
    private readonly realm: Realm,
    views: readonly View[],
  ) {
    this.perception = new Perception(views, realm.rule.unseen)
  }

  plan(quota: Quota): void {
    const { realm } = this
    const { active } = realm
    const { now } = realm.time
    this.now = now
    this.perception.look()
    walk(realm, this)
    for (let i = 0; i < active.length; i++) this.writeClaim(active[i])
    let kept = 0
    for (let i = 0; i < active.length; i++) {
      const node = active[i]
      node.isActive =
        node.isWanted || node.isWatched || node.live > 0 || node.pinnedLeaves > 0 || now < node.staysFoldedUntil
      if (node.isActive) active[kept++] = node
      else realm.restartForgetting(node)
    }
    while (active.length > kept) active.pop()
    this.denied = allot(quota, active)
  }

  reaches(node: Node): boolean {
    const { perception, realm } = this
    // An active node is planned for anyway, but those that have joined it may not be yet.
    if (node.isActive) return node instanceof GroupNode && realm.store.heldBy(node.key).length > 0
    const significance = perception.significanceOf(node.poseAt(this.now), node.species.leaf, false)
    return significance > realm.rule.enter || this.isNoticed(node, significance)
  }

  visit(node: Node): void {
    this.realm.activate(node)
  }

  findStragglers(found: StoredMemento[]): void {
    const { perception } = this
    const { kinds, store, rule } = this.realm
    for (const [i, view] of perception.views.entries()) {
      const ranges = kinds.map(({ radius, forget }) =>
        perception.rangeOf(i, radius, forget ? Math.min(rule.notice, rule.enter) : rule.enter),
      )
      store.withinRadius(view, Math.max(...ranges), found)
    }
  }

  private isNoticed(node: Node, significance: number): boolean {
    return this.perception.isSeen && significance > this.realm.rule.notice && node.isFleeting
  }

  private watch(node: Node): void {
    const { now } = this
    const isNoticed = !node.isInside && this.isNoticed(node, node.significance)
    const refill = node instanceof GroupNode ? node.kind.refill : undefined
    if (isNoticed) {
      // Whoever is in the slots at the first glimpse is who stays.
      if (refill) node.rosterNow()
      node.watchedUntil = now + (refill ? (refill.unseenFor ?? 1) : 0)
    }
    node.isWatched = isNoticed || now < node.watchedUntil
  }

  private writeClaim(node: Node): void {
    const { now, perception } = this
    const hasPlace = !node.isInside && !node.isGone
    node.significance = hasPlace ? perception.significanceOf(node.poseAt(now), node.species.leaf, node.isSeen) : 0
    node.isSeen = hasPlace && perception.isSeen
    node.isWanted =
      hasPlace && node.living > 0 && nextLevel(this.realm.rule.ladder, node.significance, node.isWanted ? 0 : 1) === 0
    this.watch(node)
    node.held = node.live - node.easing
    node.pinned = hasPlace ? node.pinnedLeaves : 0
    node.wanted = !node.isWanted ? 0 : now < node.staysFoldedUntil ? node.held : node.living - node.easing
    node.dwelling = node.pinned
    if (now >= node.lastDwellEnds) return
    const { entities, dwellsUntil, foldsAt, pins } = node.roster as Roster
    for (let slot = 0; slot < entities.length; slot++) {
      if (entities[slot] !== 0 && now < dwellsUntil[slot] && foldsAt[slot] === NEVER && pins[slot] === 0)
        node.dwelling++
    }
  }
}
