import type { Lease } from '@farfield/base'
import { FIRST_TIER, RECENT, SETTLED } from './layer'
import type { Sorter } from './sorter'
import { Tree } from './tree'

/** So few spheres are quicker to test than to sort. */
export const FEW = 64
const TIER_RATIO = 4

/**
 * The spheres that were set since the index was last sorted. The most recent are in no order. Before a query, if
 * they are more than a few, they become a tier, along with any tiers that aren't much larger. So a sphere is sorted
 * only a few times, and a query meets only a few tiers, however edits and queries alternate.
 */
export class Changes {
  /** How many ids have their current row here. */
  count = 0
  readonly recent: Tree
  /** Largest first. A row of tier n is current if its id's state is `FIRST_TIER + n`. */
  readonly tiers: Tree[] = []
  tierCount = 0
  private readonly recentRows: Int32Array

  constructor(
    private readonly lease: Lease,
    private readonly spheres: Float64Array,
    private readonly states: Uint8Array,
  ) {
    this.recent = new Tree(lease, spheres)
    this.recentRows = lease.allocate(Int32Array, states.length)
  }

  /** Takes an id's new sphere. */
  set(id: number): void {
    const { recent, states } = this
    if (states[id] < RECENT) this.count++
    this.putRecent(states[id] === RECENT ? this.recentRows[id] : recent.count++, id)
    states[id] = RECENT
  }

  /** Forgets an id that has its current row here. */
  delete(id: number): void {
    const { recent } = this
    if (this.states[id] === RECENT) this.putRecent(this.recentRows[id], recent.ids[--recent.count])
    this.count--
  }

  sortRecent(sorter: Sorter): void {
    const { recent, tiers, states } = this
    if (recent.count <= FEW) return
    sorter.reserve(this.count)
    let count = this.list(recent, RECENT, sorter.ids, 0)
    while (this.tierCount > 0 && tiers[this.tierCount - 1].count < count * TIER_RATIO) {
      count = this.list(tiers[--this.tierCount], FIRST_TIER + this.tierCount, sorter.ids, count)
    }
    for (let i = 0; i < count; i++) states[sorter.ids[i]] = FIRST_TIER + this.tierCount
    recent.count = 0
    tiers[this.tierCount] ??= new Tree(this.lease, this.spheres)
    tiers[this.tierCount++].build(sorter, count)
  }

  /** Makes every id below `end` settled or absent again. */
  clear(end: number): void {
    const { states } = this
    if (this.count > 0) for (let id = 0; id < end; id++) if (states[id] > SETTLED) states[id] = SETTLED
    this.count = this.recent.count = this.tierCount = 0
  }

  private list({ ids, count }: Tree, state: number, out: Int32Array, from: number): number {
    let end = from
    for (let row = 0; row < count; row++) if (this.states[ids[row]] === state) out[end++] = ids[row]
    return end
  }

  private putRecent(row: number, id: number): void {
    this.recent.put(row, id)
    this.recentRows[id] = row
  }
}
