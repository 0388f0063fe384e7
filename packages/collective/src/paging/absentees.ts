import { epochAt } from '../address/epochs'
import { carrierOf, type Origin } from '../address/root'
import { GROUP, LEAF } from '../address/spans'
import type { Effects, Sent } from '../changes/effects'
import type { Core } from '../core'
import type { Reference } from '../definitions/reference'

/** What waits for one slot, one created leaf or one collective. */
export interface Waiting {
  /** As they were due. */
  effects: Sent[]
  /** Leaves that must be remembered once they are back, and so not refilled meanwhile. Oldest first. */
  awaited: Reference[]
}

/** The little that stays in memory about things whose pages don't. */
export class Absentees {
  /** A page from before the latest reset is void. */
  resets = 0
  /** Of the records in pages. */
  bytes = 0
  hash = 0
  /** By root, and then by index, so that a page that comes back looks at only what is for it. A collective's is negative. */
  readonly waiting = new Map<string, Map<number, Waiting>>()

  constructor(
    private readonly core: Core,
    effects: Effects,
  ) {
    effects.missed.add((sent, origin) => {
      this.at(origin).effects.push(sent)
      // An effect on a part that is in its carrier touches that too.
      if (origin.part === LEAF || (origin.part >= 0 && !core.records.peek(origin))) this.await(carrierOf(origin))
    })
    core.members.awaited.add((origin) => this.await(origin))
  }

  get all(): Waiting[] {
    const byKey = <Key, Item>(map: Map<Key, Item>): Item[] =>
      [...map].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, item]) => item)
    return byKey(this.waiting).flatMap(byKey)
  }

  at({ root, index, part }: Origin): Waiting {
    const own = this.waiting.get(root.key) ?? new Map<number, Waiting>()
    const key = part === GROUP ? -1 - index : index
    const waiting = own.get(key) ?? { effects: [], awaited: [] }
    this.waiting.set(root.key, own.set(key, waiting))
    return waiting
  }

  /** Takes out what waits for anything in a root, or with an index, for that leaf and its parts. */
  take(rootKey: string, index?: number): Waiting[] {
    const own = this.waiting.get(rootKey)
    const keys = !own ? [] : index === undefined ? [...own.keys()] : own.has(index) ? [index] : []
    const taken = keys.map((key) => own?.get(key) as Waiting)
    for (const key of keys) own?.delete(key)
    if (own?.size === 0) this.waiting.delete(rootKey)
    return taken
  }

  clear(): void {
    this.bytes = this.hash = 0
    this.waiting.clear()
  }

  /** An ambient leaf is awaited only in its turn. Before or after that, it is someone whom nobody met. */
  private await(origin: Origin): void {
    const { root, index, epoch } = origin
    if (!root.refill || !root.isPagedOut) return
    const { count } = root.kinds[root.kinds.length - 1]
    const due = epochAt(this.core.clock.now / root.refill.every, Math.floor(index / count), index % count, count)
    const reference = this.core.roots.referenceAt(origin)
    if (epoch === due && !this.at(origin).awaited.includes(reference)) this.at(origin).awaited.push(reference)
  }
}
