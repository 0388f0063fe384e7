import { crossingOf, toTriangle } from '../triangle'

const LEAF_TRIANGLES = 4

/** Spreads ten bits, with two zeros after each. */
function spread(bits: number): number {
  let word = (bits | (bits << 16)) & 0x030000ff
  word = (word | (word << 8)) & 0x0300f00f
  word = (word | (word << 4)) & 0x030c30c3
  return (word | (word << 2)) & 0x09249249
}

/** Rising pairs of words: a triangle, and the Morton code of its centre. */
function sortTriangles(positions: Float32Array, corners: Uint32Array): Uint32Array {
  const centres = new Float64Array(corners.length)
  const min = [0, 0, 0].fill(Number.POSITIVE_INFINITY)
  for (let i = 0; i < corners.length; i += 3) {
    for (let k = 0; k < 3; k++) {
      centres[i + k] =
        positions[3 * corners[i] + k] + positions[3 * corners[i + 1] + k] + positions[3 * corners[i + 2] + k]
      min[k] = Math.min(min[k], centres[i + k])
    }
  }
  let extent = 0
  for (let i = 0; i < centres.length; i++) extent = Math.max(extent, centres[i] - min[i % 3])
  const keys = new BigUint64Array(corners.length / 3)
  const words = new Uint32Array(keys.buffer)
  for (let i = 0; i < keys.length; i++) {
    words[2 * i] = i
    for (let k = 0; k < 3; k++) words[2 * i + 1] |= spread(((centres[3 * i + k] - min[k]) / extent) * 1023) << k
  }
  keys.sort()
  return words
}

/** Where the highest bit that differs in a run of sorted triangles changes, or else the run's middle. */
function splitOf(sorted: Uint32Array, first: number, end: number): number {
  const differing = sorted[2 * first + 1] ^ sorted[2 * end - 1]
  if (differing === 0) return (first + end) >>> 1
  const bit = 1 << (31 - Math.clz32(differing))
  let split = first
  while (!(sorted[2 * split + 1] & bit)) split++
  return split
}

/** Looks for something near a point. */
export interface Seeker {
  /** Whether a node at this squared distance is worth opening. */
  wants(node: number, square: number): boolean
  /** Returns true to end the search. */
  visit(triangle: number): boolean
}

/** Triangles in a tree of boxes, for finding how far points are from them. */
export class Surface {
  /** In Morton order, so that neighbours follow each other. */
  readonly corners: Uint32Array
  /** The triangle at which the last `raise` ended. */
  nearest = 0
  /** Six numbers for each node. The root is node 1, and siblings are 2n and 2n + 1. */
  private readonly boxes: Float32Array
  /** A branch's first child, or a leaf's first triangle. */
  private readonly firsts: Uint32Array
  /** How many triangles a leaf has. A branch has 0. */
  private readonly counts: Uint8Array
  private readonly parents: Uint32Array
  private readonly stack = new Uint32Array(64)
  private nodes = 2
  private lastLeaf = 1

  constructor(
    readonly positions: Float32Array,
    corners: Uint32Array,
  ) {
    const sorted = sortTriangles(positions, corners)
    const triangles = corners.length / 3
    this.corners = corners.map((_, at) => corners[3 * sorted[2 * Math.floor(at / 3)] + (at % 3)])
    this.boxes = new Float32Array(12 * triangles)
    this.firsts = new Uint32Array(2 * triangles)
    this.counts = new Uint8Array(2 * triangles)
    this.parents = new Uint32Array(2 * triangles)
    this.build(sorted, 1, 0, triangles)
  }

  /**
   * The larger of `floor` and the squared distance to a point. The search spreads from where the last one ended, and
   * stops at the first triangle within the floor, since only the greatest distance matters.
   */
  raise(floor: number, x: number, y: number, z: number): number {
    const { stack, firsts, counts } = this
    let best = toTriangle(this, this.nearest, x, y, z)
    let searched = this.lastLeaf
    let top = 0
    stack[top++] = searched
    while (best > floor && (top > 0 || searched > 1)) {
      if (top === 0) {
        if (this.toBox(searched ^ 1, x, y, z) < best) stack[top++] = searched ^ 1
        searched = this.parents[searched]
        continue
      }
      const node = stack[--top]
      const first = firsts[node]
      if (counts[node] === 0) {
        const left = this.toBox(first, x, y, z)
        const right = this.toBox(first + 1, x, y, z)
        const nearer = left <= right ? first : first + 1
        if (Math.max(left, right) < best) stack[top++] = nearer ^ 1
        if (Math.min(left, right) < best) stack[top++] = nearer
      } else if (this.toBox(node, x, y, z) < best) {
        for (let triangle = first; triangle < first + counts[node] && best > floor; triangle++) {
          const distance = toTriangle(this, triangle, x, y, z)
          if (distance >= best) continue
          best = distance
          this.lastLeaf = node
          this.nearest = triangle
        }
      }
    }
    return Math.max(best, floor)
  }

  /** Offers triangles to a seeker, spreading from where the last `raise` ended. */
  search(seeker: Seeker, x: number, y: number, z: number): void {
    const { stack, firsts, counts } = this
    let searched = this.lastLeaf
    let top = 0
    stack[top++] = searched
    while (top > 0 || searched > 1) {
      if (top === 0) {
        stack[top++] = searched ^ 1
        searched = this.parents[searched]
      }
      const node = stack[--top]
      if (!seeker.wants(node, this.toBox(node, x, y, z))) continue
      const first = firsts[node]
      if (counts[node] === 0) {
        const nearer = this.toBox(first, x, y, z) <= this.toBox(first + 1, x, y, z) ? first : first + 1
        stack[top++] = nearer ^ 1
        stack[top++] = nearer
      }
      for (let triangle = first; triangle < first + counts[node]; triangle++) if (seeker.visit(triangle)) return
    }
  }

  /** The first triangle on the way from one point to another, or −1. */
  cast(from: Float64Array, to: Float64Array): number {
    const { stack, firsts, counts, boxes } = this
    let hit = -1
    let share = 1
    let top = 0
    stack[top++] = 1
    while (top > 0) {
      const node = stack[--top]
      let enter = 0
      let leave = share
      for (let k = 0; k < 3; k++) {
        // Along a side of the box these are NaN, which no comparison passes.
        const low = (boxes[6 * node + k] - from[k]) / (to[k] - from[k])
        const high = (boxes[6 * node + 3 + k] - from[k]) / (to[k] - from[k])
        if (Math.min(low, high) > enter) enter = Math.min(low, high)
        if (Math.max(low, high) < leave) leave = Math.max(low, high)
      }
      if (enter > leave) continue
      const first = firsts[node]
      if (counts[node] === 0) {
        stack[top++] = first
        stack[top++] = first + 1
      }
      for (let triangle = first; triangle < first + counts[node]; triangle++) {
        const crossing = crossingOf(this, triangle, from, to)
        if (!(crossing < share)) continue
        share = crossing
        hit = triangle
      }
    }
    return hit
  }

  /** For each node, the greatest of each of `width` values that its vertices have, and then of that value's negative. */
  peaksOf(values: Float32Array, width: number): Float32Array {
    const { firsts, counts, corners } = this
    const size = 2 * width
    const peaks = new Float32Array(size * this.nodes).fill(Number.NEGATIVE_INFINITY)
    for (let node = this.nodes - 1; node > 0; node--) {
      const at = size * node
      const first = firsts[node]
      for (let k = 0; counts[node] === 0 && k < size; k++)
        peaks[at + k] = Math.max(peaks[size * first + k], peaks[size * (first + 1) + k])
      for (let corner = 3 * first; corner < 3 * (first + counts[node]); corner++) {
        for (let k = 0; k < width; k++) {
          const value = values[width * corners[corner] + k]
          if (value > peaks[at + 2 * k]) peaks[at + 2 * k] = value
          if (-value > peaks[at + 2 * k + 1]) peaks[at + 2 * k + 1] = -value
        }
      }
    }
    return peaks
  }

  private build(sorted: Uint32Array, node: number, first: number, end: number): void {
    const { boxes, positions, corners } = this
    if (end - first <= LEAF_TRIANGLES) {
      this.firsts[node] = first
      this.counts[node] = end - first
      for (let k = 0; k < 3; k++) {
        let min = Number.POSITIVE_INFINITY
        let max = Number.NEGATIVE_INFINITY
        for (let at = 3 * first; at < 3 * end; at++) {
          min = Math.min(min, positions[3 * corners[at] + k])
          max = Math.max(max, positions[3 * corners[at] + k])
        }
        boxes[6 * node + k] = min
        boxes[6 * node + 3 + k] = max
      }
      return
    }
    const child = this.nodes
    const split = splitOf(sorted, first, end)
    this.nodes += 2
    this.firsts[node] = child
    this.parents[child] = this.parents[child + 1] = node
    this.build(sorted, child, first, split)
    this.build(sorted, child + 1, split, end)
    for (let k = 0; k < 3; k++) {
      boxes[6 * node + k] = Math.min(boxes[6 * child + k], boxes[6 * child + 6 + k])
      boxes[6 * node + 3 + k] = Math.max(boxes[6 * child + 3 + k], boxes[6 * child + 9 + k])
    }
  }

  private toBox(node: number, x: number, y: number, z: number): number {
    const { boxes } = this
    const dx = Math.max(boxes[6 * node] - x, x - boxes[6 * node + 3], 0)
    const dy = Math.max(boxes[6 * node + 1] - y, y - boxes[6 * node + 4], 0)
    const dz = Math.max(boxes[6 * node + 2] - z, z - boxes[6 * node + 5], 0)
    return dx * dx + dy * dy + dz * dz
  }
}
