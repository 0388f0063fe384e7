import { finishHash, type Points } from '@farfield/base'

/** The squared distance from a point to a box, which is its three lows and then its three highs. */
export function gapTo(boxes: Float64Array, node: number, x: number, y: number, z: number): number {
  const at = node * 6
  const dx = x < boxes[at] ? boxes[at] - x : x > boxes[at + 3] ? x - boxes[at + 3] : 0
  const dy = y < boxes[at + 1] ? boxes[at + 1] - y : y > boxes[at + 4] ? y - boxes[at + 4] : 0
  const dz = z < boxes[at + 2] ? boxes[at + 2] - z : z > boxes[at + 5] ? z - boxes[at + 5] : 0
  return dx * dx + dy * dy + dz * dz
}

/**
 * All of space, halved at medians until each box holds one place. A node is a cell, with the things at one place,
 * or a junction, which is the union of its two halves. Node 0 is everything, and a junction's lower half is the next.
 */
export class Cells {
  count = 0
  /** By node: its share of space. None is flat, and the outermost are infinite. */
  readonly boxes: Float64Array
  /** By node: the least box around its things. */
  readonly bounds: Float64Array
  /** By node: its upper half, or 0 for a cell. */
  readonly uppers: Uint32Array
  /** By junction: the axis that is cut. */
  readonly axes: Uint8Array
  /** The things. A cell's are from its `firsts` up to the next node's, so a junction has none. */
  readonly ids: Uint32Array
  readonly firsts: Uint32Array
  private readonly columns: ArrayLike<number>[]

  constructor({ x, y, z }: Points, things: number) {
    this.columns = [x, y, z]
    this.boxes = new Float64Array(things * 12)
    this.bounds = new Float64Array(things * 12)
    this.uppers = new Uint32Array(things * 2)
    this.axes = new Uint8Array(things * 2)
    this.ids = new Uint32Array(things).map((_, id) => id)
    this.firsts = new Uint32Array(things * 2 + 1)
    this.boxes.fill(Number.NEGATIVE_INFINITY, 0, 3).fill(Number.POSITIVE_INFINITY, 3, 6)
    if (things > 0) this.split(0, things)
    this.firsts[this.count] = things
  }

  private split(first: number, end: number): void {
    const { boxes, ids } = this
    const node = this.count++
    const axis = this.bound(node, first, end)
    this.firsts[node] = first
    if (axis < 0) return
    const column = this.columns[axis]
    const middle = this.halve(column, first, end)
    let below = Number.NEGATIVE_INFINITY
    let above = Number.POSITIVE_INFINITY
    for (let i = first; i < middle; i++) below = Math.max(below, column[ids[i]])
    for (let i = middle; i < end; i++) above = Math.min(above, column[ids[i]])
    // Every thing stays below its cell's highs, even between adjacent floats, so no cell is flat.
    const midway = below / 2 + above / 2
    const cut = midway > below && midway < above ? midway : above
    this.axes[node] = axis
    boxes.copyWithin(this.count * 6, node * 6, node * 6 + 6)[this.count * 6 + 3 + axis] = cut
    this.split(first, middle)
    this.uppers[node] = this.count
    boxes.copyWithin(this.count * 6, node * 6, node * 6 + 6)[this.count * 6 + axis] = cut
    this.split(middle, end)
  }

  /** Writes a node's bounds. Returns their longest axis, or −1 if the things coincide. */
  private bound(node: number, first: number, end: number): number {
    let longest = -1
    let length = 0
    for (let axis = 0; axis < 3; axis++) {
      const column = this.columns[axis]
      let low = Number.POSITIVE_INFINITY
      let high = Number.NEGATIVE_INFINITY
      for (let i = first; i < end; i++) {
        const value = column[this.ids[i]]
        if (value < low) low = value
        if (value > high) high = value
      }
      this.bounds[node * 6 + axis] = low
      this.bounds[node * 6 + 3 + axis] = high
      if (high - low > length) longest = axis
      length = Math.max(length, high - low)
    }
    return longest
  }

  /** Quickselect. Returns where the upper half starts, as near the median as keeping equal values together allows. */
  private halve(column: ArrayLike<number>, first: number, end: number): number {
    const { ids } = this
    const median = (first + end) >>> 1
    for (let from = first, to = end; ; ) {
      // A scrambled pivot, so that ordered input is no worse than any other.
      const pivot = column[ids[from + ((finishHash(from, to) >>> 0) % (to - from))]]
      let less = from
      let more = to
      for (let i = from; i < more; ) {
        const id = ids[i]
        const value = column[id]
        const place = value < pivot ? less++ : value > pivot ? --more : i
        ids[i] = ids[place]
        ids[place] = id
        if (value <= pivot) i++
      }
      if (median < less) to = less
      else if (median >= more) from = more
      else return less > first && (more === end || median - less <= more - median) ? less : more
    }
  }
}
