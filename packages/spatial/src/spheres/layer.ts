import type { Lease } from '@farfield/base'

/** What the index knows of an id. */
export const ABSENT = 0
/** Unchanged since the sorted layers were started, so they hold it. */
export const SETTLED = 1
/** Set since then, and so held by changes.ts. Its rows in any other layer are stale. */
export const RECENT = 2
export const FIRST_TIER = 3

/** A copy of some of an index's spheres, in an order that suits searching. */
export class Layer {
  count = 0
  ids = new Int32Array(0)
  /** x, y, z and radius of each row. One row is half a cache line, so sorting moves little memory. */
  rows = new Float64Array(0)

  constructor(
    protected readonly lease: Lease,
    /** x, y, z and radius by id. */
    protected readonly spheres: Float64Array,
  ) {}

  /** Makes room for `count` rows, and forgets those that it has. */
  reserve(count: number): void {
    this.count = 0
    this.ids = this.lease.ensure(this.ids, count)
    this.rows = this.lease.ensure(this.rows, count * 4)
  }

  put(row: number, id: number): void {
    const { rows, spheres } = this
    this.ids[row] = id
    rows[row * 4] = spheres[id * 4]
    rows[row * 4 + 1] = spheres[id * 4 + 1]
    rows[row * 4 + 2] = spheres[id * 4 + 2]
    rows[row * 4 + 3] = spheres[id * 4 + 3]
  }
}
