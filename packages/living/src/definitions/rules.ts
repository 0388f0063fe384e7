import { checkPositive, FarfieldError } from '@farfield/base'
import type { Entity } from '@farfield/collective'
import type { Draw } from '@farfield/memento'
import type { Acting } from './acting'
import type { LivingKind } from './kinds'

export interface RuleOptions {
  /** Its dice are keyed by this, so renaming it changes what happens. */
  name: string
  /** The seconds from one tick of a collective to its next. Collectives take turns. */
  every: number
  /** Promises that it reads and changes only its own collective, so that it can be run late. Default false. */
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

export interface SummaryOptions<K, Traits> {
  /** As a member unfolds, to give its entity its share of the collective's state. `live` counts it already. */
  dealOut(group: Acting<K, Traits>, entity: Entity, draw: Draw): void
  /** As a living member folds, to take its share back. `live` no longer counts it. */
  sumUp(group: Acting<K, Traits>, entity: Entity): void
}

export interface SummaryRule extends Readonly<SummaryOptions<unknown, unknown>> {
  readonly type: 'summary'
  readonly kind: LivingKind
}

/** Two collectives that have met, and what they have between them. */
export interface Encounter<A = unknown, B = unknown, State = unknown> {
  readonly a: Acting<A>
  readonly b: Acting<B>
  /** What `meet` returned. Change it in place. It is saved, so it must stay plain data. */
  readonly state: State
  /** The seconds since they met. */
  readonly age: number
  readonly draw: Draw
}

export type EndReason = 'over' | 'parted' | 'disbanded'

// biome-ignore lint/suspicious/noConfusingVoidType: a rule that can't end the encounter needs no return statement.
type Verdict = 'over' | void

export interface EncounterOptions<A, B, State> {
  name: string
  /** They meet as their centres come this near, and not again until they have parted. */
  within: number
  /** Asked as they meet. If it is false, they ignore each other until they next do. */
  when?(a: Acting<A>, b: Acting<B>): boolean
  /** Runs as they meet, and returns the state of an encounter that lasts. */
  meet?(a: Acting<A>, b: Acting<B>, draw: Draw): State
  /** The seconds between the rounds of `coarse`. Default 1. */
  every?: number
  /** Runs in every round, for all but the pairs of members that are both live. */
  coarse?(encounter: Encounter<A, B, NoInfer<State>>, seconds: number): Verdict
  /** Runs in every step in which both sides have live members, for the pairs of those. */
  fine?(encounter: Encounter<A, B, NoInfer<State>>, seconds: number): Verdict
  /** Runs once for an encounter that has `coarse` or `fine`, while both sides can still be read. */
  end?(encounter: Encounter<A, B, NoInfer<State>>, reason: EndReason): void
}

export interface EncounterRule extends Readonly<EncounterOptions<unknown, unknown, unknown>> {
  readonly type: 'encounter'
  readonly kinds: readonly [LivingKind, LivingKind]
  readonly every: number
}

export type LivingRule = TickRule | ArrivalRule | SummaryRule | EncounterRule

function checkKind<Kind extends LivingKind>(kind: Kind): Kind {
  if (kind?.isTended) return kind
  throw new FarfieldError(`A rule needs a kind from defineSettlement or defineParty, but ${kind?.name} is neither.`)
}

function checkName(name: string): string {
  if (typeof name === 'string' && name !== '') return name
  throw new FarfieldError('A rule needs a name, which keys its dice and tells it apart in saves and errors.')
}

/** Runs on each collective of a kind, every so many seconds, whether or not anyone is near. */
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

/** Runs at the exact time that a party reaches the end of its route. */
export function defineArrival<K, Traits>(
  kind: LivingKind<K, Traits>,
  run: (party: Acting<K, Traits>, draw: Draw) => void,
): LivingRule {
  if (!checkKind(kind).pool) throw new FarfieldError(`A ${kind.name} is a settlement, so it never arrives anywhere.`)
  return { type: 'arrival', kind, run: run as ArrivalRule['run'] }
}

/** Says how members' transient components sum up into their collective's state, and are dealt back out. */
export const defineSummary = <K, Traits>(kind: LivingKind<K, Traits>, options: SummaryOptions<K, Traits>): LivingRule =>
  ({ ...options, type: 'summary', kind: checkKind(kind) }) as SummaryRule

/** What happens when a collective of one kind comes near one of another, or of the same. */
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
