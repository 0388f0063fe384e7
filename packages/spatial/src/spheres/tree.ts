import { linkEnclose } from './enclose'
import { Layer } from './layer'
import { CHILDREN, ENDS, NODE_DOUBLES, NODE_WORDS, STARTS } from './node'
import type { Sorter } from './sorter'

const LEAF_ROWS = 64
const MOST_KEY_BITS = 18
const RUN_WORDS = 5

/**
 * An octree over rows in Morton order, with empty and thin levels merged so that nodes are full. A crowd that one
 * sort can't tell apart is sorted again inside its own bounds, so no outlier or cluster can make a leaf large.
 */
export class Tree extends Layer {
  /** 0 if the rows are in no order. */
  nodeCount = 0
  nodes = new Float64Array(0)
  words = new Int32Array(0)
  /** Where each key's rows start, for each sort on the path to the node that is being built. */
  private starts = new Int32Array(0)
  private startsUsed = 0
  /** For each child on that path: its first and last rows, its keys in `starts`, and the row those count from. */
  private runs = new Int32Array(0)
  private readonly enclose = linkEnclose(this.lease.arena)
  private readonly axes = new Uint8Array(MOST_KEY_BITS)
  private readonly sides = new Float64Array(3)

  /** Builds from the first `count` of the sorter's ids. */
  build(sorter: Sorter, count: number): void {
    this.nodeCount = 0
    this.reserve(count)
    this.count = count
    if (count <= LEAF_ROWS) {
      for (let row = 0; row < count; row++) this.put(row, sorter.ids[row])
      return
    }
    this.startsUsed = 0
    this.runs = this.grown(this.runs, 64 * RUN_WORDS)
    this.setRun(0, 0, count, 0, 0, 0)
    this.sortRun(sorter, 0)
    this.addNode(sorter, 0)
  }

  private setRun(run: number, start: number, end: number, firstKey: number, endKey: number, base: number): void {
    const { runs } = this
    const at = run * RUN_WORDS
    runs[at] = start
    runs[at + 1] = end
    runs[at + 2] = firstKey
    runs[at + 3] = endKey
    runs[at + 4] = base
  }

  /** Sorts a run whose ids are in the sorter. Each bit of the key halves the longest side that is left. */
  private sortRun(sorter: Sorter, run: number): void {
    const { axes, sides, runs } = this
    const { bounds, lattice } = sorter
    const start = runs[run * RUN_WORDS]
    const count = runs[run * RUN_WORDS + 1] - start
    // Sorts that barely split their runs nest deeply, and each keeps its table, so those get small ones.
    const most = this.startsUsed > 2 * this.count ? 5 : MOST_KEY_BITS
    const bits = Math.min(Math.max(30 - Math.clz32(count), 3), most)
    sorter.bound(count)
    for (let axis = 0; axis < 3; axis++) {
      lattice[axis] = bounds[axis]
      sides[axis] = (bounds[4 + axis] - bounds[axis]) * (1 + 1e-9)
    }
    for (let bit = bits - 1; bit >= 0; bit--) {
      axes[bit] = sides[0] >= sides[1] && sides[0] >= sides[2] ? 0 : sides[1] >= sides[2] ? 1 : 2
      sides[axes[bit]] /= 2
    }
    for (let axis = 0; axis < 3; axis++) lattice[4 + axis] = Math.max(sides[axis], 1e-300)
    sorter.setKey(axes, bits)

    const at = this.startsUsed
    this.startsUsed += (1 << bits) + 1
    this.starts = this.grown(this.starts, this.startsUsed)
    sorter.sort(count, this, start, this.starts, at)
    this.setRun(run, start, start + count, at, at + (1 << bits), start)
    this.narrow(run)
  }

  /** Drops empty halves from a run's keys. */
  private narrow(run: number): void {
    const { runs, starts } = this
    const at = run * RUN_WORDS
    while (runs[at + 3] - runs[at + 2] > 1) {
      const middle = (runs[at + 2] + runs[at + 3]) >> 1
      const row = runs[at + 4] + starts[middle]
      if (row === runs[at]) runs[at + 2] = middle
      else if (row === runs[at + 1]) runs[at + 3] = middle
      else return
    }
  }

  /** Splits a run into itself and `other`. */
  private split(sorter: Sorter, run: number, other: number): void {
    const { runs } = this
    const at = run * RUN_WORDS
    const start = runs[at]
    const end = runs[at + 1]
    if (runs[at + 3] - runs[at + 2] === 1) {
      for (let row = start; row < end; row++) sorter.ids[row - start] = this.ids[row]
      this.sortRun(sorter, run)
    }
    if (runs[at + 3] - runs[at + 2] <= 1) {
      // They are all in one place, so any halves will do. Having no keys spares them another sort.
      this.setRun(other, (start + end) >> 1, end, 0, 0, 0)
      this.setRun(run, start, (start + end) >> 1, 0, 0, 0)
      return
    }
    const middle = (runs[at + 2] + runs[at + 3]) >> 1
    const row = runs[at + 4] + this.starts[middle]
    this.setRun(other, row, end, middle, runs[at + 3], runs[at + 4])
    this.setRun(run, start, row, runs[at + 2], middle, runs[at + 4])
    this.narrow(run)
    this.narrow(other)
  }

  /** Makes a node of the run `first`, which becomes its first child. The runs after it are free to use. */
  private addNode(sorter: Sorter, first: number): number {
    const { startsUsed } = this
    this.runs = this.grown(this.runs, (first + 9) * RUN_WORDS)
    let { runs } = this
    const node = this.nodeCount++
    if (this.nodes.length < this.nodeCount * NODE_DOUBLES) {
      this.nodes = this.grown(this.nodes, Math.max(this.nodeCount * 2, this.count >> 6) * NODE_DOUBLES)
      this.words = new Int32Array(this.nodes.buffer, this.nodes.byteOffset, this.nodes.length * 2)
    }
    let children = 1
    for (; children < 8; children++) {
      let largest = -1
      let most = LEAF_ROWS
      for (let run = first; run < first + children; run++) {
        const size = runs[run * RUN_WORDS + 1] - runs[run * RUN_WORDS]
        if (size <= most) continue
        largest = run
        most = size
      }
      if (largest < 0) break
      // Children stay in row order, so that a search reads memory forwards.
      for (let at = (first + children) * RUN_WORDS - 1; at >= (largest + 1) * RUN_WORDS; at--)
        runs[at + RUN_WORDS] = runs[at]
      this.split(sorter, largest, largest + 1)
    }

    for (let child = 0; child < 8; child++) {
      const at = (first + child) * RUN_WORDS
      const start = child < children ? runs[at] : 0
      const end = child < children ? runs[at + 1] : 0
      let below = 0
      if (end - start > LEAF_ROWS) {
        this.setRun(first + children, start, end, runs[at + 2], runs[at + 3], runs[at + 4])
        below = this.addNode(sorter, first + children)
        runs = this.runs
      }
      const word = node * NODE_WORDS + child
      this.words[word + CHILDREN] = below
      this.words[word + STARTS] = start
      this.words[word + ENDS] = end
    }
    this.enclose(this, node)
    this.startsUsed = startsUsed
    return node
  }

  /** A freed column keeps its bytes until the next allocation, so they can still be copied. */
  private grown<T extends Int32Array | Float64Array>(column: T, length: number): T {
    const larger = this.lease.ensure(column, length)
    if (larger !== column)
      new Uint8Array(larger.buffer, larger.byteOffset).set(
        new Uint8Array(column.buffer, column.byteOffset, column.byteLength),
      )
    return larger
  }
}
