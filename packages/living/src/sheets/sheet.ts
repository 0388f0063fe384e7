import type { Column } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import type { TendedField, TendedRoot } from '@farfield/collective/tending'
import type { LivingKind } from '../definitions/kinds'
import type { Grid } from './grid'
import { grown } from './grown'
import { Rosters } from './rosters'
import { NO_SERIAL, Serials } from './serials'
import { Tracks } from './tracks'

/** The population may hold something about the row: a cached collective, a guest, or a member's record. */
export const KNOWN = 1
/** A lazy row is no longer what its rules alone would make it. */
export const TOUCHED = 2
/** A lazy row has caught up, and so ticks on time. */
export const AWAKE = 4
/** A lazy row is in the middle of catching up, or a party of being disbanded. */
export const BUSY = 8
/** Another process owns the row, so no rule runs on it or changes it. */
export const GHOST = 16

/** What the sheets of one kind share. */
export interface Form {
  readonly kind: LivingKind
  /** Its place among the kinds. */
  readonly number: number
  readonly fields: readonly TendedField[]
  /** In the order of their keys. */
  readonly sheets: Sheet[]
}

/** The settlements of one root, or all the parties of one kind, as rows of columns. */
export class Sheet {
  readonly kind: LivingKind
  readonly isLazy: boolean
  readonly rosters = new Rosters()
  readonly serials: Serials | null
  tracks: Tracks
  /** By field. They are replaced as a sheet of parties grows. */
  readonly columns: Column[]
  flags = new Uint8Array(0)
  /** For parties: when each must next be filed and swept. */
  dueAt = new Float64Array(0)
  /** For lazy rows: the time of the last tick that each had, and the place of that tick's rule among the kind's. */
  tickedTo = new Float64Array(0)
  tickedRule = new Float64Array(0)
  /** Settlements get one when they are first searched for. */
  grid: Grid | null = null

  /** Members that its rows were generated with, and what has happened since. `moved` is gains less losses. */
  initial = 0
  born = 0
  died = 0
  moved = 0
  standIns = 0

  constructor(
    readonly root: TendedRoot,
    readonly form: Form,
    readonly seed: number,
  ) {
    this.kind = form.kind
    this.isLazy = root.isChunked
    this.serials = form.kind.pool ? new Serials() : null
    this.tracks = new Tracks(this.serials !== null)
    this.columns = form.fields.map(({ type }) => new type(new ArrayBuffer(0), 0, 0))
    this.reserve(this.rows)
  }

  /** Some rows of parties may be free. */
  get rows(): number {
    return this.serials ? this.serials.rows : this.root.count
  }

  reserve(rows: number): void {
    if (rows <= this.flags.length) return
    this.flags = grown(this.flags, rows)
    this.rosters.reserve(rows)
    this.tracks.reserve(rows)
    for (let i = 0; i < this.columns.length; i++) this.columns[i] = grown(this.columns[i], rows)
    if (this.serials) this.dueAt = grown(this.dueAt, rows)
    if (!this.isLazy) return
    this.tickedTo = grown(this.tickedTo, rows)
    this.tickedRule = grown(this.tickedRule, rows, Number.POSITIVE_INFINITY)
  }

  has(row: number): boolean {
    return !this.serials || this.serials.byRow[row] !== NO_SERIAL
  }

  /** Its place in its root, which is what its address says. */
  numberAt(row: number): number {
    return this.serials ? this.serials.byRow[row] : row
  }

  referenceAt(row: number): Reference {
    return this.root.first + this.numberAt(row)
  }

  /** −1 if it has no such collective. */
  rowOf(reference: Reference): number {
    const number = reference - this.root.first
    if (!(number >= 0 && number < this.root.count)) return -1
    return this.serials ? this.serials.rowOf(number) : number
  }
}

/** One collective. It holds only until a party is next disbanded. */
export interface Row {
  readonly sheet: Sheet
  readonly row: number
}
