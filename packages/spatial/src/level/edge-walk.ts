// Going from each triangle to those across its edges leaves only one corner of each to store, and that is new or was met lately.
// docs/formats.md gives the moves.
import { finishHash, mixHash, type Triangles } from '@farfield/base'

const [NO_TRIANGLE, NEW_CORNER] = [0, 1]

const following = (at: number): number => (at % 3 === 2 ? at - 2 : at + 1)

/** Finds a triangle that runs from one corner to another, among those that haven't been taken. */
class Edges {
  readonly isTaken: Uint8Array
  /** Hash chains of places in the indices, each of which stands for the edge that starts there. */
  private readonly heads: Int32Array
  private readonly links: Int32Array

  constructor(private readonly indices: ArrayLike<number>) {
    this.isTaken = new Uint8Array(indices.length / 3)
    this.heads = new Int32Array(1 << (32 - Math.clz32(indices.length))).fill(-1)
    this.links = new Int32Array(indices.length)
    for (let at = indices.length - 1; at >= 0; at--) {
      const chain = this.chainOf(indices[at], indices[following(at)])
      this.links[at] = this.heads[chain]
      this.heads[chain] = at
    }
  }

  /** Takes the first, and gives its third corner, or −1. */
  take(from: number, to: number): number {
    const { indices, isTaken, heads, links } = this
    const chain = this.chainOf(from, to)
    for (let at = heads[chain], before = -1; at >= 0; at = links[at]) {
      const triangle = Math.floor(at / 3)
      if (isTaken[triangle]) {
        if (before < 0) heads[chain] = links[at]
        else links[before] = links[at]
      } else if (indices[at] === from && indices[following(at)] === to) {
        isTaken[triangle] = 1
        return indices[following(following(at))]
      } else before = at
    }
    return -1
  }

  private chainOf(from: number, to: number): number {
    return finishHash(mixHash(mixHash(0, from), to), 2) & (this.heads.length - 1)
  }
}

/** Writes so many triangles. `start` gives each corner of a new patch, and `cross` the corner beyond an edge, or −1. */
function walk(count: number, start: (k: number) => number, cross: (from: number, to: number) => number): Uint32Array {
  const indices = new Uint32Array(3 * count)
  const edges: number[] = []
  for (let at = 0; at < indices.length; ) {
    const isNewPatch = edges.length === 0
    const a = edges.pop() ?? start(0)
    const b = edges.pop() ?? start(1)
    const c = isNewPatch ? start(2) : cross(a, b)
    if (c < 0) continue
    indices[at++] = a
    indices[at++] = b
    indices[at++] = c
    if (isNewPatch) edges.push(a, b)
    edges.push(b, c, c, a)
  }
  return indices
}

/**
 * The same triangles in the order of the walk, with their corners numbered as it meets them. Walking those changes nothing.
 * Single precision stays single.
 */
export function walkEdges({ positions, indices }: Triangles, onMove?: (move: number) => void): Triangles {
  const edges = new Edges(indices)
  const numbers = new Int32Array(positions.length / 3).fill(-1)
  const met: number[] = []
  let first = 0
  function meet(corner: number): number {
    onMove?.(corner < 0 ? NO_TRIANGLE : numbers[corner] < 0 ? NEW_CORNER : NEW_CORNER + met.length - numbers[corner])
    if (corner >= 0 && numbers[corner] < 0) numbers[corner] = met.push(corner) - 1
    return corner
  }
  function start(k: number): number {
    if (k === 0) first = edges.isTaken.indexOf(0, first)
    edges.isTaken[first] = 1
    return meet(indices[3 * first + k])
  }
  const walked = walk(indices.length / 3, start, (from, to) => meet(edges.take(from, to)))
  const used = new (positions instanceof Float32Array ? Float32Array : Float64Array)(3 * met.length)
  // Adding zero turns −0 into 0.
  for (let at = 0; at < used.length; at++) used[at] = positions[3 * met[Math.floor(at / 3)] + (at % 3)] + 0
  return { positions: used, indices: walked.map((corner) => numbers[corner]) }
}

/** Follows the moves of a walk over so many triangles. `refuse` is called for a move that no walk makes. */
export function retrace(count: number, nextMove: () => number, refuse: (move: number) => never) {
  let corners = 0
  function follow(move: number): number {
    if (move === NEW_CORNER) return corners++
    return move > NEW_CORNER && move <= NEW_CORNER + corners ? NEW_CORNER + corners - move : refuse(move)
  }
  function cross(): number {
    const move = nextMove()
    return move === NO_TRIANGLE ? -1 : follow(move)
  }
  const indices = walk(count, () => follow(nextMove()), cross)
  return { indices, corners }
}
