// A slot holds a population's records as runs: one of them all, and then one for each later save, of what changed.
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

/** What each further run counts for, however short, so that they can't pile up. */
const RUN_COST = 1024

export const keyOfRun = (prefix: string, [length, checksum]: RunName): string => `${prefix}${length}-${checksum}`

export interface Draft {
  readonly names: readonly RunName[]
  readonly saved: SavedData
  /** The last of them, unless nothing has changed. */
  readonly run: Uint8Array | null
}

export class Journal {
  private names: readonly RunName[] = []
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
    const { names, changed } = this
    const { store } = this.records
    const later = names.slice(1).reduce((sum, [length]) => sum + length + RUN_COST, 0)
    const goesOn =
      changed && this.store === store && later <= names[0][0] && names.every((name) => slot.has(keyOfRun(prefix, name)))
    const run = !goesOn ? store.toRun() : changed.size > 0 ? store.toRun(Float64Array.from(changed).sort()) : null
    const all = [...(goesOn ? names : []), ...(run ? [[run.length, hashBytes(run)] as const] : [])]
    return { names: all, run, saved: { runs: all.map((name) => [...name]) } }
  }

  /** The slot has these runs, and they are the records as they stand. */
  settle(names: readonly RunName[]): void {
    this.names = names
    this.store = this.records.store
    this.changed = new Set()
  }
}
