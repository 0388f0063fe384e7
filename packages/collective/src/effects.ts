import type { Reference } from './address'
import type { Events } from './events'
import type { Node } from './group'
import { type Snapshot, snapshotOf } from './inspect'
import type { Leaves } from './leaves'
import type { Tree } from './tree'

/** Changes a copy of a leaf's kept fields, the same way whether it is live or not. It returns `'dead'` to kill. */
export type Effect<Name extends string> = (kept: Record<Name, number>, amount: number) => 'dead' | undefined

interface Sent {
  readonly reference: Reference
  readonly effect: Effect<string>
  readonly amount: number
}

export class Effects {
  private waiting: Sent[] = []

  constructor(
    private readonly tree: Tree,
    private readonly leaves: Leaves,
    private readonly events: Events,
  ) {}

  send(sent: Sent): void {
    this.waiting.push(sent)
  }

  /** Applies them by address, and then as sent. Those sent meanwhile, or left by one that throws, wait a step. */
  apply(now: number): void {
    if (this.waiting.length === 0) return
    const due = this.waiting.sort((a, b) => a.reference - b.reference)
    this.waiting = []
    let next = 0
    try {
      while (next < due.length) this.applyOne(due[next++], now)
    } finally {
      this.waiting = due.slice(next).concat(this.waiting)
      this.tree.store()
    }
  }

  /** Someone else is removing a live leaf's entity, which counts as its death. */
  onRemoval(entity: number, now: number): void {
    const { leaves, tree } = this
    const node = leaves.holders[entity]
    const slot = leaves.slots[entity]
    if (!node || tree.rosterOf(node).entities[slot] !== entity) return
    const leaf = snapshotOf(leaves, node, tree.rosterOf(node), slot, now)
    leaves.kill(node, slot, false)
    this.events.death.tellOrThrow(leaf)
  }

  private applyOne({ reference, effect, amount }: Sent, now: number): void {
    const { leaves, tree } = this
    const node = tree.holderOf(reference)
    if (!node) return
    const slot = reference - node.first
    const roster = tree.rosterOf(node)
    leaves.catchUp(roster, slot)
    if (roster.isDead[slot]) return
    const before = snapshotOf(leaves, node, roster, slot, now)
    const kept = { ...before.kept }
    if (effect(kept, amount) === 'dead') {
      leaves.kill(node, slot, true)
      this.events.death.tellOrThrow({ ...before, kept })
    } else {
      this.write(node, slot, before, kept)
      this.events.effect.tellOrThrow(before, kept)
    }
  }

  private write(node: Node, slot: number, { entity, status }: Snapshot<string>, kept: Record<string, number>): void {
    const { leaves } = this
    const { codec } = leaves.kind
    const roster = this.tree.rosterOf(node)
    // Snapping a live leaf too is what makes an effect the same for both.
    const values = Float64Array.from(codec.names, (name, i) =>
      codec.settle(i, kept[name], roster.generated[slot * roster.fields + i]),
    )
    if (entity !== 0) {
      for (let i = 0; i < values.length; i++) leaves.kept[i][entity] = values[i]
    } else {
      leaves.keep(node, slot, values)
      leaves.ledger.folded += Number(roster.isTouched(slot)) - Number(status === 'folded')
    }
  }
}
