import { Frame } from './frame'

export const NEVER = Number.POSITIVE_INFINITY
export const LONG_AGO = Number.NEGATIVE_INFINITY

// What a slot holds. Those from DEAD on are empty.
export const PRESENT = 0
/** Present and remembered, which lasts even if its values go back to the generated ones. */
export const TOUCHED = 1
export const DEAD = 2
export const AWAY = 3
export const RETIRED = 4
/** A slot for a part, which generation left empty. */
export const VACANT = 5

export type Lists = Readonly<Record<string, readonly number[]>>

/** An implicit leaf has nothing stored, a live one is an entity, and a folded one has a memento. `stored` is out of memory. */
export type Status = 'implicit' | 'live' | 'folded' | 'dead' | 'retired' | 'stored'

/** The leaves of one node, by slot. While the node isn't active, it can be made again from the seed and the memento. */
export class Roster {
  frame = new Frame()
  readonly offsets: Float64Array
  /** The longest of the offsets. */
  reach = 0
  readonly generated: Float64Array
  /** Out of date for a live leaf, whose columns hold the truth. */
  readonly values: Float64Array
  readonly generatedLists: Lists[] = []
  readonly lists: Lists[] = []
  readonly epochs: Uint32Array
  /** The time for which ambient slots were last brought up to date. */
  refilledAt = Number.NaN
  /** 0 unless the leaf is live. */
  readonly entities: Uint32Array
  readonly pins: Uint32Array
  readonly dwellsUntil: Float64Array
  /** When a live leaf that is easing back into its slot will be there. */
  readonly foldsAt: Float64Array

  constructor(
    readonly marks: Uint8Array,
    readonly fields: number,
  ) {
    const size = marks.length
    this.offsets = new Float64Array(size * 3)
    this.generated = new Float64Array(size * fields)
    this.values = new Float64Array(size * fields)
    this.epochs = new Uint32Array(size)
    this.entities = new Uint32Array(size)
    this.pins = new Uint32Array(size)
    this.dwellsUntil = new Float64Array(size)
    this.foldsAt = new Float64Array(size).fill(NEVER)
  }

  /** Whether the memento has anything to say about a slot. */
  isStored(slot: number): boolean {
    return this.marks[slot] !== PRESENT && this.marks[slot] !== VACANT
  }

  /** Of a slot that isn't empty. */
  statusOf(slot: number): 'implicit' | 'live' | 'folded' {
    return this.entities[slot] !== 0 ? 'live' : this.isStored(slot) ? 'folded' : 'implicit'
  }
}
