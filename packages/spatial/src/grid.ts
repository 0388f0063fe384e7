import {
  type Arena,
  checkInteger,
  checkNumber,
  checkPositive,
  checkRows,
  createLease,
  FarfieldError,
  type Lease,
  type Spheres,
} from '@farfield/base'

export interface GridOptions {
  /** About twice the usual query radius works best. */
  cellSize: number
  /** Ids are below this. */
  capacity: number
  arena?: Arena
}

/** Finds neighbours among spheres that all move, with no world bounds. */
export interface Grid {
  /** Replaces the contents with the first `count` rows of the columns, or with the rows that `ids` lists. */
  build(spheres: Spheres, count: number, ids?: ArrayLike<number>): void
  /** Writes the ids of the spheres that touch this one. Returns how many, even if `out` is short. */
  withinRadius(x: number, y: number, z: number, radius: number, out: Uint32Array): number
  dispose(): void
}

/** Cells that are neighbours along x get neighbouring buckets, so a query reads a line of cells as one run. */
const lineOf = (cellY: number, cellZ: number): number =>
  (Math.imul(cellY, 0x9e3779b1) + Math.imul(cellZ, 0x85ebca77)) >> 7

const bucketsFor = (count: number): number => 2 << (32 - Math.clz32(count))

class HashedGrid implements Grid {
  private readonly starts: Uint32Array
  private readonly buckets: Uint32Array
  private readonly ids: Uint32Array
  /** x, y, z and radius of each sphere, in bucket order. */
  private readonly spheres: Float64Array
  private count = 0
  private mask = 0
  private largestRadius = 0

  constructor(
    private readonly lease: Lease,
    private readonly perMetre: number,
    private readonly capacity: number,
  ) {
    this.starts = lease.allocate(Uint32Array, bucketsFor(capacity) + 1)
    this.buckets = lease.allocate(Uint32Array, capacity)
    this.ids = lease.allocate(Uint32Array, capacity)
    this.spheres = lease.allocate(Float64Array, capacity * 4)
  }

  build(columns: Spheres, count: number, ids?: ArrayLike<number>): void {
    this.lease.checkOpen()
    checkRows(columns, count, this.capacity)
    const { starts, buckets, spheres, perMetre } = this
    const { x, y, z, radius } = columns
    const mask = bucketsFor(count) - 1
    let largestRadius = 0
    for (let i = 0; i < count; i++) {
      const id = ids ? ids[i] : i
      const size = typeof radius === 'number' ? radius : radius[id]
      if (!(Number.isFinite(x[id] + y[id] + z[id] + size) && size >= 0 && id < this.capacity)) {
        throw new FarfieldError(
          `Sphere ${id} is at (${x[id]}, ${y[id]}, ${z[id]}) with radius ${size}, which a grid of capacity ${this.capacity} can't hold.`,
        )
      }
      buckets[i] =
        (lineOf(Math.floor(y[id] * perMetre), Math.floor(z[id] * perMetre)) + (Math.floor(x[id] * perMetre) | 0)) & mask
      largestRadius = Math.max(largestRadius, size)
    }
    starts.fill(0, 0, mask + 2)
    for (let i = 0; i < count; i++) starts[buckets[i]]++
    for (let bucket = 1; bucket <= mask + 1; bucket++) starts[bucket] += starts[bucket - 1]
    for (let i = count; i-- > 0; ) {
      const id = ids ? ids[i] : i
      const row = --starts[buckets[i]]
      this.ids[row] = id
      spheres[row * 4] = x[id]
      spheres[row * 4 + 1] = y[id]
      spheres[row * 4 + 2] = z[id]
      spheres[row * 4 + 3] = typeof radius === 'number' ? radius : radius[id]
    }
    this.count = count
    this.mask = mask
    this.largestRadius = largestRadius
  }

  withinRadius(x: number, y: number, z: number, radius: number, out: Uint32Array): number {
    this.lease.checkOpen()
    checkNumber("The sum of a query's coordinates", x + y + z)
    const { starts, spheres, ids, perMetre, mask } = this
    const reach = (checkNumber("A query's radius", radius, 0) + this.largestRadius) * (1 + 1e-9)
    const firstX = Math.floor((x - reach) * perMetre)
    const firstY = Math.floor((y - reach) * perMetre)
    const firstZ = Math.floor((z - reach) * perMetre)
    const width = Math.floor((x + reach) * perMetre) - firstX + 1
    const height = Math.floor((y + reach) * perMetre) - firstY + 1
    const depth = Math.floor((z + reach) * perMetre) - firstZ + 1
    const readsAll = !(width * height * depth <= mask && Math.abs(firstY) + Math.abs(firstZ) < 1e15)
    let found = 0
    for (let line = readsAll ? 1 : height * depth; line-- > 0; ) {
      const cellY = firstY + (line % height)
      const cellZ = firstZ + Math.floor(line / height)
      const bucket = (lineOf(cellY, cellZ) + (firstX | 0)) & mask
      const wrapped =
        bucket + width > mask + 1 ? this.count + starts[bucket + width - mask - 1] : starts[bucket + width]
      for (let at = readsAll ? 0 : starts[bucket], end = readsAll ? this.count : wrapped; at < end; at++) {
        const row = at < this.count ? at : at - this.count
        const dx = spheres[row * 4] - x
        const dy = spheres[row * 4 + 1] - y
        const dz = spheres[row * 4 + 2] - z
        const limit = spheres[row * 4 + 3] + radius
        if (dx * dx + dy * dy + dz * dz > limit * limit) continue
        // Another line of this query may share the bucket, and would report the sphere again.
        const isOwn =
          Math.floor(spheres[row * 4 + 1] * perMetre) === cellY && Math.floor(spheres[row * 4 + 2] * perMetre) === cellZ
        if (isOwn || readsAll) out[found++] = ids[row]
      }
    }
    return found
  }

  dispose(): void {
    this.lease.dispose()
  }
}

export function createGrid({ cellSize, capacity, arena }: GridOptions): Grid {
  checkPositive("A grid's cellSize", cellSize)
  checkInteger("A grid's capacity", capacity, 1, 0x2000000)
  return new HashedGrid(createLease('grid', arena, capacity * 56), 1 / cellSize, capacity)
}
