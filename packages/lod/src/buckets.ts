import type { Lease } from '@farfield/base'
import wasm from './buckets.as?wasm'

type Kernel = Record<'moveBatch', (...args: number[]) => void>

/** The level of an id that is in no bucket. */
export const ABSENT = 255

/** The kernel reads sixteen levels at a time, so the padding must be absent too. */
export const allocateLevels = (lease: Lease, capacity: number): Uint8Array =>
  lease
    .allocate(Uint8Array, capacity + 15)
    .fill(ABSENT)
    .subarray(0, capacity)

/** A dense list of ids per level. Moving an id costs the same however many there are. */
export class Buckets {
  readonly level: Uint8Array
  readonly members: readonly Int32Array[]
  readonly counts: Int32Array
  /** All the buckets end to end, and each id's place in that. */
  private readonly slots: Int32Array
  private readonly places: Int32Array
  private readonly stride: number
  private readonly kernel: Kernel | null

  constructor(lease: Lease, capacity: number, levels: number) {
    this.level = allocateLevels(lease, capacity)
    this.slots = lease.allocate(Int32Array, capacity * levels)
    this.members = Array.from({ length: levels }, (_, level) =>
      this.slots.subarray(level * capacity, (level + 1) * capacity),
    )
    this.counts = lease.allocate(Int32Array, levels)
    this.places = lease.allocate(Int32Array, capacity)
    this.stride = capacity
    this.kernel = lease.arena.link(wasm)
  }

  /** Puts a bucket's own ids in this order. */
  reorder(level: number, ids: readonly number[]): void {
    this.members[level].set(ids)
    for (let i = 0; i < ids.length; i++) this.places[ids[i]] = level * this.stride + i
  }

  /** Moves `ids[i]` to `targets[i]`, in order. Both are scratch in the arena, and no target may be absent. */
  protected moveBatch(ids: Uint32Array, targets: Uint8Array, count: number): void {
    const { kernel, level, slots, counts, places, stride } = this
    if (!kernel) this.moveEach(ids, targets, count)
    else
      kernel.moveBatch(
        ids.byteOffset,
        targets.byteOffset,
        count,
        level.byteOffset,
        slots.byteOffset,
        counts.byteOffset,
        places.byteOffset,
        stride,
      )
  }

  private moveEach(ids: Uint32Array, targets: Uint8Array, count: number): void {
    for (let i = 0; i < count; i++) {
      const from = this.level[ids[i]]
      if (from !== targets[i]) this.relink(ids[i], from, targets[i])
    }
  }

  /** `from` and `to` must differ. */
  protected move(id: number, from: number, to: number): void {
    this.relink(id, from, to)
  }

  /** All the loads come first, so that none waits for a store's address. */
  private relink(id: number, from: number, to: number): void {
    const { level, slots, counts, places, stride } = this
    const gap = places[id]
    const staying = from === ABSENT ? 0 : counts[from] - 1
    const waiting = to === ABSENT ? 0 : counts[to]
    if (from !== ABSENT) {
      const last = slots[from * stride + staying]
      counts[from] = staying
      slots[gap] = last
      places[last] = gap
    }
    if (to !== ABSENT) {
      counts[to] = waiting + 1
      places[id] = to * stride + waiting
      slots[to * stride + waiting] = id
    }
    level[id] = to
  }
}
