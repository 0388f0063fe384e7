import FlatQueue from 'flatqueue'
import type { Reference } from '../definitions/reference'

/** Things that fall due at set times. An entry is never taken out early: it is checked against its record when it is met. */
export class Agenda {
  private queue = new FlatQueue<Reference>()
  private tidyAt = 32

  /** `timeOf` says when a thing's record now falls due. */
  constructor(private readonly timeOf: (reference: Reference) => number) {}

  /** The earliest time that anything is due, or infinity. */
  get next(): number {
    const { queue } = this
    while (queue.length > 0 && this.timeOf(queue.ids[0]) !== queue.values[0]) queue.pop()
    return queue.peekValue() ?? Number.POSITIVE_INFINITY
  }

  /** Cheap, and never wrongly false. */
  mayBeDue(now: number): boolean {
    return this.queue.length > 0 && this.queue.values[0] <= now
  }

  add(time: number, reference: Reference): void {
    this.queue.push(reference, time)
  }

  /** Takes out all that are due at the earliest time, in no set order. */
  takeNext(): Reference[] {
    const time = this.next
    const due = new Set<Reference>()
    while (this.next === time && this.queue.length > 0) due.add(this.queue.pop() as Reference)
    return [...due]
  }

  /** Drops the entries that are out of date, once there may be enough of them to matter. */
  tidy(): void {
    if (this.queue.length < this.tidyAt) return
    const { ids, values, length } = this.queue
    const kept = new Set<Reference>()
    this.clear()
    for (let at = 0; at < length; at++) {
      if (kept.has(ids[at]) || this.timeOf(ids[at]) !== values[at]) continue
      kept.add(ids[at])
      this.add(values[at], ids[at])
    }
    this.tidyAt = 2 * kept.size + 32
  }

  clear(): void {
    this.queue = new FlatQueue()
  }
}
