import { Layer } from './layer'
import type { Sorter } from './sorter'

/** Cells this far out are no longer told apart exactly. */
export const FARTHEST_CELL = 1e15

/** Each halves the slices, while there is a sphere or more for each bucket. */
const MOST_CUTS = 2

/**
 * Rows sorted by cell, x fastest, so that a line of cells is one run of rows. The cells wrap around on each axis:
 * that needs no bounds and no hash table, and a query still meets no row twice.
 */
export class Cells extends Layer {
  /** False if some sphere is too far out for cells. */
  isUsable = false
  cellSize = 0
  /** Cells are cut into slices along x. That shortens a query's runs of rows, and adds none. */
  sliceSize = 0
  largestRadius = 0
  starts = new Int32Array(0)
  /** How many bits of a cell each axis keeps. */
  readonly bits = new Int32Array(3)
  /** For the kernel: the cell size, the largest radius, the addresses of rows, ids and starts, the bits, and the slice size. */
  private readonly summary = this.lease.allocate(Float64Array, 9)
  readonly summaryAt = this.summary.byteOffset
  private readonly axes = new Uint8Array(32)

  /** Builds from the first `count` of the sorter's ids, which it has bounded. */
  build(sorter: Sorter, count: number, cellSize: number): void {
    const { bits, axes } = this
    const { bounds, lattice } = sorter
    this.reserve(count)
    this.isUsable = true
    for (let axis = 0; axis < 3; axis++) {
      const low = count > 0 ? Math.floor(bounds[axis] / cellSize) : 0
      const high = count > 0 ? Math.floor(bounds[4 + axis] / cellSize) : 0
      if (!(low > -FARTHEST_CELL && high < FARTHEST_CELL)) this.isUsable = false
      bits[axis] = 32 - Math.clz32(Math.min(high - low, 0x3fffffff))
      lattice[axis] = 0
      lattice[4 + axis] = cellSize
    }
    if (!this.isUsable) return

    // One or two buckets for each sphere, at most.
    while (bits[0] + bits[1] + bits[2] > 32 - Math.clz32(count)) {
      bits[bits[1] >= bits[0] && bits[1] >= bits[2] ? 1 : bits[2] >= bits[0] ? 2 : 0]--
    }
    this.sliceSize = cellSize
    const farthest = count > 0 ? Math.max(-bounds[0], bounds[4]) : 0
    for (let cuts = 0; cuts < MOST_CUTS && 2 << (bits[0] + bits[1] + bits[2]) <= count; cuts++) {
      if (!(farthest < (FARTHEST_CELL / 4) * this.sliceSize)) break
      this.sliceSize /= 2
      bits[0]++
    }
    lattice[4] = this.sliceSize
    const total = bits[0] + bits[1] + bits[2]
    axes
      .fill(0)
      .fill(1, bits[0])
      .fill(2, bits[0] + bits[1])
    sorter.setKey(axes, total)
    this.starts = this.lease.ensure(this.starts, (1 << total) + 1)
    sorter.sort(count, this, 0, this.starts, 0)
    this.largestRadius = Math.max(bounds[7], 0)
    this.cellSize = cellSize
    this.count = count
    const { summary } = this
    summary[0] = cellSize
    summary[1] = this.largestRadius
    summary[2] = this.rows.byteOffset
    summary[3] = this.ids.byteOffset
    summary[4] = this.starts.byteOffset
    summary.set(bits, 5)
    summary[8] = this.sliceSize
  }
}
