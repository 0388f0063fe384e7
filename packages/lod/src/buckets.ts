import type { Lease } from '@farfield/base'

/** The level of an id that is in no bucket. */
export const ABSENT = 255

/** A dense list of ids per level. Moving an id costs the same however many there are. */
export class Buckets {
  readonly level: Uint8Array
  readonly members: readonly Uint32Array[]
  readonly counts: Uint32Array
  private readonly places: Uint32Array

  constructor(lease: Lease, capacity: number, levels: number) {
    // The kernel reads sixteen levels at a time, so the padding must be absent too.
    this.level = lease
      .allocate(Uint8Array, capacity + 15)
      .fill(ABSENT)
      .subarray(0, capacity)
    this.members = Array.from({ length: levels }, () => lease.allocate(Uint32Array, capacity))
    this.counts = lease.allocate(Uint32Array, levels)
    this.places = lease.allocate(Uint32Array, capacity)
  }

  protected move(id: number, from: number, to: number): void {
    const { members, counts, places } = this
    if (from !== ABSENT) {
      const bucket = members[from]
      const last = bucket[--counts[from]]
      bucket[places[id]] = last
      places[last] = places[id]
    }
    if (to !== ABSENT) {
      places[id] = counts[to]
      members[to][counts[to]++] = id
    }
    this.level[id] = to
  }
}
