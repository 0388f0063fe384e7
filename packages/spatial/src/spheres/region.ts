import { type Lease, touchesFrustum } from '@farfield/base'
import { type Cells, FARTHEST_CELL } from './cells'
import { FEW } from './changes'
import type { Layer } from './layer'
import { CHILDREN, ENDS, HIGHS, LOWS, NODE_DOUBLES, NODE_WORDS, RADII, STARTS } from './node'
import wasm from './region.as?wasm'
import type { Tree } from './tree'

export const SPHERE = 0
export const BOX = 1
/** The kernel reads the upper six bits as the planes to test, and drops those that a node is wholly inside. */
export const FRUSTUM = 0b111111_10

/** Past either of these, a tree answers sooner than cells, because it takes or leaves whole nodes. */
const MOST_LINES = 36
const MOST_ROWS = 1024

export const MISSES = 0
const TOUCHES = 1
const INSIDE = 2

type Kernel = Record<'scan' | 'descend' | 'searchCells', (...args: number[]) => number>

/**
 * Finds the rows of a layer that touch a sphere, a box or a frustum. A node is tested with the same f64 operations
 * as a row, and rounding never reverses an order, so the answers are exact with no margin.
 */
export class RegionSearch {
  shape = SPHERE
  /** The low corner, a radius, the high corner. A sphere's corners are its centre; a frustum's low one is its eye. */
  readonly query: Float64Array
  readonly planes: Float64Array
  /** Each search adds to the first `count`. */
  readonly found: Uint32Array
  count = 0
  /** For the twin: the first cell on each axis, then how many. */
  private readonly block = new Int32Array(6)
  private readonly queryAt: number
  private readonly foundAt: number
  private readonly kernel: Kernel | null

  constructor(lease: Lease, capacity: number) {
    this.query = lease.allocate(Float64Array, 32)
    this.planes = this.query.subarray(8)
    // Room for every id, for one tier's stale rows, and for the vector that kernels write past what they keep.
    this.found = lease.allocate(Uint32Array, capacity + (capacity >> 2) + FEW + 8)
    this.queryAt = this.query.byteOffset
    this.foundAt = this.found.byteOffset
    this.kernel = lease.arena.link(wasm)
  }

  searchTree(tree: Tree): void {
    const { kernel, shape, queryAt } = this
    if (tree.nodeCount === 0) this.searchRows(tree, 0, tree.count)
    else if (kernel) {
      const out = this.foundAt + this.count * 4
      const end = kernel.descend(
        shape,
        queryAt,
        tree.rows.byteOffset,
        tree.ids.byteOffset,
        tree.nodes.byteOffset,
        0,
        out,
      )
      this.count += (end - out) >> 2
    } else this.descend(tree, 0)
  }

  searchRows(layer: Layer, start: number, end: number): void {
    const { kernel, shape, queryAt } = this
    const out = this.foundAt + this.count * 4
    if (!kernel) this.scan(layer, start, end)
    else
      this.count +=
        (kernel.scan(shape, queryAt, layer.rows.byteOffset, layer.ids.byteOffset, start, end, out) - out) >> 2
  }

  /** Returns false, having found nothing, if the query covers too many cells or rows. */
  searchCells(cells: Cells): boolean {
    if (!cells.isUsable) return false
    if (!this.kernel) return this.findBlock(cells) && this.searchLines(cells)
    const found = this.kernel.searchCells(this.shape, this.queryAt, cells.summaryAt, this.foundAt + this.count * 4)
    if (found > 0) this.count += found
    return found >= 0
  }

  private findBlock(cells: Cells): boolean {
    const { query, block } = this
    // The padding covers a sum that rounds down, and a square that underflows.
    const reach = (query[3] + cells.largestRadius) * (1 + 1e-12) + 1e-150
    for (let axis = 0; axis < 3; axis++) {
      const cellSize = axis === 0 ? cells.sliceSize : cells.cellSize
      const first = Math.floor((query[axis] - reach) / cellSize)
      const last = Math.floor((query[4 + axis] + reach) / cellSize)
      if (!(first > -FARTHEST_CELL && last < FARTHEST_CELL)) return false
      const side = 1 << cells.bits[axis]
      block[axis] = first & (side - 1)
      block[3 + axis] = last - first < side ? last - first + 1 : side
    }
    return block[4] * block[5] <= MOST_LINES
  }

  private searchLines(cells: Cells): boolean {
    const { block, count } = this
    const { starts, bits } = cells
    const side = 1 << bits[0]
    const endX = block[0] + block[3]
    let read = 0
    for (let z = block[2]; z < block[2] + block[5]; z++) {
      for (let y = block[1]; y < block[1] + block[4]; y++) {
        const line = (((z & ((1 << bits[2]) - 1)) << bits[1]) | (y & ((1 << bits[1]) - 1))) * side
        const start = starts[line + block[0]]
        const end = starts[line + Math.min(endX, side)]
        const wrappedEnd = starts[line + Math.max(endX - side, 0)]
        read += end - start + wrappedEnd - starts[line]
        if (read > MOST_ROWS) {
          this.count = count
          return false
        }
        this.scan(cells, start, end)
        this.scan(cells, starts[line], wrappedEnd)
      }
    }
    return true
  }

  private scan({ rows, ids }: Layer, start: number, end: number): void {
    const { query, shape } = this
    for (let row = start; row < end; row++) {
      const at = row * 4
      const touches =
        shape === FRUSTUM
          ? touchesFrustum(
              this.planes,
              rows[at] - query[0],
              rows[at + 1] - query[1],
              rows[at + 2] - query[2],
              rows[at + 3],
            )
          : this.reaches(rows, at, at, 1, rows[at + 3] + query[3])
      if (touches) this.found[this.count++] = ids[row]
    }
  }

  /** Whether the query's box is within `reach` of being under the corner at `below` and over that at `above`. */
  private reaches(values: Float64Array, below: number, above: number, stride: number, reach: number): boolean {
    const { query } = this
    let squared = 0
    for (let axis = 0; axis < 3; axis++) {
      const gap = Math.max(
        query[axis] - values[below + axis * stride],
        values[above + axis * stride] - query[4 + axis],
        0,
      )
      squared += gap * gap
    }
    return squared <= reach * reach
  }

  classify(nodes: Float64Array, at: number): number {
    const { query, planes } = this
    if (this.shape !== FRUSTUM) {
      if (!this.reaches(nodes, at + HIGHS, at + LOWS, 8, nodes[at + RADII] + query[3])) return MISSES
      return this.reaches(nodes, at + LOWS, at + HIGHS, 8, query[3]) ? INSIDE : TOUCHES
    }
    let verdict = INSIDE
    for (let plane = 0; plane < 24; plane += 4) {
      let lowest = 0
      let highest = 0
      for (let axis = 0; axis < 3; axis++) {
        const low = planes[plane + axis] * (nodes[at + LOWS + axis * 8] - query[axis])
        const high = planes[plane + axis] * (nodes[at + HIGHS + axis * 8] - query[axis])
        lowest += Math.min(low, high)
        highest += Math.max(low, high)
      }
      if (!(highest + planes[plane + 3] + nodes[at + RADII] >= 0)) return MISSES
      if (!(lowest + planes[plane + 3] >= 0)) verdict = TOUCHES
    }
    return verdict
  }

  private descend(tree: Tree, node: number): void {
    const { words, ids } = tree
    for (let child = 0; child < 8; child++) {
      const word = node * NODE_WORDS + child
      const verdict = this.classify(tree.nodes, node * NODE_DOUBLES + child)
      if (verdict === MISSES) continue
      if (verdict === INSIDE)
        for (let row = words[word + STARTS]; row < words[word + ENDS]; row++) this.found[this.count++] = ids[row]
      else if (words[word + CHILDREN] !== 0) this.descend(tree, words[word + CHILDREN])
      else this.scan(tree, words[word + STARTS], words[word + ENDS])
    }
  }
}
