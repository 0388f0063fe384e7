import { checkPositive, FarfieldError } from '@farfield/base'
import type { Entity } from '@farfield/collective'
import type { Draw } from '@farfield/memento'
import type { Acting } from './acting'
import type { LivingKind } from './kinds'

/** The options of `defineRule`. */
export interface RuleOptions {
  /** Tells the rule apart in saves and errors. Its dice are keyed by the name, so renaming it changes what happens. */
  name: string
  /**
   * The seconds from one tick of a collective to its next. Collectives take turns, which spreads the work over the
   * steps.
   */
  every: number
  /**
   * Promises that the rule reads and changes only its own collective, so that it can be run late. Settlements in
   * chunks need this. The default is false.
   */
  local?: boolean
}

export interface TickRule extends Readonly<Required<RuleOptions>> {
  readonly type: 'tick'
  readonly kind: LivingKind
  run(group: Acting, seconds: number, draw: Draw): void
}

export interface ArrivalRule {
  readonly type: 'arrival'
  readonly kind: LivingKind
  run(party: Acting, draw: Draw): void
}

/**
 * The options of `defineSummary`. Both functions may write the collective's kept values and the states of its
 * encounters.
 */
export interface SummaryOptions<K, Traits> {
  /**
   * Runs as a member unfolds, to give its entity a share of the collective's state. `group.live` counts the member
   * already.
   */
  dealOut(group: Acting<K, Traits>, entity: Entity, draw: Draw): void
  /** Runs as a living member folds, to take its share back. `group.live` no longer counts the member. */
  sumUp(group: Acting<K, Traits>, entity: Entity): void
}

export interface SummaryRule extends Readonly<SummaryOptions<unknown, unknown>> {
  readonly type: 'summary'
  readonly kind: LivingKind
}

/** Two collectives that have met, and what they have between them. */
export interface Encounter<A = unknown, B = unknown, State = unknown> {
  /** The collective of the encounter's first kind. */
  readonly a: Acting<A>
  /** The collective of its second kind. */
  readonly b: Acting<B>
  /** What `meet` returned. Change it in place. It is saved, so it must stay plain data with finite numbers. */
  readonly state: State
  /** The seconds since they met. */
  readonly age: number
  /** The dice for this call. */
  readonly draw: Draw
}

export type EndReason = 'over' | 'parted' | 'disbanded'

// biome-ignore lint/suspicious/noConfusingVoidType: a rule that can't end the encounter needs no return statement.
type Verdict = 'over' | void

/**
 * The options of `defineEncounter`. An encounter lasts if it has `coarse` or `fine`, and is otherwise over once `meet`
 * has run.
 */
export interface EncounterOptions<A, B, State> {
  /** Keys the encounter's dice, and tells it apart in saves and errors. */
  name: string
  /** Two collectives meet as their centres come within this many metres, and not again until they have parted. */
  within: number
  /** Is asked as two collectives meet. If it returns false, they ignore each other until they next meet. */
  when?(a: Acting<A>, b: Acting<B>): boolean
  /** Runs as they meet, and returns the state of an encounter that lasts. */
  meet?(a: Acting<A>, b: Acting<B>, draw: Draw): State
  /** The seconds between the rounds of `coarse`. The default is 1. */
  every?: number
  /**
   * Runs in every round, and settles all but the pairs of members that are both live. Return `'over'` to end the
   * encounter.
   */
  coarse?(encounter: Encounter<A, B, NoInfer<State>>, seconds: number): Verdict
  /**
   * Runs in every step in which both sides have live members, and settles the pairs of those. Return `'over'` to end
   * the encounter.
   */
  fine?(encounter: Encounter<A, B, NoInfer<State>>, seconds: number): Verdict
  /**
   * Runs once as a lasting encounter ends, while both sides can still be read. The reason is `over`, `parted` or
   * `disbanded`.
   */
  end?(encounter: Encounter<A, B, NoInfer<State>>, reason: EndReason): void
}

export interface EncounterRule extends Readonly<EncounterOptions<unknown, unknown, unknown>> {
  readonly type: 'encounter'
  readonly kinds: readonly [LivingKind, LivingKind]
  readonly every: number
}

/** A tick, an arrival, a summary or an encounter, for the `rules` of `createLiving`. */
export type LivingRule = TickRule | ArrivalRule | SummaryRule | EncounterRule

function checkKind<Kind extends LivingKind>(kind: Kind): Kind {
  if (kind?.isTended) return kind
  throw new FarfieldError(`A rule needs a kind from defineSettlement or defineParty, but ${kind?.name} is neither.`)
}

function checkName(name: string): string {
  if (typeof name === 'string' && name !== '') return name
  throw new FarfieldError('A rule needs a name, which keys its dice and tells it apart in saves and errors.')
}

/**
 * Defines a rule that ticks for each collective of a kind every so many seconds, whether or not anyone is near. The
 * dice of `draw` are keyed by the collective's address, the rule's name and the time.
 */
export const defineRule = <K, Traits>(
  kind: LivingKind<K, Traits>,
  { name, every, local = false }: RuleOptions,
  run: (group: Acting<K, Traits>, seconds: number, draw: Draw) => void,
): LivingRule => ({
  type: 'tick',
  kind: checkKind(kind),
  name: checkName(name),
  every: checkPositive(`The every of ${name}`, every),
  local,
  run: run as TickRule['run'],
})

/** Defines a rule that runs at the exact time that a party reaches the end of its route. */
export function defineArrival<K, Traits>(
  kind: LivingKind<K, Traits>,
  run: (party: Acting<K, Traits>, draw: Draw) => void,
): LivingRule {
  if (!checkKind(kind).pool) throw new FarfieldError(`A ${kind.name} is a settlement, so it never arrives anywhere.`)
  return { type: 'arrival', kind, run: run as ArrivalRule['run'] }
}

/** Defines how members' transient components sum up into their collective's state, and are dealt back out. */
export const defineSummary = <K, Traits>(kind: LivingKind<K, Traits>, options: SummaryOptions<K, Traits>): LivingRule =>
  ({ ...options, type: 'summary', kind: checkKind(kind) }) as SummaryRule

/**
 * Defines what happens when a collective of one kind comes near one of another kind, or of the same. At least one kind
 * must be a party.
 */
export function defineEncounter<A, B, State = undefined>(
  a: LivingKind<A>,
  b: LivingKind<B>,
  options: EncounterOptions<A, B, State>,
): LivingRule {
  const { name, within, every = 1 } = options
  checkName(name)
  if (!checkKind(a).pool && !checkKind(b).pool)
    throw new FarfieldError(`One side of ${name} must be a party, since settlements never move.`)
  checkPositive(`The within of ${name}`, within)
  checkPositive(`The every of ${name}`, every)
  return { ...(options as EncounterOptions<unknown, unknown, unknown>), type: 'encounter', kinds: [a, b], every }
}
