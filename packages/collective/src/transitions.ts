import { GroupNode } from './nodes/group'
import type { Node } from './nodes/node'
import { DEAD, NEVER, type Roster } from './nodes/roster'
import type { Realm } from './realm'

/** How many of a node's pinned leaves aren't live yet. */
function waitingPinsOf(node: Node): number {
  if (node.pinnedLeaves === 0 || node.isInside) return 0
  const { pins, entities } = node.roster as Roster
  let waiting = 0
  for (let slot = 0; slot < pins.length; slot++) if (pins[slot] > 0 && entities[slot] === 0) waiting++
  return waiting
}

/** Folds and unfolds toward what the planner granted, a bounded number in each step. */
export class Transitions {
  private now = 0

  constructor(private readonly realm: Realm) {}

  /** `limit` holds at every moment, so a newcomer waits until whoever it displaces has eased out. A pin doesn't. */
  run(limit: number, capacity: number): void {
    const { active, ledger, rule, time, tree } = this.realm
    this.now = time.now
    let work = rule.perStep
    let pinned = 0
    let waitingPins = 0
    for (let i = 0; i < active.length; i++) {
      const node = active[i]
      if (node.live > 0 && !node.isWatched && node instanceof GroupNode && node.kind.refill) this.refill(node)
      const waiting = waitingPinsOf(node)
      const staying = node.granted - waiting
      if (node.live - node.easing > staying) this.easeOut(node, staying, this.now)
      if (node.live - node.easing > staying) this.easeOut(node, staying, NEVER)
      if (node.easing > 0) work -= this.fold(node, node.isSeen ? this.now : NEVER, work)
      pinned += node.isInside ? 0 : node.pinnedLeaves
      waitingPins += waiting
    }
    const most = Math.min(Math.max(limit, pinned), capacity)
    for (let i = 0; i < active.length && ledger.live + waitingPins > most; i++) {
      this.fold(active[i], NEVER, ledger.live + waitingPins - most)
    }
    for (let i = 0; i < active.length && waitingPins > 0; i++) {
      if (waitingPinsOf(active[i]) > 0) this.unfold(active[i], most - ledger.live, true)
    }

    work = Math.min(rule.perStep, limit - ledger.live)
    while (work > 0) {
      const node = this.neediest()
      if (!node) break
      work -= this.unfold(node, work, false)
    }
    tree.flush()
  }

  /** Lets the untouched live leaves whose turn has come give way. */
  private refill(node: GroupNode): void {
    const { leaves } = this.realm
    const roster = node.rosterNow()
    for (let slot = 0; slot < node.size; slot++) {
      if (roster.entities[slot] === 0 || !node.isDue(roster, slot) || leaves.catchUp(roster, slot) === 0) continue
      leaves.keep(node, slot)
      if (node.isDue(roster, slot)) leaves.release(node, slot, 'forgotten')
    }
  }

  /** Starts surplus leaves back to their slots, taking only those whose dwell is over by `dwellOverBy`. */
  private easeOut(node: Node, staying: number, dwellOverBy: number): void {
    const { leaves, rule } = this.realm
    const roster = node.rosterNow()
    for (let slot = node.marks.length - 1; slot >= 0 && node.live - node.easing > staying; slot--) {
      if (roster.foldsAt[slot] !== NEVER || roster.dwellsUntil[slot] > dwellOverBy || roster.pins[slot] > 0) continue
      const entity = leaves.catchUp(roster, slot)
      if (entity === 0) continue
      roster.foldsAt[slot] = this.now + (node.isFree ? 0 : rule.ease)
      node.easing++
      if (!node.isFree) leaves.place(entity, node, slot, this.now)
    }
  }

  /** Folds up to `most` of the easing leaves that are back in their slots by `dueBy`. Returns how many. */
  private fold(node: Node, dueBy: number, most: number): number {
    const { leaves, rule } = this.realm
    let count = 0
    for (let slot = 0; slot < node.marks.length && count < most && node.easing > 0; slot++) {
      const foldsAt = (node.roster as Roster).foldsAt[slot]
      if (foldsAt === NEVER || foldsAt > dueBy) continue
      node.staysFoldedUntil = this.now + rule.dwell
      leaves.fold(node, slot, 'folded')
      count++
    }
    return count
  }

  private shortfallOf(node: Node): number {
    if (this.now < node.staysFoldedUntil || node.isInside) return 0
    return Math.min(node.granted + node.easing, node.living) - node.live
  }

  private neediest(): Node | null {
    const { active } = this.realm
    let best: Node | null = null
    for (let i = 0; i < active.length; i++) {
      if (this.shortfallOf(active[i]) > 0 && (!best || active[i].significance > best.significance)) best = active[i]
    }
    return best
  }

  private unfold(node: Node, most: number, isForPins: boolean): number {
    const { leaves, rule } = this.realm
    const roster = node.rosterNow()
    let count = 0
    node.lastDwellEnds = Math.max(node.lastDwellEnds, this.now + rule.dwell)
    for (let slot = 0; slot < node.marks.length && count < most; slot++) {
      if (node.marks[slot] >= DEAD || roster.entities[slot] !== 0) continue
      if (isForPins ? roster.pins[slot] === 0 : this.shortfallOf(node) <= 0) continue
      roster.dwellsUntil[slot] = this.now + rule.dwell
      leaves.unfold(node, slot)
      count++
    }
    return count
  }
}
