import type { Members } from '@farfield/memento'
import { Frame } from './frame'

export const NEVER = Number.POSITIVE_INFINITY

/** The leaves of one collective, by slot. It can be made again from the seed and the memento while none is live. */
export class Roster implements Members {
  readonly frame = new Frame()
  readonly offsets: Float64Array
  /** The longest of the offsets. */
  reach = 0
  readonly generated: Float64Array
  /** Out of date for a live leaf, whose columns hold the truth. */
  readonly values: Float64Array
  /** 0 unless the leaf is live. */
  readonly entities: Uint32Array
  readonly dwellsUntil: Float64Array
  /** When a live leaf that is easing back into its slot will be there. */
  readonly foldsAt: Float64Array

  constructor(
    readonly isDead: Uint8Array,
    readonly fields: number,
  ) {
    const size = isDead.length
    this.offsets = new Float64Array(size * 3)
    this.generated = new Float64Array(size * fields)
    this.values = new Float64Array(size * fields)
    this.entities = new Uint32Array(size)
    this.dwellsUntil = new Float64Array(size)
    this.foldsAt = new Float64Array(size).fill(NEVER)
  }

  isTouched(slot: number): boolean {
    for (let at = slot * this.fields; at < (slot + 1) * this.fields; at++)
      if (this.values[at] !== this.generated[at]) return true
    return false
  }

  statusOf(slot: number): Status {
    if (this.isDead[slot]) return 'dead'
    if (this.entities[slot] !== 0) return 'live'
    return this.isTouched(slot) ? 'folded' : 'implicit'
  }
}

/** An implicit thing has nothing stored, a live one is an entity, and a folded one has a memento. */
export type Status = 'implicit' | 'live' | 'folded' | 'dead'
