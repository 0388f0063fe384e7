import type { Point } from '@farfield/base'
import type { Population, Reference } from '@farfield/collective'
import type { Plugin } from '@farfield/scheduler'
import type { Acting } from './definitions/acting'
import type { LivingEvent, Note, Stop } from './definitions/events'
import type { LivingKind } from './definitions/kinds'
import type { LivingRule } from './definitions/rules'
import type { Entrance } from './members/entrances'

export interface LivingOptions {
  /** Ticks, arrivals, encounters and summaries, or lists of them. Those that fall at one time run in this order. */
  rules?: readonly (LivingRule | readonly LivingRule[])[]
  /** Where a newcomer first appears, if an observer could notice. Default: beside one who was there already. */
  entrance?: Entrance
  /** The plane that parties mostly move in. Default `'xz'`. */
  plane?: 'xz' | 'xy'
  /** Of the grid that finds meetings. It changes only the speed. Default: 25 times the longest `within`, or 1,000. */
  cellSize?: number
  /** The most ticks in one step that lazy settlements run ahead of need. Default 2,000. */
  catchUpPerStep?: number
  /** How many notes the history keeps. Default 1,000. */
  notes?: number
}

export type ColumnsFor<K> = {
  readonly [Key in keyof K]: K[Key] extends number ? ArrayLike<number> : ColumnsFor<K[Key]>
}

/** The settlements of one root, or the parties of one kind, to read in bulk. Ask for it again after each step. */
export interface Roll<K = unknown> {
  /** Some rows of parties are free. */
  readonly rows: number
  readonly kept: ColumnsFor<K>
  readonly living: ArrayLike<number>
  /** −1 for a free row. */
  referenceAt(row: number): Reference
  /** Where a row is at a time in the present step. */
  locate(row: number, time: number, out: Point): void
}

export interface OngoingEncounter {
  readonly name: string
  readonly a: Reference
  readonly b: Reference
  readonly since: number
  /** A copy. */
  readonly state: unknown
}

/** What a settlement or a party is doing. `population.group` gives its values and its members. */
export interface Doings {
  readonly kind: LivingKind
  readonly position: Point
  /** From the start of its present leg to its end. It is empty at rest. */
  readonly route: readonly Stop[]
  readonly encounters: readonly OngoingEncounter[]
  /** Those of the history's notes that name it, oldest first. */
  readonly notes: readonly Note[]
}

/** The rules of one population's settlements and parties. Add it to the scheduler after the population. */
export interface Living extends Plugin {
  readonly population: Population
  readonly kinds: readonly LivingKind[]
  readonly rules: readonly LivingRule[]
  /** Acts on a collective now, as a rule would. Returns undefined, without calling, if it is gone or stored. */
  change<K, Traits, Result>(
    group: Reference,
    kind: LivingKind<K, Traits>,
    change: (group: Acting<K, Traits>) => Result,
  ): Result | undefined
  /** Makes an empty party, and lets `prepare` give it members, values and a route. */
  found<K, Traits>(kind: LivingKind<K, Traits>, at: Point, prepare?: (party: Acting<K, Traits>) => void): Reference
  /** Null if it is gone, stored, or neither a settlement nor a party. */
  inspect(group: Reference): Doings | null
  /** The collectives of a kind whose centres are within a radius, the nearest first. */
  within(kind: LivingKind, centre: Point, radius: number): Reference[]
  rollsOf<K>(kind: LivingKind<K>): Roll<K>[]
  /** Every encounter that is going on, oldest first. */
  encounters(): OngoingEncounter[]
  /** The latest notes, oldest first. */
  notes(): Note[]
  /** About how large its part of a save is, without the notes. It reads every collective. */
  bytes(): number
  /** Returns a function that stops the listener. */
  onEvent(listener: (event: LivingEvent) => void): () => void
  /** The address that a member was born at, which is the same wherever he has been moved. */
  birthOf(member: Reference): Reference
  /** The reference of whoever was born at an address, or null if he is dead or stored. It may search every roster. */
  find(birth: Reference): Reference | null
}
