// A tended collective has its members, values and motion in a keeper's columns, and not in records.
import type { Json, Point, SavedData, SavedValue } from '@farfield/base'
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
  share(neighbours: Neighbours): SharedKeeper
  load(saved: SavedValue | null, conversionOf: (kind: Collective) => Conversion | null): void
}

/** Brings the saved cells of one kind up to date. */
export interface Conversion {
  readonly isCurrent: boolean
  convert(values: readonly (number | undefined)[], group: Reference): readonly unknown[] | null
}

/** Who is in a settlement or a party, and where it is going. */
export interface TendedState {
  readonly cursor: number
  /** A seat, how many follow on from it, and their birth: a reference, −1 for their own seats, or −2 less a guest's. */
  readonly runs: readonly (readonly [seat: number, count: number, birth: number])[]
  /** A time and a point for each of a party's stops. A settlement has none. */
  readonly stops: readonly number[]
}

/** What a keeper asks and tells when its population is only part of a world. */
export interface Neighbours {
  ownsPoint(point: Point): boolean
  changed(group: Reference): void
  /** A party has met a ghost. With −1, it has reached the end of its route in a chunk that another owns. */
  strayed(party: Reference, ghost: Reference): void
}

export interface SharedKeeper {
  /** `isTouched` is false for a lazy one that is only what its rules have made it. Null if it isn't in memory. */
  stateOf(group: Reference): (TendedState & { readonly isTouched: boolean }) | null
  /** Replaces a collective, as it was at a time. A cell with no value takes the generated one. */
  put(
    group: Reference,
    state: TendedState & { readonly isTouched: boolean },
    values: readonly unknown[],
    time: number,
    isOwn: boolean,
  ): void
  /** Writes a position and a velocity, without the population having to know the collective. False if it is gone. */
  locate(group: Reference, out: Float64Array): boolean
  /** Makes a party a ghost where it stands. */
  disown(party: Reference): void
  /** Takes away a party's ghost. A settlement keeps what was last known of it. */
  erase(group: Reference): void
  /** Asks again which settlements are owned. One that has become so is as it was generated. */
  survey(): void
  /** Generates some fields of every settlement again. */
  regenerate(kind: Collective, cells: readonly number[]): void
  hasTouched(top: Reference): boolean
  noteBirth(leaf: Reference, birth: Reference): void
  /** Those that are within the range of one of its encounters. */
  contactsOf(group: Reference): { readonly a: Reference; readonly b: Reference; readonly data: Json }[]
  putContact(a: Reference, b: Reference, data: SavedValue): void
  /** How many parties of a kind there have been, which can only be raised. */
  countOf(kind: Collective, least?: number): number
  /** Goes on to the population's time. With `isJump`, nothing happens on the way. */
  pass(isJump: boolean): void
  /** Runs some copying, during which no lazy settlement catches up. */
  holdBack(copy: () => void): void
}
