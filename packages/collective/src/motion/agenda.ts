import type { Reference } from '../definitions/reference'

/** Things that fall due at set times. An entry is never taken out early: it is checked against its record when it is met. */
export class Agenda {
  /** A heap of times and references. */
  private heap: number[] = []
  private tidyAt = 64

  /** `timeOf` says when a thing's record now falls due. */
  constructor(private readonly timeOf: (reference: Reference) => number) {}

  /** The earliest time that anything is due, or infinity. */
  get next(): number {
    const { heap } = this
    while (heap.length > 0 && this.timeOf(heap[1]) !== heap[0]) this.pop()
    return heap.length > 0 ? heap[0] : Number.POSITIVE_INFINITY
  }

  /** Cheap, and never wrongly false. */
  mayBeDue(now: number): boolean {
    return this.heap.length > 0 && this.heap[0] <= now
  }

  add(time: number, reference: Reference): void {
    const { heap } = this
    let at = heap.length
    for (let above = ((at - 2) >> 2) << 1; at > 0 && heap[above] > time; at = above, above = ((at - 2) >> 2) << 1) {
      heap[at] = heap[above]
      heap[at + 1] = heap[above + 1]
    }
    heap[at] = time
    heap[at + 1] = reference
  }

  /** Takes out all that are due at the earliest time, in no set order. */
  takeNext(): Reference[] {
    const time = this.next
    const due = new Set<Reference>()
    while (this.heap.length > 0 && this.next === time) due.add(this.pop())
    return [...due]
  }

  /** Drops the entries that are out of date, once there may be enough of them to matter. */
  tidy(): void {
    if (this.heap.length < this.tidyAt) return
    const old = this.heap
    const kept = new Set<Reference>()
    this.heap = []
    for (let at = 0; at < old.length; at += 2) {
      if (kept.has(old[at + 1]) || this.timeOf(old[at + 1]) !== old[at]) continue
      kept.add(old[at + 1])
      this.add(old[at], old[at + 1])
    }
    this.tidyAt = 2 * this.heap.length + 64
  }

  clear(): void {
    this.heap = []
  }

  private pop(): Reference {
    const { heap } = this
    const first = heap[1]
    const reference = heap.pop() as number
    const time = heap.pop() as number
    let at = 0
    for (let below = 2; below < heap.length; at = below, below = 2 * at + 2) {
      if (below + 2 < heap.length && heap[below + 2] < heap[below]) below += 2
      if (heap[below] >= time) break
      heap[at] = heap[below]
      heap[at + 1] = heap[below + 1]
    }
    if (heap.length > 0) {
      heap[at] = time
      heap[at + 1] = reference
    }
    return first
  }
}
