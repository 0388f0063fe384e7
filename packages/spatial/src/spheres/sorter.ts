import type { Lease } from '@farfield/base'
import type { Layer } from './layer'
import wasm from './sorter.as?wasm'

type Kernel = Record<'listAll' | 'bound' | 'key' | 'scatter', (...args: number[]) => void>

/**
 * A stable counting sort of spheres by the cell of a lattice that each is in. Cells wrap at `2^bits` on each axis,
 * and the caller says which bit of the key each bit of a cell goes to. So it serves Morton order and grids alike.
 */
export class Sorter {
  /** The spheres to sort. */
  ids = new Int32Array(0)
  /** From `bound`: the least x, y, z and radius, then the greatest. */
  readonly bounds: Float64Array
  /** The corner of cell 0 in places 0 to 2, and a cell's sides in 4 to 6. */
  readonly lattice: Float64Array
  readonly masks = new Int32Array(3)
  private keys = new Int32Array(0)
  /** Each axis's part of the key by cell, one axis after another. */
  private codes = new Int32Array(0)
  private readonly kernel: Kernel | null

  constructor(
    private readonly lease: Lease,
    private readonly spheres: Float64Array,
  ) {
    this.bounds = lease.allocate(Float64Array, 8)
    this.lattice = lease.allocate(Float64Array, 8).fill(1)
    this.kernel = lease.arena.link(wasm)
  }

  reserve(count: number): void {
    this.ids = this.lease.ensure(this.ids, count)
    this.keys = this.lease.ensure(this.keys, count)
  }

  /** Makes the ids all those below `count`, and returns it. */
  listAll(count: number): number {
    if (this.kernel) this.kernel.listAll(this.ids.byteOffset, count)
    else for (let id = 0; id < count; id++) this.ids[id] = id
    return count
  }

  bound(count: number): void {
    const { spheres, ids, bounds } = this
    if (this.kernel) {
      this.kernel.bound(spheres.byteOffset, ids.byteOffset, count, bounds.byteOffset)
      return
    }
    bounds.fill(Number.POSITIVE_INFINITY, 0, 4).fill(Number.NEGATIVE_INFINITY, 4)
    for (let i = 0; i < count; i++) {
      for (let part = 0; part < 4; part++) {
        const value = spheres[ids[i] * 4 + part]
        if (value < bounds[part]) bounds[part] = value
        if (value > bounds[4 + part]) bounds[4 + part] = value
      }
    }
  }

  /** `axes[n]` is the axis that gives bit n of the key its next lowest bit. */
  setKey(axes: Uint8Array, bits: number): void {
    const { masks } = this
    masks[0] = masks[1] = masks[2] = 0
    for (let bit = 0; bit < bits; bit++) masks[axes[bit]] = masks[axes[bit]] * 2 + 1
    this.codes = this.lease.ensure(this.codes, masks[0] + masks[1] + masks[2] + 3)
    const { codes } = this
    for (let axis = 0, first = 0; axis < 3; first += masks[axis++] + 1) {
      codes[first] = 0
      for (let bit = 0, filled = 1; bit < bits; bit++) {
        if (axes[bit] !== axis) continue
        for (let cell = 0; cell < filled; cell++) codes[first + filled + cell] = codes[first + cell] | (1 << bit)
        filled *= 2
      }
    }
  }

  /**
   * Writes the first `count` spheres into a layer from row `first`. Where each key's rows begin, counted from
   * there, goes in `starts` from place `at`, with one more for the end. Cells must be within 2^50 of cell 0.
   */
  sort(count: number, layer: Layer, first: number, starts: Int32Array, at: number): void {
    const { kernel, spheres, ids, keys, masks } = this
    const buckets = (masks[0] + 1) * (masks[1] + 1) * (masks[2] + 1)
    starts.fill(0, at, at + buckets + 1)
    if (kernel) {
      const from = spheres.byteOffset
      const counters = starts.byteOffset + at * 4
      kernel.key(
        from,
        ids.byteOffset,
        count,
        this.lattice.byteOffset,
        this.codes.byteOffset,
        masks[0],
        masks[1],
        masks[2],
        keys.byteOffset,
        counters,
      )
      kernel.scatter(
        from,
        ids.byteOffset,
        count,
        keys.byteOffset,
        counters,
        buckets,
        layer.ids.byteOffset + first * 4,
        layer.rows.byteOffset + first * 32,
      )
      return
    }
    for (let i = 0; i < count; i++) {
      keys[i] = this.keyOf(ids[i])
      starts[at + keys[i]]++
    }
    for (let bucket = 1; bucket <= buckets; bucket++) starts[at + bucket] += starts[at + bucket - 1]
    for (let i = count - 1; i >= 0; i--) layer.put(first + --starts[at + keys[i]], ids[i])
  }

  private keyOf(id: number): number {
    const { spheres, lattice, masks, codes } = this
    let key = 0
    for (let axis = 0, first = 0; axis < 3; first += masks[axis++] + 1) {
      key |= codes[first + (Math.floor((spheres[id * 4 + axis] - lattice[axis]) / lattice[4 + axis]) & masks[axis])]
    }
    return key
  }
}
