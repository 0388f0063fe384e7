import type { View } from '@farfield/base'
import { allot, type Quota } from '@farfield/lod'
import type { StoredMemento } from '@farfield/memento'
import type { Leaf } from './leaf'
import { createPose } from './nodes/frame'
import { GroupNode } from './nodes/group'
import type { Node } from './nodes/node'
import { NEVER, type Roster } from './nodes/roster'
import { Perception, type Sphere } from './perception'
import type { Realm } from './realm'
import { BOXED_TIME, createFinds, type Walker, walk } from './walk'

/** Decides how many leaves of each node should be live. Its cost follows what is near, not the world's size. */
export class Planner implements Walker {
  readonly kind = null
  readonly stragglers = createFinds()
  denied = 0
  /** Of the last plan. */
  now = BOXED_TIME
  private readonly perception: Perception
  /** A straggler's place, as a pose. With a second shape to read, `judge` would allocate. */
  private readonly stored = createPose()

  constructor(
    private readonly realm: Realm,
    views: readonly View[],
  ) {
    this.now = 0
    this.perception = new Perception(views, realm.rule)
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
    if (!(node instanceof GroupNode)) return !node.isActive && this.matters(node)
    // An active node is planned for anyway, but those that have joined it may not be yet.
    if (node.isActive) return this.realm.store.heldBy(node.key).length > 0
    if (this.matters(node)) return true
    const { guestKinds } = node.root
    for (let i = 0; i < guestKinds.length; i++) if (this.couldMatter(node.poseAt(this.now), guestKinds[i])) return true
    return false
  }

  visit(node: Node): void {
    if (!node.isActive && this.matters(node)) this.realm.activate(node)
  }

  findStragglers(found: StoredMemento[]): void {
    const { perception } = this
    const { kinds, store, rule } = this.realm
    for (let view = 0; view < perception.views.length; view++) {
      let range = 0
      for (let i = 0; i < kinds.length; i++) {
        const pixels = kinds[i].forget ? Math.min(rule.notice, rule.enter) : rule.enter
        range = Math.max(range, perception.rangeOf(view, kinds[i].radius, pixels))
      }
      store.withinRadius(perception.views[view], range, found)
    }
  }

  mayReach(place: Sphere): boolean {
    const { kinds } = this.realm
    const { stored } = this
    stored.x = place.x
    stored.y = place.y
    stored.z = place.z
    stored.radius = place.radius
    for (let i = 0; i < kinds.length; i++) if (this.couldMatter(stored, kinds[i])) return true
    return false
  }

  /** Whether a leaf of a kind, anywhere in a sphere, could be wanted or watched. */
  private couldMatter(sphere: Sphere, leaf: Leaf): boolean {
    this.perception.judge(sphere, leaf, false)
    return this.perception.significance > this.realm.rule.enter || (leaf.forget !== undefined && this.isNoticeable)
  }

  /** An empty node is watched too, since forgetting would fill it. */
  private matters(node: Node): boolean {
    const { perception, realm } = this
    perception.judge(node.poseAt(this.now), node.species.leaf, false)
    return (perception.significance > realm.rule.enter && node.living > 0) || (node.isFleeting && this.isNoticeable)
  }

  /** Of what was judged last. */
  private get isNoticeable(): boolean {
    return this.perception.isSeen && this.perception.significance > this.realm.rule.notice
  }

  private watch(node: Node): void {
    const { now } = this
    const isNoticed = node.isFleeting && node.isSeen && node.significance > this.realm.rule.notice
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
    const { rule } = this.realm
    const { hasPlace } = node
    const mattered = node.isWanted || node.isWatched
    if (hasPlace) perception.judge(node.poseAt(this.now), node.species.leaf, node.isSeen)
    node.significance = hasPlace ? perception.significance : 0
    node.isSeen = hasPlace && perception.isSeen
    node.isWanted = hasPlace && node.living > 0 && node.significance > (node.isWanted ? rule.exit : rule.enter)
    this.watch(node)
    if (node.pinnedLeaves > 0 && mattered !== (node.isWanted || node.isWatched)) this.realm.restartForgetting(node)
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
