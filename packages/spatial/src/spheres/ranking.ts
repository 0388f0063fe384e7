import type { Lease } from '@farfield/base'

const LIMIT = 0
const SIZE = 1

/** Keeps the ids with the least distances, ties going to the lower id. It is a heap with the worst on top. */
export class Ranking {
  /** A distance and an id for each entry. */
  heap = new Float64Array(0)

  /** `counts` is the limit and the size, where a kernel can reach them. */
  constructor(
    private readonly lease: Lease,
    private readonly counts: Int32Array,
  ) {}

  start(limit: number): void {
    this.heap = this.lease.ensure(this.heap, limit * 2)
    this.counts[LIMIT] = limit
    this.counts[SIZE] = 0
  }

  wants(distance: number, id: number): boolean {
    return this.counts[SIZE] < this.counts[LIMIT] || this.precedes(distance, id, 0)
  }

  /** Only for an entry that it `wants`. */
  add(distance: number, id: number): void {
    const { counts } = this
    if (counts[SIZE] === counts[LIMIT]) {
      this.sink(distance, id, counts[SIZE])
      return
    }
    let place = counts[SIZE]++
    for (; place > 0 && !this.precedes(distance, id, (place - 1) >> 1); place = (place - 1) >> 1)
      this.move((place - 1) >> 1, place)
    this.heap[place * 2] = distance
    this.heap[place * 2 + 1] = id
  }

  /** Writes the ids, best first. */
  finish(out: Uint32Array): void {
    const { heap } = this
    for (let last = this.counts[SIZE] - 1; last >= 0; last--) {
      out[last] = heap[1]
      if (last > 0) this.sink(heap[last * 2], heap[last * 2 + 1], last)
    }
  }

  private precedes(distance: number, id: number, place: number): boolean {
    const other = this.heap[place * 2]
    return distance < other || (distance === other && id < this.heap[place * 2 + 1])
  }

  private move(from: number, to: number): void {
    this.heap[to * 2] = this.heap[from * 2]
    this.heap[to * 2 + 1] = this.heap[from * 2 + 1]
  }

  /** Puts an entry in place of the worst. */
  private sink(distance: number, id: number, size: number): void {
    const { heap } = this
    let place = 0
    for (let child = 1; child < size; child = place * 2 + 1) {
      if (child + 1 < size && this.precedes(heap[child * 2], heap[child * 2 + 1], child + 1)) child++
      if (!this.precedes(distance, id, child)) break
      this.move(child, place)
      place = child
    }
    heap[place * 2] = distance
    heap[place * 2 + 1] = id
  }
}
