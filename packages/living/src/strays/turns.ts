import type { Reference } from '@farfield/collective'
import TinyQueue from 'tinyqueue'

export interface Turn {
  readonly reference: Reference
  /** When the change that it is waiting on was made. */
  readonly since: number
  readonly due: number
}

/** Those whose turns are due at one time. It is sorted, last first, when that time comes. */
interface Batch {
  readonly due: number
  readonly references: Reference[]
  isSorted: boolean
}

/** The leaves and collectives that wait to be looked at, by time and then by address. */
export class Turns {
  readonly waiting = new Map<Reference, Turn>()
  private readonly byTime = new Map<number, Batch>()
  private batches = new TinyQueue<Batch>([], (a, b) => a.due - b.due)

  constructor(private readonly sort: (references: Reference[]) => Reference[]) {}

  /** It replaces any turn that the same thing had. */
  set(turn: Turn): void {
    const { reference, due } = turn
    let batch = this.byTime.get(due)
    if (!batch) {
      batch = { due, references: [], isSorted: false }
      this.byTime.set(due, batch)
      this.batches.push(batch)
    }
    batch.references.push(reference)
    batch.isSorted = false
    this.waiting.set(reference, turn)
  }

  /** The next that is due. It stays among the waiting, for the caller to set again or to delete. */
  take(now: number): Turn | undefined {
    for (let batch = this.batches.peek(); batch && batch.due <= now; batch = this.batches.peek()) {
      if (!batch.isSorted) this.sort(batch.references).reverse()
      batch.isSorted = true
      const reference = batch.references.pop()
      const turn = reference === undefined ? undefined : this.waiting.get(reference)
      if (turn?.due === batch.due) return turn
      if (reference !== undefined) continue
      this.batches.pop()
      this.byTime.delete(batch.due)
    }
    return undefined
  }

  clear(): void {
    this.waiting.clear()
    this.byTime.clear()
    this.batches = new TinyQueue<Batch>([], (a, b) => a.due - b.due)
  }
}
