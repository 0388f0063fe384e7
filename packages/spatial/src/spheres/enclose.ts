import type { Arena } from '@farfield/base'
import wasm from './enclose.as?wasm'
import { CHILDREN, ENDS, HIGHS, LOWEST_IDS, LOWS, NODE_DOUBLES, NODE_WORDS, RADII, STARTS } from './node'

/** A tree's columns. `words` is a view of the same memory as `nodes`. */
interface TreeColumns {
  readonly rows: Float64Array
  readonly ids: Int32Array
  readonly nodes: Float64Array
  readonly words: Int32Array
}

/** Writes the bounds and the lowest id of each of a node's children. The nodes below must have theirs. */
type Enclose = (tree: TreeColumns, node: number) => void

const encloseScalar: Enclose = ({ rows, ids, nodes, words }, node) => {
  for (let child = 0; child < 8; child++) {
    const word = node * NODE_WORDS + child
    const at = node * NODE_DOUBLES + child
    const below = words[word + CHILDREN]
    const start = below ? 0 : words[word + STARTS]
    const end = below ? 8 : words[word + ENDS]
    for (let part = 0; part < 4; part++) {
      let low = Number.POSITIVE_INFINITY
      let high = Number.NEGATIVE_INFINITY
      for (let i = start; i < end; i++) {
        const from = below * NODE_DOUBLES + part * 8 + i
        low = Math.min(low, below ? nodes[from + LOWS] : rows[i * 4 + part])
        const value = below ? nodes[from + HIGHS] : rows[i * 4 + part]
        if (value > high) high = value
      }
      if (part < 3) nodes[at + LOWS + part * 8] = low
      nodes[at + HIGHS + part * 8] = high
    }
    // No test passes with this, so searches never enter an unused child.
    if (end === 0) nodes[at + RADII] = Number.NaN
    let lowestId = 0x7fffffff
    for (let i = start; i < end; i++)
      lowestId = Math.min(lowestId, below ? words[below * NODE_WORDS + LOWEST_IDS + i] : ids[i])
    words[word + LOWEST_IDS] = lowestId
  }
}

export function linkEnclose(arena: Arena): Enclose {
  const kernel = arena.link<{ enclose(...args: number[]): void }>(wasm)
  return kernel
    ? ({ rows, ids, nodes }, node) => kernel.enclose(rows.byteOffset, ids.byteOffset, nodes.byteOffset, node)
    : encloseScalar
}
