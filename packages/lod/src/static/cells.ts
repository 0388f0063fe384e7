import { checkNumber, type Lease, type Spheres } from '@farfield/base'

/** The rows of a leaf. Kernels need a multiple of sixteen, and counts by level must fit a byte. */
export const CELL = 64

/** A box is the least x, y, z and radius, then the greatest. */
export const BOX = 8

const PARTS = ['x', 'y', 'z', 'radius'] as const

type SortedColumn = Float64Array | Float32Array

/**
 * Copies of things, sorted by median splits into a complete binary tree. Node 1 is the root, the children of n are
 * 2n and 2n + 1, and the leaves fill from the left. So every leaf but the last is full, however things cluster.
 */
export class Cells implements Spheres {
  readonly x: Float64Array
  readonly y: Float64Array
  readonly z: Float64Array
  readonly radius: Float32Array
  /** The count, rounded up to whole leaves. */
  readonly rowCount: number
  /** The id in each row, and the row of each id. */
  readonly ids: Int32Array
  readonly rows: Int32Array
  readonly firstLeaf: number
  readonly boxes: Float64Array
  private readonly columns: readonly SortedColumn[]

  /** A metre of difference in radius counts for `radiusWeight` metres of distance. */
  constructor(
    lease: Lease,
    things: Spheres,
    count: number,
    private readonly radiusWeight: number,
  ) {
    this.rowCount = Math.ceil(count / CELL) * CELL
    this.firstLeaf = 1
    while (this.firstLeaf * CELL < count) this.firstLeaf *= 2
    this.x = lease.allocate(Float64Array, this.rowCount)
    this.y = lease.allocate(Float64Array, this.rowCount)
    this.z = lease.allocate(Float64Array, this.rowCount)
    this.radius = lease.allocate(Float32Array, this.rowCount)
    this.columns = PARTS.map((part) => this[part])
    this.ids = lease.allocate(Int32Array, count)
    this.rows = lease.allocate(Int32Array, count)
    this.boxes = lease.allocate(Float64Array, this.firstLeaf * 2 * BOX)
    for (const part of PARTS) copyColumn(part, things[part], this[part], count)
    for (let id = 0; id < count; id++) this.ids[id] = id
    this.split(1, 0, this.firstLeaf * CELL)
    for (let row = 0; row < count; row++) this.rows[this.ids[row]] = row
  }

  /** The box of one thing alone. */
  boxOf(id: number): Float64Array {
    const corner = this.columns.map((column) => column[this.rows[id]])
    return Float64Array.of(...corner, ...corner)
  }

  private split(node: number, first: number, span: number): void {
    const end = Math.min(first + span, this.ids.length)
    if (first >= end) return
    let widest = 0
    let widestSide = 0
    for (let part = 0; part < PARTS.length; part++) {
      const side = this.bound(node, part, first, end) * (PARTS[part] === 'radius' ? this.radiusWeight : 1)
      if (side <= widestSide) continue
      widest = part
      widestSide = side
    }
    if (span === CELL) return
    const middle = first + span / 2
    if (middle < end) this.select(this.columns[widest], first, end - 1, middle)
    this.split(node * 2, first, span / 2)
    this.split(node * 2 + 1, middle, span / 2)
  }

  /** Writes two opposite faces of a node's box, and returns how far apart they are. */
  private bound(node: number, part: number, first: number, end: number): number {
    const column = this.columns[part]
    let least = column[first]
    let greatest = least
    for (let row = first + 1; row < end; row++) {
      const value = column[row]
      if (value < least) least = value
      if (value > greatest) greatest = value
    }
    this.boxes[node * BOX + part] = least
    this.boxes[node * BOX + PARTS.length + part] = greatest
    return greatest - least
  }

  /** Hoare's selection: afterwards no key before `middle` is greater than any from there on. */
  private select(keys: SortedColumn, first: number, last: number, middle: number): void {
    let left = first
    let right = last
    // Scattered pivots keep things that were laid out in rows from taking quadratic time.
    for (let draw = 1; left < right; draw++) {
      const pivot = keys[left + ((Math.imul(draw, 0x9e3779b1) >>> 1) % (right - left + 1))]
      let i = left
      let j = right
      while (i <= j) {
        while (keys[i] < pivot) i++
        while (keys[j] > pivot) j--
        if (i <= j) this.swapRows(i++, j--)
      }
      if (j < middle) left = i
      if (middle < i) right = j
    }
  }

  private swapRows(a: number, b: number): void {
    swap(this.x, a, b)
    swap(this.y, a, b)
    swap(this.z, a, b)
    swap(this.radius, a, b)
    swap(this.ids, a, b)
  }
}

function swap(column: SortedColumn | Int32Array, a: number, b: number): void {
  const value = column[a]
  column[a] = column[b]
  column[b] = value
}

function copyColumn(part: string, from: ArrayLike<number> | number, to: SortedColumn, count: number): void {
  const least = part === 'radius' ? 0 : Number.NEGATIVE_INFINITY
  for (let id = 0; id < count; id++) {
    const value = typeof from === 'number' ? from : from[id]
    if (!(Number.isFinite(value) && value >= least)) checkNumber(`The ${part} of thing ${id}`, value, least)
    to[id] = value
  }
}
