import type { Point } from '@farfield/base'
import type { Effect, Entity, Reference } from '@farfield/collective'
import type { Dice, Draw } from '@farfield/memento'
import type { LivingKind } from './kinds'

/** As `conserve` names it: `food`, or `Granary.food`. */
export type QuantityOf<K> = unknown extends K
  ? string
  : { [Key in keyof K & string]: K[Key] extends number ? Key : `${Key}.${keyof K[Key] & string}` }[keyof K & string]

/**
 * A settlement or a party, while a rule has it. Nothing that is done to it takes effect until the rule has returned, and
 * nothing at all if the rule throws. Keep its `reference`, and not this.
 */
export interface Acting<K = unknown, Traits = unknown> {
  readonly reference: Reference
  readonly kind: LivingKind
  /** Whether another region owns it. A ghost has the values that were last heard of, and only effects can change it. */
  readonly isGhost: boolean
  /** Its own values, to read and to write. */
  readonly kept: K
  /** Generated on each read, so put what a frequent rule needs in `kept`. */
  readonly traits: Traits
  /** The exact time of the tick, the arrival or the meeting. */
  readonly time: number
  readonly position: Point
  /** How many members it has, and how many more would fit. Both count what this rule has done. */
  readonly living: number
  readonly room: number
  /** How many of its members are entities, and which. */
  readonly live: number
  entities(): Entity[]
  /** The references of the members that it had when the rule began, the longest serving first. */
  members(): Reference[]
  /** How many lasting encounters it is in. */
  readonly engaged: number
  /** The states of those of them that have a name, to read or to change in place. */
  statesOf(encounter: string): unknown[]
  /** The end of its route, or null if it is at rest. */
  readonly destination: Point | null

  /** Each of these does as many as it can, and returns how many. Those who have been members longest go first. */
  bear(count: number): number
  kill(count: number): number
  /** As `kill`, but it passes over members that are live. With a draw, it takes any of the others at random. */
  killFolded(count: number, draw?: Draw): number
  transfer(to: Acting, count: number): number
  /** Kills one member, by reference. */
  killMember(member: Reference): void
  /** One of the members that it had when the rule began, or null. */
  pick(dice: Dice): Reference | null
  /** Queues an effect for any leaf or collective, as the population's `send` does. */
  send<Data>(target: Reference, effect: Effect<never, Data> | Effect<unknown, Data>, data: NoInfer<Data>): void
  /** Moves a whole amount of something that both conserve, as far as this one has it and that one can hold it. */
  give<Own>(this: { readonly kept: Own }, to: Acting, quantity: QuantityOf<NoInfer<Own>>, amount: number): number

  /** Only for a party. It sets out at `time`, through some points in straight lines, and stays at the last. */
  travel(points: readonly Point[], options: { speed: number }): void
  halt(): void
  /** Ends a party. Any members that are left are set free where they stand. */
  disband(): void
  /** Makes an empty party, by default at this one's position. */
  found<Other, OtherTraits>(kind: LivingKind<Other, OtherTraits>, at?: Point): Acting<Other, OtherTraits>
  /** Takes another collective into the same rule. Null if it is gone, stored or of another kind. */
  open<Other, OtherTraits>(
    reference: Reference,
    kind: LivingKind<Other, OtherTraits>,
  ): Acting<Other, OtherTraits> | null
  /** The other collectives of a kind whose centres are within a radius, the nearest first. */
  near(kind: LivingKind, radius: number): Reference[]
  /** Adds a line to the history. */
  note(what: string, details?: { amount?: number; other?: Reference }): void
}
