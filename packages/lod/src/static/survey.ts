import type { Lease } from '@farfield/base'
import { NEAREST, type Runs } from '../axes/measure'
import { type Scale, signOf } from '../ladder'
import { highestBit, lowestBit } from './bits'
import { BOX, CELL, type Cells } from './cells'
import wasm from './survey.as?wasm'
import type { ValueRange } from './value-range'

type Kernel = Record<'survey' | 'gather', (...args: (number | boolean)[]) => number>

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
  private readonly kernel: Kernel | null

  constructor(
    lease: Lease,
    private readonly scale: Scale,
    private readonly cells: Cells,
    private readonly masks: Int32Array,
    private readonly range: ValueRange,
  ) {
    // Neighbours join, so at most every other leaf starts a run.
    this.edges = lease.allocate(Int32Array, cells.firstLeaf + 1)
    this.sign = signOf(scale)
    this.enters = lease.allocate(Float32Array, scale.thresholds.length)
    this.exits = lease.allocate(Float32Array, scale.thresholds.length)
    this.kernel = lease.arena.link(wasm)
    this.readThresholds()
  }

  readThresholds(): void {
    this.enters.set(this.scale.thresholds.map(({ enter }) => this.sign * enter))
    this.exits.set(this.scale.thresholds.map(({ exit }) => this.sign * exit))
  }

  run(): void {
    const { kernel, cells, range } = this
    this.count = 0
    if (!kernel) {
      this.visit(1)
      return
    }
    this.count = kernel.survey(
      cells.boxes.byteOffset,
      this.masks.byteOffset,
      cells.firstLeaf,
      CELL,
      range.eyes.byteOffset,
      range.eyesEnd,
      range.isDistance,
      NEAREST,
      this.sign,
      this.enters.byteOffset,
      this.exits.byteOffset,
      this.exits.length,
      this.edges.byteOffset,
    )
  }

  /** Copies the runs' bytes end to end, and returns how many there are. */
  gather(from: Uint8Array, to: Uint8Array): number {
    const { kernel, edges, count } = this
    if (kernel) return kernel.gather(from.byteOffset, edges.byteOffset, count, to.byteOffset)
    let size = 0
    for (let run = 0; run < count; run++) {
      for (let row = edges[run * 2], end = edges[run * 2 + 1]; row < end; row++) to[size++] = from[row]
    }
    return size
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
