// A region's changes wait here, and go into its store together, so that the store always holds one moment.
import type { Json } from '@farfield/base'
import { jsonBytes } from '../wire/codes'
import type { RegionStore } from './region'

export class Shelf {
  private changes = new Map<string, Uint8Array | null>()

  constructor(private readonly store: RegionStore) {}

  put(key: string, bytes: Uint8Array | null): void {
    this.changes.set(key, bytes)
  }

  putJson(key: string, data: Json | undefined): void {
    this.put(key, data === undefined ? null : jsonBytes(data))
  }

  /** Commits what has been put so far. If that fails, it goes with the next, which does no harm if it was kept after all. */
  async commit(): Promise<void> {
    const { changes } = this
    this.changes = new Map()
    try {
      await this.store.commit(changes)
    } catch (error) {
      this.changes = new Map([...changes, ...this.changes])
      throw error
    }
  }
}
