// A tended collective has its members, values and motion in a keeper's columns, and not in records.
import type { Point, SavedData, SavedValue } from '@farfield/base'
import type { Collective } from './collective'
import type { Reference } from './reference'

/** The epoch of a slot that nobody is in. */
export const VACANT = 0xffffffff

export interface KeeperCensus {
  initial: number
  born: number
  retired: number
  /** The slots of tended roots that have a member, or that someone who has left still claims. */
  slots: number
}

/** All that the rest of a population asks about its tended collectives. `@farfield/living` implements it. */
export interface Keeper {
  exists(group: Reference): boolean
  livingIn(group: Reference): number
  /** Writes the epoch of the member in each slot, or `VACANT`. */
  writeEpochs(group: Reference, epochs: Uint32Array): void
  /** The address that a leaf was generated at, which is another if it was moved while nobody knew it. */
  birthOf(leaf: Reference): Reference
  /** By cell. */
  valuesOf(group: Reference): number[]
  setValues(group: Reference, values: readonly unknown[]): void
  /** Null once it has been dissolved. */
  courseOf(party: Reference): readonly number[] | null
  /** A reference and a sphere for each party in a tile of its pool. The array is reused. */
  partiesIn(pool: Collective, tile: number, time: number): readonly number[]
  /** Every collective that is in memory. */
  groups(): Iterable<Reference>

  found(kind: Collective, at: Point, valuesFrom: (initial: readonly unknown[]) => readonly unknown[]): Reference
  travel(group: Reference, points: readonly Point[], speed: number): void
  disband(party: Reference): void
  /** Whether it is in a lasting encounter. */
  isEngaged(group: Reference): boolean
  roomIn(group: Reference): number
  checkRoom(group: Reference, count: number): void
  /** Where in its formation the next to join will stand. It throws if there is no room. */
  nextPlaceIn(group: Reference): Point
  /** A leaf of a resident root has died or been retired. */
  ended(leaf: Reference): void
  /** Keeps an effect for a settlement whose chunk is out of memory, or for one of its members. */
  postpone(target: Reference, effect: string, data: unknown): void

  /** The roots are given by the references of their tops. */
  admit(top: Reference): void
  /** Before a root's guests are set free. */
  settle(top: Reference): void
  release(top: Reference): void

  /** Runs every tick that lazy collectives still owe. */
  catchUp(): void
  census(): KeeperCensus
  hash(): number
  save(): SavedData
  load(saved: SavedValue | null, conversionOf: (kind: Collective) => Conversion | null): void
}

/** Brings the saved cells of one kind up to date. */
export interface Conversion {
  readonly isCurrent: boolean
  convert(values: readonly (number | undefined)[], group: Reference): readonly unknown[] | null
}
