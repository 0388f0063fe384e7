import type { Point } from '@farfield/base'
import type { Entity, Population, Reference } from '@farfield/collective'
import type { Draw } from '@farfield/memento'
import type { Acting } from '../definitions/acting'
import type { LivingRule } from '../definitions/rules'
import type { Living } from '../living'
import type { BattleParameters } from './parameters'

/** The live members of one side, for one beat of the fine rule. */
export interface MeleeSide {
  /** The side's collective. */
  readonly reference: Reference
  /** The entities of its live members. */
  readonly entities: readonly Entity[]
  /** How many of those entities the dice would have at blows. Use it to place fighters who have just unfolded. */
  readonly frontage: number
  /**
   * Gives one of this side's entities a wound, and returns whether it is dead. Once either side has broken, it does
   * nothing.
   */
  wound(entity: Entity): boolean
}

/** What a battle's fine rule is given on each beat. */
export interface Melee {
  /** The live members of the two sides. */
  readonly sides: readonly [MeleeSide, MeleeSide]
  /** Where the two lines meet. */
  readonly position: Point
  /** The direction from the first side to the second. */
  readonly forward: Point
  /** The simulated time of this beat. */
  readonly time: number
  /** The seconds since the lines met, which are negative during the approach. */
  readonly sinceContact: number
  /** The dice for this beat. */
  readonly draw: Draw
}

/** How a battle ended. */
export interface BattleOutcome<A, B> {
  /** The side of the battle's first kind. */
  readonly a: Acting<A>
  /** The side of its second kind. */
  readonly b: Acting<B>
  /** The side that won, or null if the battle was broken off from outside, as when a side is disbanded. */
  readonly winner: Acting<A> | Acting<B> | null
  /** The side that lost, or null if there is no winner. */
  readonly loser: Acting<A> | Acting<B> | null
  /** How many members each side began with. */
  readonly starts: readonly [number, number]
  /** How long the battle took, from the start of the approach. */
  readonly seconds: number
}

/** The options of `defineBattle`. */
export interface BattleOptions<A, B> {
  /** Keys the battle's dice, and tells it apart in saves and errors. */
  name: string
  /** The population whose members fight. */
  population: Population
  /** The approach begins as the two centres come within this many metres. */
  within: number
  /** Says whether two collectives that have met are enemies. By default all are. */
  when?(a: Acting<A>, b: Acting<B>): boolean
  /** How many wounds kill a fighter, from 1 to 255. */
  blows: number
  /** The seconds between one fighter's swings. */
  cooldown: number
  /** The share of swings that wound, above 0 and at most 1. */
  accuracy: number
  /** The shape of the front line, which `calibrate` fits. Any parameter that is left out has its default. */
  parameters?: Partial<BattleParameters>
  /** The fastest that a side closes in, in metres a second. The default is 2. */
  pace?: number
  /**
   * Gives how many metres behind the line a side's centre halts. The default is half the square root of its members.
   */
  standOff?(members: number): number
  /**
   * A side loses when it is down to this share of the members that it began with. The default is 0, a fight to the
   * last.
   */
  breaksAt?: number
  /** The seconds after which the side that has lost the greater share gives way. The default is 600. */
  longest?: number
  /** The seconds for which wounds stay with the very members who folded with them. The default is 60. */
  remembers?: number
  /** The seconds between the rounds of the dice. The default is 1. */
  every?: number
  /** The seconds between calls of `fine`, whatever the step. The default is 0.25. */
  beat?: number
  /**
   * Gives a number that keys all of a battle's dice, for a replay. The default is a hash of the two addresses and the
   * time.
   */
  seed?(a: Acting<A>, b: Acting<B>): number
  /**
   * Fights the live members against each other, on each beat in which both sides have some. Without it, the dice fight
   * for live members too.
   */
  fine?(melee: Melee, seconds: number): void
  /** Runs as the approach begins. That is later than the meeting if a side had another battle to finish. */
  begin?(a: Acting<A>, b: Acting<B>): void
  /** Runs once as the battle ends. Both sides are at rest, so send them on from here. */
  end?(outcome: BattleOutcome<A, B>): void
}

/** A battle that is going on, for a map to show. */
export interface OngoingBattle {
  /** The side of the battle's first kind. */
  readonly a: Reference
  /** The side of its second kind. */
  readonly b: Reference
  /** Where the two lines meet. */
  readonly position: Point
  /** The direction from the first side to the second. */
  readonly forward: Point
  /** How many members each side began with. */
  readonly starts: readonly [number, number]
  /** How many members each side has left. */
  readonly living: readonly [number, number]
  /** The simulated time at which the approach began. */
  readonly since: number
  /** The simulated time at which the lines meet. */
  readonly contactAt: number
}

/** What `defineBattle` returns. */
export interface Battle {
  /** The battle's encounter and summaries. Put them in the `rules` of `createLiving`. */
  readonly rules: readonly LivingRule[]
  /** Lists the battles that are going on, oldest first. */
  list(living: Living): OngoingBattle[]
  /** Wounds a live fighter from outside any rule, as a player does, and returns whether that killed the fighter. */
  wound(entity: Entity, wounds?: number): boolean
}
