import type { Id } from './subject'

export interface Entry {
  readonly time: number
  /** The part that it happened in. */
  readonly part: object
  readonly id: Id
  readonly text: string
  /** The thing began with this, so earlier entries under its id are another's. */
  readonly isFirst: boolean
  /** Of a leaf, its entity until then. */
  readonly entity: number
}

const MOST_ENTRIES = 50_000
const MOST_SHOWN = 40

/** The latest changes to all things, so that one has a history before it is chosen. */
export class Journal {
  private readonly entries: Entry[] = []
  private count = 0

  constructor(private readonly clock: () => number) {}

  add(part: object, id: Id, text: string, isFirst = false, entity = 0): void {
    this.entries[this.count++ % MOST_ENTRIES] = { time: this.clock(), part, id, text, isFirst, entity }
  }

  /** Offers entries from the newest back, and lists those that `accepts`. */
  search(accepts: (entry: Entry) => boolean): [number, string][] {
    const found: [number, string][] = []
    for (let back = 1; back <= this.entries.length && found.length < MOST_SHOWN; back++) {
      const entry = this.entries[(this.count - back) % MOST_ENTRIES]
      if (!accepts(entry)) continue
      found.push([entry.time, entry.text])
      if (entry.isFirst) break
    }
    return found
  }

  historyOf(part: object, id: Id): [number, string][] {
    return this.search((entry) => entry.part === part && entry.id === id)
  }
}
