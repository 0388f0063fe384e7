import type { Lease } from '@farfield/base'
import wasm from './nearest.as?wasm'
import { CHILDREN, ENDS, HIGHS, LOWEST_IDS, LOWS, NODE_DOUBLES, NODE_WORDS, STARTS } from './node'
import { Ranking } from './ranking'
import type { Tree } from './tree'

const STATE = 2
const STALE = 3

/** Goes down a tree nearest child first, and offers each row to a ranking. */
export class NearestSearch {
  readonly ranking: Ranking
  readonly point: Float64Array
  private readonly counts: Int32Array
  private readonly kernel: Record<'scan' | 'descend', (...args: number[]) => void> | null

  constructor(
    lease: Lease,
    private readonly states: Uint8Array,
  ) {
    this.point = lease.allocate(Float64Array, 5)
    this.counts = new Int32Array(this.point.buffer, this.point.byteOffset + 24, 4)
    this.ranking = new Ranking(lease, this.counts)
    this.kernel = lease.arena.link(wasm)
  }

  /** With a `state` other than 0, it passes over ids that aren't in it. Returns how many it passed over. */
  search(tree: Tree, state: number): number {
    const { kernel, counts } = this
    counts[STATE] = state
    counts[STALE] = 0
    if (kernel) {
      const point = this.point.byteOffset
      const heap = this.ranking.heap.byteOffset
      const states = this.states.byteOffset
      if (tree.nodeCount > 0)
        kernel.descend(point, heap, states, tree.rows.byteOffset, tree.ids.byteOffset, tree.nodes.byteOffset, 0)
      else kernel.scan(point, heap, states, tree.rows.byteOffset, tree.ids.byteOffset, 0, tree.count)
    } else if (tree.nodeCount > 0) this.descend(tree, 0)
    else this.scan(tree, 0, tree.count)
    return counts[STALE]
  }

  private squaredDistance(values: Float64Array, low: number, high: number, stride: number): number {
    let squared = 0
    for (let axis = 0; axis < 3; axis++) {
      const gap = Math.max(
        this.point[axis] - values[high + axis * stride],
        values[low + axis * stride] - this.point[axis],
        0,
      )
      squared += gap * gap
    }
    return squared
  }

  private scan({ rows, ids }: Tree, start: number, end: number): void {
    const { ranking, counts } = this
    for (let row = start; row < end; row++) {
      const distance = this.squaredDistance(rows, row * 4, row * 4, 1)
      if (!ranking.wants(distance, ids[row])) continue
      if (counts[STATE] !== 0 && this.states[ids[row]] !== counts[STATE]) counts[STALE]++
      else ranking.add(distance, ids[row])
    }
  }

  private descend(tree: Tree, node: number): void {
    const { nodes, words } = tree
    for (let left = 255; left !== 0; ) {
      let nearest = -1
      let least = Number.POSITIVE_INFINITY
      for (let child = 0; child < 8; child++) {
        const at = node * NODE_DOUBLES + child
        const distance = left & (1 << child) ? this.squaredDistance(nodes, at + LOWS, at + HIGHS, 8) : least
        if (distance >= least) continue
        nearest = child
        least = distance
      }
      if (nearest < 0 || !this.ranking.wants(least, -1)) return
      left &= ~(1 << nearest)
      const word = node * NODE_WORDS + nearest
      if (!this.ranking.wants(least, words[word + LOWEST_IDS])) continue
      if (words[word + CHILDREN] !== 0) this.descend(tree, words[word + CHILDREN])
      else this.scan(tree, words[word + STARTS], words[word + ENDS])
    }
  }
}
