import { checkInteger, checkNumber } from '@farfield/base'
import { type Chunk, NEARBY, UNCLAIMED } from './chunk'

export interface BudgetOptions {
  /**
   * The most bytes for loaded, loading and cached chunks together. Needed, joined and preloaded chunks may pass it. It
   * needs `bytesOf`, or `bytes` on every ring. Default: no limit.
   */
  maxBytes?: number
  /** How many chunks beyond the unload ring to keep, newest first, while bytes allow. Default 32. */
  maxCached?: number
}

export class Budget {
  private readonly maxBytes: number
  private readonly maxCached: number

  constructor({ maxBytes = Number.POSITIVE_INFINITY, maxCached = 32 }: BudgetOptions) {
    this.maxBytes = maxBytes === Number.POSITIVE_INFINITY ? maxBytes : checkNumber('maxBytes', maxBytes, 0)
    this.maxCached = checkInteger('maxCached', maxCached, 0, 1e6)
  }

  /** Gives room to pins, and then in order of priority, which ends with the cache from newest to oldest. */
  share<Data>(chunks: readonly Chunk<Data>[]): void {
    let spent = 0
    let cached = 0
    for (let i = 0; i < chunks.length; i++) {
      const chunk = chunks[i]
      chunk.hasRoom = chunk.isPinned
      if (chunk.hasRoom) spent += chunk.bytes
    }
    for (let i = 0; i < chunks.length; i++) {
      const chunk = chunks[i]
      if (chunk.hasRoom || spent + chunk.bytes > this.maxBytes) continue
      if (chunk.claim === NEARBY && !chunk.isResident) continue
      if (chunk.claim === UNCLAIMED && (!chunk.loaded || cached++ >= this.maxCached)) continue
      chunk.hasRoom = true
      spent += chunk.bytes
    }
  }
}
