import type { Node } from './group'
import type { Leaves } from './leaves'
import { NEVER } from './roster'
import type { Tree } from './tree'

/** Folds and unfolds toward what the planner granted, a bounded number in each step. */
export class Transitions {
  private now = 0

  constructor(
    private readonly tree: Tree,
    private readonly leaves: Leaves,
    private readonly dwell: number,
    private readonly perStep: number,
  ) {}

  /** `limit` holds at every moment, so a newcomer waits until whoever it displaces has eased out. */
  run(active: readonly Node[], now: number, limit: number): void {
    const { ledger } = this.leaves
    this.now = now
    let work = this.perStep
    for (let i = 0; i < active.length; i++) {
      const node = active[i]
      if (node.live - node.easing > node.granted) this.easeOut(node, now)
      if (node.live - node.easing > node.granted) this.easeOut(node, NEVER)
      if (node.easing > 0) work -= this.fold(node, node.isSeen ? now : NEVER, work)
    }
    for (let i = 0; i < active.length && ledger.live > limit; i++) this.fold(active[i], NEVER, ledger.live - limit)

    work = Math.min(this.perStep, limit - ledger.live)
    while (work > 0) {
      const node = this.neediest(active)
      if (!node) break
      work -= this.unfold(node, work)
    }
    this.tree.store()
  }

  /** Starts surplus leaves back to their slots, taking only those whose dwell is over by `dwellOverBy`. */
  private easeOut(node: Node, dwellOverBy: number): void {
    const { leaves, now } = this
    const roster = this.tree.rosterOf(node)
    for (let slot = node.size - 1; slot >= 0 && node.live - node.easing > node.granted; slot--) {
      if (roster.foldsAt[slot] !== NEVER || roster.dwellsUntil[slot] > dwellOverBy) continue
      const entity = leaves.catchUp(roster, slot)
      if (entity === 0) continue
      roster.foldsAt[slot] = now + leaves.ease
      node.easing++
      leaves.place(entity, node, now)
    }
  }

  /** Folds up to `most` of the easing leaves that are back in their slots by `dueBy`. Returns how many. */
  private fold(node: Node, dueBy: number, most: number): number {
    let count = 0
    for (let slot = 0; slot < node.size && count < most && node.easing > 0; slot++) {
      const foldsAt = this.tree.rosterOf(node).foldsAt[slot]
      if (foldsAt === NEVER || foldsAt > dueBy) continue
      this.leaves.fold(node, slot)
      node.staysFoldedUntil = this.now + this.dwell
      count++
    }
    return count
  }

  private shortfallOf(node: Node): number {
    return this.now < node.staysFoldedUntil ? 0 : Math.min(node.granted + node.easing, node.living) - node.live
  }

  private neediest(active: readonly Node[]): Node | null {
    let best: Node | null = null
    for (let i = 0; i < active.length; i++) {
      if (this.shortfallOf(active[i]) > 0 && (!best || active[i].significance > best.significance)) best = active[i]
    }
    return best
  }

  private unfold(node: Node, most: number): number {
    const roster = this.tree.rosterOf(node)
    let count = 0
    node.lastDwellEnds = this.now + this.dwell
    for (let slot = 0; slot < node.size && count < most && this.shortfallOf(node) > 0; slot++) {
      if (roster.isDead[slot] || roster.entities[slot] !== 0) continue
      roster.dwellsUntil[slot] = node.lastDwellEnds
      this.leaves.unfold(node, slot, this.now)
      count++
    }
    return count
  }
}
