import type { Lease } from '@farfield/base'
import { lowestBit } from './bits'

/** Puts distinct ids in rising order without allocating: a bit per id, and a bit per word of those. */
export class IdOrder {
  private readonly words: Int32Array
  private readonly summary: Int32Array

  constructor(lease: Lease, capacity: number) {
    this.words = lease.allocate(Int32Array, Math.ceil(capacity / 32))
    this.summary = lease.allocate(Int32Array, Math.ceil(capacity / 1024))
  }

  sort(ids: Uint32Array, count: number): void {
    const { words, summary } = this
    for (let i = 0; i < count; i++) {
      const id = ids[i]
      words[id >> 5] |= 1 << (id & 31)
      summary[id >> 10] |= 1 << ((id >> 5) & 31)
    }
    for (let group = 0, sorted = 0; sorted < count; group++) {
      for (let used = summary[group]; used !== 0; used &= used - 1) {
        const at = group * 32 + lowestBit(used)
        for (let word = words[at]; word !== 0; word &= word - 1) ids[sorted++] = at * 32 + lowestBit(word)
        words[at] = 0
      }
      summary[group] = 0
    }
  }
}
