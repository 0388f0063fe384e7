// A slot holds a population's records as runs: one of them all, and then a few of what has changed since.
import { hashBytes, type SavedData } from '@farfield/base'
import type { Records } from '../record/records'
import type { Store } from '../record/store'

/** The `Slot` of `@farfield/stream/storage` fits. */
export interface SaveSlot {
  has(key: string): boolean
  keys(): string[]
  get(key: string): Promise<Uint8Array | undefined>
  put(key: string, bytes: Uint8Array): void
  delete(key: string): boolean
}

/** A run's length and checksum, which are also its name. */
export type RunName = readonly [length: number, checksum: number]

/** Past this many runs, a whole one takes their place. Only those that were loaded can pile up so. */
const MOST_RUNS = 32

export const keyOfRun = (prefix: string, [length, checksum]: RunName): string => `${prefix}${length}-${checksum}`

export interface Draft {
  readonly names: readonly RunName[]
  readonly saved: SavedData
  /** The last of them, unless nothing has changed. */
  readonly run: Uint8Array | null
  /** By run: its keys, or null if it is whole or was loaded. */
  readonly keys: readonly (Set<number> | null)[]
  /** The runs that it takes the place of. */
  readonly replaced: readonly RunName[]
}

export class Journal {
  private names: readonly RunName[] = []
  private keys: Draft['keys'] = []
  private store: Store | null = null
  /** The keys that were written since the last run. Null once they are so many that a whole run is as cheap. */
  private changed: Set<number> | null = null

  constructor(private readonly records: Records) {
    records.changed.add((origin) => {
      if (this.changed && this.changed.add(records.keyOf(origin)).size > 1024 + records.store.count / 4)
        this.changed = null
    })
  }

  /** It changes nothing. */
  draft(slot: SaveSlot, prefix: string): Draft {
    const { changed } = this
    const { store } = this.records
    const later = this.names.slice(1).reduce((sum, [length]) => sum + length, 0)
    const goesOn =
      changed &&
      this.store === store &&
      later <= this.names[0][0] &&
      this.names.length < MOST_RUNS &&
      this.names.every((name) => slot.has(keyOfRun(prefix, name)))
    let kept = goesOn ? this.names.length : 0
    const own = goesOn ? new Set(changed) : null
    // As in counting in binary, a run takes in those that are no larger, so that there are only ever a few.
    while (own && (this.keys[kept - 1]?.size ?? Number.POSITIVE_INFINITY) <= own.size) {
      for (const key of this.keys[--kept] as Set<number>) own.add(key)
    }
    const run = !own ? store.toRun() : own.size > 0 ? store.toRun(new Float64Array([...own]).sort()) : null
    const names = [...this.names.slice(0, kept), ...(run ? [[run.length, hashBytes(run)] as const] : [])]
    const keys = [...this.keys.slice(0, kept), ...(run ? [own] : [])]
    return { names, keys, run, replaced: this.names.slice(kept), saved: { runs: names.map((name) => [...name]) } }
  }

  /** The slot has these runs, and they are the records as they stand. */
  settle(names: readonly RunName[], keys: Draft['keys'] = names.map(() => null)): void {
    this.names = names
    this.keys = keys
    this.store = this.records.store
    this.changed = new Set()
  }
}
