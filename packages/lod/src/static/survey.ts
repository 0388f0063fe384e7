import type { Lease } from '@farfield/base'
import type { Runs } from '../axes/measure'
import { type Scale, signOf } from '../ladder'
import { highestBit, lowestBit } from './bits'
import { BOX, CELL, type Cells } from './cells'
import type { ValueRange } from './value-range'

/**
 * Finds the runs of leaves in which something might want another level. It remembers nothing between choices:
 * a thing that a pin or a dwell holds back shows in `masks`, so its leaf is found until it has moved.
 */
export class Survey implements Runs {
  readonly edges: Int32Array
  count = 0
  private readonly sign: number
  /** Signed so that lower is finer. */
  private readonly enters: Float32Array
  private readonly exits: Float32Array

  constructor(
    lease: Lease,
    scale: Scale,
    private readonly cells: Cells,
    private readonly masks: Int32Array,
    private readonly range: ValueRange,
  ) {
    // Neighbours join, so at most every other leaf starts a run.
    this.edges = lease.allocate(Int32Array, cells.firstLeaf + 1)
    this.sign = signOf(scale)
    this.enters = Float32Array.from(scale.thresholds, ({ enter }) => this.sign * enter)
    this.exits = Float32Array.from(scale.thresholds, ({ exit }) => this.sign * exit)
  }

  run(): void {
    this.count = 0
    this.visit(1)
  }

  private visit(node: number): void {
    const { cells, edges } = this
    if (this.isSettled(node)) return
    if (node < cells.firstLeaf) {
      this.visit(node * 2)
      this.visit(node * 2 + 1)
      return
    }
    const first = (node - cells.firstLeaf) * CELL
    if (this.count === 0 || edges[this.count * 2 - 1] !== first) edges[this.count++ * 2] = first
    edges[this.count * 2 - 1] = first + CELL
  }

  /** If the finest thing can't exit and the coarsest can't enter, then neither can any between. */
  private isSettled(node: number): boolean {
    const { range, sign, enters, exits } = this
    const mask = this.masks[node]
    if (mask === 0) return true
    const finest = lowestBit(mask)
    const coarsest = highestBit(mask)
    range.bound(this.cells.boxes, node * BOX)
    const low = sign * range.ends[sign > 0 ? 0 : 1]
    const high = sign * range.ends[sign > 0 ? 1 : 0]
    return (finest === exits.length || high < exits[finest]) && (coarsest === 0 || low >= enters[coarsest - 1])
  }
}
