import type { Point } from '@farfield/base'
import type { Effect, Entity, Reference } from '@farfield/collective'
import type { Dice, Draw } from '@farfield/memento'
import type { LivingKind } from './kinds'

/** As `conserve` names it: `food`, or `Granary.food`. */
export type QuantityOf<K> = unknown extends K
  ? string
  : { [Key in keyof K & string]: K[Key] extends number ? Key : `${Key}.${keyof K[Key] & string}` }[keyof K & string]

/**
 * A settlement or a party, as a rule is given it. What the rule does takes effect once the rule returns, and not at
 * all if the rule throws. The object is valid only during the rule, so keep its `reference` instead.
 */
export interface Acting<K = unknown, Traits = unknown> {
  /** Names the collective, during the rule and after it. */
  readonly reference: Reference
  /** The kind of settlement or party. */
  readonly kind: LivingKind
  /** Whether another region owns it. A ghost has the values that were last heard of, and only effects can change it. */
  readonly isGhost: boolean
  /** The collective's own values, which the rule may read and write. */
  readonly kept: K
  /** The traits are generated on each read, so put what a frequent rule needs in `kept`. */
  readonly traits: Traits
  /** The exact time of the tick, the arrival or the meeting. */
  readonly time: number
  /** Where its centre is at `time`. */
  readonly position: Point
  /** How many members it has, counting what this rule has done so far. */
  readonly living: number
  /** How many more members would fit, counting what this rule has done so far. */
  readonly room: number
  /** How many of its members are entities. */
  readonly live: number
  /** Lists the entities of its live members. */
  entities(): Entity[]
  /** Lists the references of the members that it had when the rule began, the longest serving first. */
  members(): Reference[]
  /** How many lasting encounters it is in. */
  readonly engaged: number
  /** Lists the states of its lasting encounters that have a name, to read or to change in place. */
  statesOf(encounter: string): unknown[]
  /** The end of its route, or null if it is at rest. */
  readonly destination: Point | null

  /** Adds as many newborn members as there is room for, up to `count`, and returns how many it added. */
  bear(count: number): number
  /** Kills up to `count` members, the longest serving first, and returns how many it killed. */
  kill(count: number): number
  /**
   * Kills as `kill` does, but passes over members that are live. With a `draw`, it picks among the others at random.
   */
  killFolded(count: number, draw?: Draw): number
  /**
   * Moves up to `count` members, the longest serving first, to a collective of the same kind of leaf. It returns how
   * many it moved.
   */
  transfer(to: Acting, count: number): number
  /** Kills one member, by reference. */
  killMember(member: Reference): void
  /** Picks at random one of the members that it had when the rule began. It returns null if it had none. */
  pick(dice: Dice): Reference | null
  /** Queues an effect for any leaf or collective, as the population's `send` does. */
  send<Data>(target: Reference, effect: Effect<never, Data> | Effect<unknown, Data>, data: NoInfer<Data>): void
  /**
   * Moves a whole amount of a quantity that both collectives `conserve`, as far as this one has it and the other can
   * hold it. It returns how much it moved.
   */
  give<Own>(this: { readonly kept: Own }, to: Acting, quantity: QuantityOf<NoInfer<Own>>, amount: number): number

  /**
   * Sends a party through some points in straight lines, at a speed in metres a second. The party sets out at `time`,
   * drops any earlier route, and stays at the last point.
   */
  travel(points: readonly Point[], options: { speed: number }): void
  /** Stops a party where it is. */
  halt(): void
  /** Ends a party. Any members that are left become strays where they stand, so transfer or kill them first. */
  disband(): void
  /** Makes an empty party, by default at this one's position. */
  found<Other, OtherTraits>(kind: LivingKind<Other, OtherTraits>, at?: Point): Acting<Other, OtherTraits>
  /**
   * Takes another collective into the same rule, to read and act on. It returns null if that is gone, paged out or of
   * another kind.
   */
  open<Other, OtherTraits>(
    reference: Reference,
    kind: LivingKind<Other, OtherTraits>,
  ): Acting<Other, OtherTraits> | null
  /** Lists the other collectives of a kind whose centres are within a radius, the nearest first. */
  near(kind: LivingKind, radius: number): Reference[]
  /** Adds a line to the history, with an `amount` and an `other` thing if the story needs them. */
  note(what: string, details?: { amount?: number; other?: Reference }): void
}
