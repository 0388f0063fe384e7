import type { Point } from '@farfield/base'
import type { Population, Reference } from '@farfield/collective'
import type { Plugin } from '@farfield/scheduler'
import type { Acting } from './definitions/acting'
import type { LivingEvent, Note, Stop } from './definitions/events'
import type { LivingKind } from './definitions/kinds'
import type { LivingRule } from './definitions/rules'
import type { Entrance } from './members/entrances'

/** The options of `createLiving`. */
export interface LivingOptions {
  /**
   * The ticks, arrivals, encounters and summaries, or lists of them. Rules that are due at the same time run in this
   * order. The default is none.
   */
  rules?: readonly (LivingRule | readonly LivingRule[])[]
  /**
   * Gives the point where a newcomer first appears if an observer could notice, such as the door nearest to the
   * newcomer's `place`. By default, and if it returns undefined, a newcomer starts beside another member.
   */
  entrance?: Entrance
  /** The plane that parties mostly move in. The default is `'xz'`. */
  plane?: 'xz' | 'xy'
  /**
   * The width in metres of a cell of the grid that finds meetings. It affects speed, and never what happens. The
   * default is 25 times the longest `within`, or 1,000 if there are no encounters.
   */
  cellSize?: number
  /**
   * The most ticks that settlements in newly loaded chunks run in one step before anything reads them. The default is
   * 2,000.
   */
  catchUpPerStep?: number
  /** How many notes the history keeps. The default is 1,000. */
  notes?: number
}

export type ColumnsFor<K> = {
  readonly [Key in keyof K]: K[Key] extends number ? ArrayLike<number> : ColumnsFor<K[Key]>
}

/**
 * The settlements of one root, or the parties of one kind, as columns for a map to read. Ask for it again after each
 * step.
 */
export interface Roll<K = unknown> {
  /** How many rows there are. In a roll of parties, some rows may be free. */
  readonly rows: number
  /** A column for each kept field, by row. */
  readonly kept: ColumnsFor<K>
  /** The number of members, by row. */
  readonly living: ArrayLike<number>
  /** Gives the reference of a row's collective, or −1 if the row is free. */
  referenceAt(row: number): Reference
  /** Writes to `out` where a row's collective is at a time in the present step. */
  locate(row: number, time: number, out: Point): void
}

/** An encounter that has begun and has not yet ended. */
export interface OngoingEncounter {
  /** The name that was given to `defineEncounter`. */
  readonly name: string
  /** The collective of the encounter's first kind. */
  readonly a: Reference
  /** The collective of its second kind. */
  readonly b: Reference
  /** The simulated time at which they met. */
  readonly since: number
  /** A copy of the encounter's state. */
  readonly state: unknown
}

/** What a settlement or a party is doing. `population.group` gives its values and its members. */
export interface Doings {
  /** The kind of settlement or party. */
  readonly kind: LivingKind
  /** Where its centre is now. */
  readonly position: Point
  /** Its stops, from the start of the present leg to the end of the route. The list is empty at rest. */
  readonly route: readonly Stop[]
  /** The lasting encounters that it is in. */
  readonly encounters: readonly OngoingEncounter[]
  /** The notes in the history that name it, oldest first. */
  readonly notes: readonly Note[]
}

/** Runs the rules of one population's settlements and parties. Add it to the scheduler after the population. */
export interface Living extends Plugin {
  /** The population that it was created for. */
  readonly population: Population
  /** The population's kinds of settlement and party. */
  readonly kinds: readonly LivingKind[]
  /** Its rules, as one flat list. */
  readonly rules: readonly LivingRule[]
  /**
   * Acts on a collective now, as a rule would, and returns what `change` returns. It throws at once if `change` fails.
   * If the collective is gone or paged out, it calls nothing and returns undefined.
   */
  change<K, Traits, Result>(
    group: Reference,
    kind: LivingKind<K, Traits>,
    change: (group: Acting<K, Traits>) => Result,
  ): Result | undefined
  /**
   * Makes an empty party, and lets `prepare` give it members, values and a route. It throws at once if `prepare`
   * fails.
   */
  found<K, Traits>(kind: LivingKind<K, Traits>, at: Point, prepare?: (party: Acting<K, Traits>) => void): Reference
  /**
   * Says what a collective is doing. It returns null if that is gone, paged out, or neither a settlement nor a party.
   */
  inspect(group: Reference): Doings | null
  /** Lists the collectives of a kind whose centres are within a radius, the nearest first. */
  within(kind: LivingKind, centre: Point, radius: number): Reference[]
  /** Gives all the collectives of a kind as columns, with one roll for each root. */
  rollsOf<K>(kind: LivingKind<K>): Roll<K>[]
  /** Lists every encounter that is going on, oldest first. */
  encounters(): OngoingEncounter[]
  /** Lists the latest notes, oldest first. Notes are saved, but are not part of the state hash. */
  notes(): Note[]
  /** Estimates the size of its part of a save, without the notes. It reads every collective. */
  bytes(): number
  /**
   * Tells a listener of each founding, route, arrival, meeting, parting, disbanding and note. It returns a function
   * that stops the listener.
   */
  onEvent(listener: (event: LivingEvent) => void): () => void
  /** Gives the address that a member was born at, which stays the same however often the member is transferred. */
  birthOf(member: Reference): Reference
  /**
   * Gives the present reference of the member who was born at an address, or null if that member is dead or paged out.
   * It may search every collective.
   */
  find(birth: Reference): Reference | null
}
