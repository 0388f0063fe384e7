import type { Lease } from '@farfield/base'
import { ABSENT } from '../buckets'
import { CELL, type Cells } from './cells'

/** Which levels the things under each node are at. It follows every change, whatever made it. */
export class Occupancy {
  /** In the order of the cells. */
  readonly levelByRow: Uint8Array
  /** For each node, a bit per level. */
  readonly masks: Int32Array
  /** For each leaf, a count per level. */
  private readonly counts: Uint8Array

  constructor(
    lease: Lease,
    private readonly cells: Cells,
    private readonly levels: number,
  ) {
    this.levelByRow = lease.allocate(Uint8Array, cells.rowCount).fill(ABSENT)
    this.masks = lease.allocate(Int32Array, cells.firstLeaf * 2)
    this.counts = lease.allocate(Uint8Array, (cells.rowCount / CELL) * levels)
  }

  move(id: number, to: number): void {
    this.moveRow(this.cells.rows[id], to)
  }

  /** It writes rows over the ids. Looking them all up first keeps more cache misses in flight. */
  moveBatch(ids: Uint32Array, targets: Uint8Array, count: number): void {
    const { rows } = this.cells
    for (let i = 0; i < count; i++) ids[i] = rows[ids[i]]
    for (let i = 0; i < count; i++) this.moveRow(ids[i], targets[i])
  }

  private moveRow(row: number, to: number): void {
    const { cells, masks, counts, levels } = this
    const from = this.levelByRow[row]
    const leaf = Math.floor(row / CELL)
    this.levelByRow[row] = to
    let node = cells.firstLeaf + leaf
    let mask = masks[node]
    if (from !== ABSENT && --counts[leaf * levels + from] === 0) mask &= ~(1 << from)
    if (to !== ABSENT && counts[leaf * levels + to]++ === 0) mask |= 1 << to
    for (; node > 0 && masks[node] !== mask; node >>= 1) {
      masks[node] = mask
      mask |= masks[node ^ 1]
    }
  }
}
