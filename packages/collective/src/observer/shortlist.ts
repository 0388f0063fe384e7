import { compareOrigins } from '../address/root'
import type { Hold, ObserverState } from './observer'

export const byScore = (a: Hold, b: Hold): number => b.score - a.score || compareOrigins(a.member, b.member)

/** For live leaves. A save keeps this order, as it doesn't that of an observer's holds. */
export const byRow = (a: Hold, b: Hold): number => a.member.row - b.member.row

/**
 * The strongest so many of the holds that it is offered. It is a heap once it is full, with the weakest on top. An id is
 * a place among the observer's holds, or the complement of one among the newcomers.
 */
export class Shortlist {
  ids = new Int32Array(64)
  size = 0
  /** Set it before each `offer`. V8 would box it as an argument. */
  rank = 0.5
  private ranks = new Float64Array(64)
  private readonly newcomers: Hold[] = []
  private observer!: ObserverState
  private limit = 0
  private isHeap = false

  get isFull(): boolean {
    return this.size >= this.limit
  }

  get weakest(): Hold {
    this.heapify()
    return this.holdAt(0)
  }

  /** What a newcomer must at least match. */
  get cutoff(): number {
    if (!this.isFull) return 0
    this.heapify()
    return this.size === 0 ? Number.POSITIVE_INFINITY : this.ranks[0]
  }

  holdAt(entry: number): Hold {
    const id = this.ids[entry]
    return id >= 0 ? this.observer.holds[id] : this.newcomers[~id]
  }

  reset(observer: ObserverState, limit: number): void {
    this.observer = observer
    this.limit = limit
    this.clear()
  }

  clear(): void {
    this.size = 0
    this.isHeap = false
    while (this.newcomers.length > 0) this.newcomers.pop()
  }

  offerNewcomer(hold: Hold): void {
    this.rank = hold.firstScore
    this.offer(~(this.newcomers.push(hold) - 1))
  }

  offer(id: number): void {
    const { size } = this
    if (size === this.ids.length) this.grow()
    this.ids[size] = id
    this.ranks[size] = this.rank
    if (!this.isFull) this.size++
    else if (size > 0) {
      this.heapify()
      if (this.isWeaker(0, size)) this.replaceWeakest(size)
    }
  }

  dropWeakest(): Hold {
    const { weakest } = this
    this.replaceWeakest(--this.size)
    return weakest
  }

  private isWeaker(a: number, b: number): boolean {
    const { ranks } = this
    return ranks[a] === ranks[b]
      ? compareOrigins(this.holdAt(a).member, this.holdAt(b).member) > 0
      : ranks[a] < ranks[b]
  }

  private heapify(): void {
    for (let entry = this.isHeap ? 0 : this.size >> 1; entry-- > 0; ) this.sink(entry)
    this.isHeap = true
  }

  private replaceWeakest(entry: number): void {
    this.swap(0, entry)
    this.sink(0)
  }

  private swap(a: number, b: number): void {
    const { ids, ranks } = this
    const id = ids[a]
    const rank = ranks[a]
    ids[a] = ids[b]
    ranks[a] = ranks[b]
    ids[b] = id
    ranks[b] = rank
  }

  private sink(from: number): void {
    const { size } = this
    for (let entry = from, child = 2 * entry + 1; child < size; entry = child, child = 2 * entry + 1) {
      if (child + 1 < size && this.isWeaker(child + 1, child)) child++
      if (!this.isWeaker(child, entry)) break
      this.swap(entry, child)
    }
  }

  private grow(): void {
    const { ids, ranks } = this
    this.ids = new Int32Array(2 * ids.length)
    this.ranks = new Float64Array(2 * ids.length)
    this.ids.set(ids)
    this.ranks.set(ranks)
  }
}
