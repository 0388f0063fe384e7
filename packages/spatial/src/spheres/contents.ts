import type { Lease } from '@farfield/base'
import { Cells } from './cells'
import { Changes, FEW } from './changes'
import { ABSENT, RECENT, SETTLED } from './layer'
import { Sorter } from './sorter'
import { Tree } from './tree'

/** Sorting a sphere costs about as much as testing this many. */
const SORT_COST = 40

/**
 * An index's spheres, and the sorted layers that are made from them when a query needs one. An edit never touches
 * those: it goes to `changes`, so its cost follows what moves. Everything is sorted
 * afresh when a quarter has changed, or once queries have wasted as much on stale rows as that would cost.
 */
export class Contents {
  count = 0
  /** Every id is below this. */
  end = 0
  /** x, y, z and radius by id. */
  readonly spheres: Float64Array
  readonly states: Uint8Array
  readonly changes: Changes
  /** How many rows of the sorted layers are out of date. */
  stale = 0
  /** Tests that queries have spent on stale rows. */
  waste = 0
  /** How many changes the sorted layers will bear, or 0 while there are no such layers. */
  private changeLimit = 0
  private readonly sorter: Sorter
  private readonly tree: Tree
  private readonly cells: Cells
  /** In a grid, the spheres that are too large for its cells. */
  readonly large: Tree
  private hasTree = false
  private hasCells = false

  constructor(
    lease: Lease,
    capacity: number,
    private readonly cellSize: number,
  ) {
    this.spheres = lease.allocate(Float64Array, capacity * 4)
    this.states = lease.allocate(Uint8Array, capacity)
    this.sorter = new Sorter(lease, this.spheres)
    this.tree = new Tree(lease, this.spheres)
    this.large = new Tree(lease, this.spheres)
    this.changes = new Changes(lease, this.spheres, this.states)
    this.cells = new Cells(lease, this.spheres)
  }

  set(id: number, x: number, y: number, z: number, radius: number): void {
    const { spheres, states } = this
    const state = states[id]
    spheres[id * 4] = x
    spheres[id * 4 + 1] = y
    spheres[id * 4 + 2] = z
    spheres[id * 4 + 3] = radius
    if (state === ABSENT) {
      states[id] = SETTLED
      this.count++
      if (id >= this.end) this.end = id + 1
    }
    if (this.changeLimit === 0) return
    if (state === SETTLED) this.stale++
    this.changes.set(id)
    if (this.changes.count > this.changeLimit) this.unsort()
  }

  delete(id: number): void {
    if (this.states[id] >= RECENT) this.changes.delete(id)
    else this.stale++
    this.states[id] = ABSENT
    this.count--
    if (this.stale > this.changeLimit) this.unsort()
  }

  /** Makes the ids exactly those below `count`, whose spheres the caller has written. */
  reset(count: number): void {
    this.unsort()
    this.states.fill(SETTLED, 0, count).fill(ABSENT, count, this.end)
    this.count = count
    this.end = count
  }

  /** Call it before each query. */
  tidy(): void {
    if (this.waste > SORT_COST * (this.count + FEW)) this.unsort()
    try {
      this.changes.sortRecent(this.sorter)
    } catch (error) {
      // A full arena leaves half a tree.
      this.unsort()
      throw error
    }
  }

  sortedTree(): Tree {
    if (!this.hasTree) {
      this.tree.build(this.sorter, this.gather(null))
      this.hasTree = true
    }
    return this.tree
  }

  sortedCells(): Cells {
    if (!this.hasCells) {
      const { sorter, cellSize } = this
      const all = this.gather(null)
      sorter.bound(all)
      const hasLarge = sorter.bounds[7] > cellSize
      this.large.build(sorter, hasLarge ? this.gather('large') : 0)
      const small = hasLarge ? this.gather('small') : all
      if (hasLarge) sorter.bound(small)
      this.cells.build(sorter, small, cellSize)
      this.hasCells = true
    }
    return this.cells
  }

  /** Hands the sorter the settled ids, or only those of one size, and returns how many. */
  private gather(size: 'small' | 'large' | null): number {
    const { states, spheres, sorter, end } = this
    sorter.reserve(this.count)
    if (this.changeLimit === 0) {
      this.changes.recent.reserve((this.count >> 2) + FEW + 1)
      this.changeLimit = (this.count >> 2) + FEW
    }
    if (size === null && this.count === end && this.changes.count === 0) return sorter.listAll(end)
    const { ids } = sorter
    let count = 0
    for (let id = 0; id < end; id++) {
      if (states[id] !== SETTLED) continue
      if (size === null || (spheres[id * 4 + 3] > this.cellSize ? 'large' : 'small') === size) ids[count++] = id
    }
    return count
  }

  /** Drops the sorted layers. Until a query needs one again, an edit only writes its sphere. */
  private unsort(): void {
    this.changes.clear(this.end)
    this.hasTree = this.hasCells = false
    this.changeLimit = this.stale = this.waste = 0
  }
}
