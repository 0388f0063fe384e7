// Triangles in a tree of boxes, four to a node, laid out so that a kernel reads four of anything at once.
import type { Point, Triangles } from '@farfield/base'

/** A node is the x, y and z of four centres, then of four half sizes, then four links. */
export const NODE_WORDS = 28
export const LINKS = 24
/** A packet is the x, y and z of each corner of four triangles. */
export const PACKET_WORDS = 36
/** A link is 0 for no child, the word at which a node starts, or minus the word of a leaf's first packet plus its further packets. */
const LEAF_TRIANGLES = 8
const BINS = 16
/** Below this many levels, nodes are split by count, which bounds the depth whatever the triangles. */
const WEIGHED_LEVELS = 24
/** Three waiting children for each level. Splits by count end within 12 more. */
export const MOST_WAITING = 3 * (WEIGHED_LEVELS + 12) + 4

export interface TriangleTree {
  /** The root is at word 0. */
  readonly words: Float32Array
  /** What was subtracted from the corners before they were narrowed to f32. */
  readonly origin: Point
  /** A sphere around all of it. */
  readonly centre: Point
  readonly radius: number
}

interface Run {
  readonly start: number
  readonly end: number
  /** The least x, y and z, and then the greatest. */
  readonly box: number[]
}

const emptyBox = (): number[] => [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity]

function grow(box: number[] | Float64Array, at: number, other: ArrayLike<number>, from: number): void {
  for (let axis = 0; axis < 3; axis++) {
    if (other[from + axis] < box[at + axis]) box[at + axis] = other[from + axis]
    if (other[from + axis + 3] > box[at + axis + 3]) box[at + axis + 3] = other[from + axis + 3]
  }
}

function areaOf(box: number[]): number {
  const x = box[3] - box[0]
  const y = box[4] - box[1]
  const z = box[5] - box[2]
  return x * y + y * z + z * x
}

/** Sorts triangles into runs, by where a split leaves the least area for each triangle. */
class Splitter {
  readonly order: Uint32Array
  private readonly bins = new Float64Array(6 * BINS)
  private readonly counts = new Uint32Array(BINS)
  private readonly costs = new Float64Array(BINS)
  private readonly emptyBins = Float64Array.from({ length: 6 * BINS }, (_, at) => emptyBox()[at % 6])

  constructor(private readonly boxes: Float32Array) {
    this.order = Uint32Array.from({ length: boxes.length / 6 }, (_, triangle) => triangle)
  }

  runOf(start: number, end: number): Run {
    const box = emptyBox()
    for (let at = start; at < end; at++) grow(box, 0, this.boxes, 6 * this.order[at])
    return { start, end, box }
  }

  split(run: Run, isWeighed: boolean): Run[] {
    const { start, end } = run
    const weighed = isWeighed ? this.partition(run) : start
    const middle = weighed > start && weighed < end ? weighed : start + 4 * ((end - start + 4) >> 3)
    return [this.runOf(start, middle), this.runOf(middle, end)]
  }

  private binOf(triangle: number, axis: number, box: number[]): number {
    const centre = (this.boxes[6 * triangle + axis] + this.boxes[6 * triangle + axis + 3]) / 2
    return Math.min(BINS - 1, (BINS * (centre - box[axis])) / (box[axis + 3] - box[axis])) | 0
  }

  private partition({ start, end, box }: Run): number {
    const { order, bins, counts, costs } = this
    let [bestCost, bestAxis, bestBin] = [Infinity, 0, 0]
    for (let axis = 0; axis < 3; axis++) {
      bins.set(this.emptyBins)
      counts.fill(0)
      for (let at = start; at < end; at++) {
        const bin = this.binOf(order[at], axis, box)
        counts[bin]++
        grow(bins, 6 * bin, this.boxes, 6 * order[at])
      }
      const [below, above] = [emptyBox(), emptyBox()]
      for (let bin = BINS - 1, count = 0; bin > 0; bin--) {
        grow(above, 0, bins, 6 * bin)
        count += counts[bin]
        costs[bin] = count ? ((count + 3) >> 2) * areaOf(above) : Infinity
      }
      for (let bin = 1, count = 0; bin < BINS; bin++) {
        grow(below, 0, bins, 6 * bin - 6)
        count += counts[bin - 1]
        const cost = count ? costs[bin] + ((count + 3) >> 2) * areaOf(below) : Infinity
        if (cost < bestCost) [bestCost, bestAxis, bestBin] = [cost, axis, bin]
      }
    }
    let middle = start
    for (let at = start; at < end; at++) {
      const triangle = order[at]
      if (this.binOf(triangle, bestAxis, box) >= bestBin) continue
      order[at] = order[middle]
      order[middle++] = triangle
    }
    return middle
  }
}

function middleOf({ positions, indices }: Triangles): number[] {
  return [0, 1, 2].map((axis) => {
    let [least, most] = [Infinity, -Infinity]
    for (let at = 0; at < indices.length; at++) {
      least = Math.min(least, positions[3 * indices[at] + axis])
      most = Math.max(most, positions[3 * indices[at] + axis])
    }
    return indices.length ? (least + most) / 2 : 0
  })
}

export function buildTriangleTree(mesh: Triangles): TriangleTree {
  const { positions, indices } = mesh
  const middle = middleOf(mesh)
  // Corners that are f32 already would only lose by being moved.
  const origin = positions instanceof Float32Array ? [0, 0, 0] : middle
  const coordinate = (corner: number, axis: number): number => positions[3 * indices[corner] + axis] - origin[axis]
  const boxes = new Float32Array(2 * indices.length)
  for (let corner = 0; corner < indices.length; corner += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const [a, b, c] = [coordinate(corner, axis), coordinate(corner + 1, axis), coordinate(corner + 2, axis)]
      boxes[2 * corner + axis] = Math.min(a, b, c)
      boxes[2 * corner + axis + 3] = Math.max(a, b, c)
    }
  }

  const splitter = new Splitter(boxes)
  let words = new Float32Array(6 * indices.length + NODE_WORDS)
  let links = new Int32Array(words.buffer)
  let used = 0
  function take(count: number): number {
    if (used + count > words.length) {
      const larger = new Int32Array(2 * (used + count))
      larger.set(links)
      links = larger
      words = new Float32Array(larger.buffer)
    }
    used += count
    return used - count
  }

  function writeLeaf({ start, end }: Run): number {
    const packets = (end - start + 3) >> 2
    const first = take(packets * PACKET_WORDS)
    for (let slot = 0; slot < 4 * packets; slot++) {
      const isSpare = start + slot >= end
      const corner = 3 * splitter.order[isSpare ? start : start + slot]
      const at = first + PACKET_WORDS * (slot >> 2) + (slot & 3)
      // A spare slot holds a point, which draws nothing.
      for (let i = 0; i < 9; i++) words[at + 4 * i] = coordinate(corner + (isSpare ? 0 : (i / 3) | 0), i % 3)
    }
    return -(first + packets - 1)
  }

  function writeNode(run: Run, level: number): number {
    const node = take(NODE_WORDS)
    const children = run.end > run.start ? [run] : []
    const isWeighed = level < WEIGHED_LEVELS
    const weightOf = ({ start, end, box }: Run): number => (isWeighed ? areaOf(box) : end - start)
    while (children.length < 4) {
      const large = children.filter(({ start, end }) => end - start > LEAF_TRIANGLES)
      if (large.length === 0) break
      const largest = large.reduce((best, each) => (weightOf(each) > weightOf(best) ? each : best))
      children.splice(children.indexOf(largest), 1, ...splitter.split(largest, isWeighed))
    }
    for (const [lane, child] of children.entries()) {
      const link = child.end - child.start > LEAF_TRIANGLES ? writeNode(child, level + 1) : writeLeaf(child)
      links[node + LINKS + lane] = link
      for (let axis = 0; axis < 3; axis++) {
        const centre = Math.fround((child.box[axis] + child.box[axis + 3]) / 2)
        words[node + 4 * axis + lane] = centre
        words[node + 12 + 4 * axis + lane] = Math.max(centre - child.box[axis], child.box[axis + 3] - centre)
      }
    }
    return node
  }

  const all = splitter.runOf(0, indices.length / 3)
  writeNode(all, 0)
  const [x, y, z] = [0, 1, 2].map((axis) => (indices.length ? all.box[axis + 3] - all.box[axis] : 0))
  return {
    words: words.subarray(0, used),
    origin: { x: origin[0], y: origin[1], z: origin[2] },
    centre: { x: middle[0], y: middle[1], z: middle[2] },
    radius: 0.5001 * Math.sqrt(x * x + y * y + z * z),
  }
}
