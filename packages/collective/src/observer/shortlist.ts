import { compareOrigins } from '../address/root'
import type { Hold } from './observer'

const isWeaker = (a: Hold, b: Hold): boolean =>
  a.rank === b.rank ? compareOrigins(a.member, b.member) > 0 : a.rank < b.rank

export const byScore = (a: Hold, b: Hold): number => b.score - a.score || compareOrigins(a.member, b.member)

/** For live leaves. A save keeps this order, as it doesn't that of an observer's holds. */
export const byRow = (a: Hold, b: Hold): number => a.member.row - b.member.row

/** The strongest so many of the holds that it is offered. It is a heap once it is full, with the weakest on top. */
export class Shortlist {
  readonly holds: Hold[] = []
  size = 0
  private limit = 0
  private isHeap = false

  get isFull(): boolean {
    return this.size >= this.limit
  }

  get weakest(): Hold {
    for (let place = this.isHeap ? 0 : this.size >> 1; place-- > 0; ) this.sink(place)
    this.isHeap = true
    return this.holds[0]
  }

  /** What a newcomer must at least match. */
  get cutoff(): number {
    return !this.isFull ? 0 : this.size === 0 ? Number.POSITIVE_INFINITY : this.weakest.rank
  }

  reset(limit: number): void {
    this.limit = limit
    this.size = 0
    this.isHeap = false
  }

  offer(hold: Hold): void {
    if (!this.isFull) this.holds[this.size++] = hold
    else if (this.size > 0 && isWeaker(this.weakest, hold)) {
      this.holds[0] = hold
      this.sink(0)
    }
  }

  dropWeakest(): Hold {
    const { weakest } = this
    this.holds[0] = this.holds[--this.size]
    this.sink(0)
    return weakest
  }

  /** Lets go of the holds that are past its size. */
  trim(): void {
    while (this.holds.length > this.size) this.holds.pop()
  }

  private sink(from: number): void {
    const { holds, size } = this
    const hold = holds[from]
    let place = from
    for (let child = 2 * place + 1; child < size; child = 2 * place + 1) {
      if (child + 1 < size && isWeaker(holds[child + 1], holds[child])) child++
      if (!isWeaker(holds[child], hold)) break
      holds[place] = holds[child]
      place = child
    }
    holds[place] = hold
  }
}
