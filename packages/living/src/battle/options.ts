import type { Point } from '@farfield/base'
import type { Entity, Population, Reference } from '@farfield/collective'
import type { Draw } from '@farfield/memento'
import type { Acting } from '../definitions/acting'
import type { LivingRule } from '../definitions/rules'
import type { Living } from '../living'
import type { BattleParameters } from './parameters'

/** The live members of one side, for one beat of the fine rule. */
export interface MeleeSide {
  readonly reference: Reference
  readonly entities: readonly Entity[]
  /** How many of them the coarse rule would have at blows, for placing those who have just unfolded. */
  readonly frontage: number
  /** Gives one of them a wound, and returns whether he is dead. Once either side has broken, it does nothing. */
  wound(entity: Entity): boolean
}

export interface Melee {
  readonly sides: readonly [MeleeSide, MeleeSide]
  /** Where the two lines meet, and the direction from the first side to the second. */
  readonly position: Point
  readonly forward: Point
  /** The time of this beat, and the seconds since the lines met, which are negative during the approach. */
  readonly time: number
  readonly sinceContact: number
  readonly draw: Draw
}

export interface BattleOutcome<A, B> {
  readonly a: Acting<A>
  readonly b: Acting<B>
  /** Both are null if the battle was broken off from outside, as when a side is disbanded. */
  readonly winner: Acting<A> | Acting<B> | null
  readonly loser: Acting<A> | Acting<B> | null
  /** How many each side began with. */
  readonly starts: readonly [number, number]
  /** From the start of the approach. */
  readonly seconds: number
}

export interface BattleOptions<A, B> {
  name: string
  population: Population
  /** The approach begins as their centres come this near. */
  within: number
  when?(a: Acting<A>, b: Acting<B>): boolean
  /** How many wounds kill, the seconds between one fighter's swings, and the share of swings that wound. */
  blows: number
  cooldown: number
  accuracy: number
  /** What `calibrate` fits. */
  parameters?: Partial<BattleParameters>
  /** The fastest that a side closes in, in metres a second. Default 2. */
  pace?: number
  /** How far behind the line the centre of so many members halts. Default: half the square root of their number. */
  standOff?(members: number): number
  /** A side breaks when it is down to this share of those that it began with. Default 0, which is to the last man. */
  breaksAt?: number
  /** The seconds after which the side that has lost the greater share gives way. Default 600. */
  longest?: number
  /** The seconds for which a wound stays with the very member who folded with it. Default 60. */
  remembers?: number
  /** The seconds between coarse rounds, and between beats of `fine`. Defaults 1 and 0.25. */
  every?: number
  beat?: number
  /** Keys all of a battle's dice, so that it can be replayed. Default: a hash of the two addresses and the time. */
  seed?(a: Acting<A>, b: Acting<B>): number
  /** Runs on each beat while both sides have live members, and fights those against each other. */
  fine?(melee: Melee, seconds: number): void
  /** Runs as the approach begins. That is later than the meeting if a side had another battle to finish. */
  begin?(a: Acting<A>, b: Acting<B>): void
  end?(outcome: BattleOutcome<A, B>): void
}

export interface OngoingBattle {
  readonly a: Reference
  readonly b: Reference
  readonly position: Point
  readonly forward: Point
  readonly starts: readonly [number, number]
  readonly living: readonly [number, number]
  /** When the approach began, and when the lines meet. */
  readonly since: number
  readonly contactAt: number
}

export interface Battle {
  /** For `createLiving`. */
  readonly rules: readonly LivingRule[]
  /** The battles that are going on, oldest first. */
  list(living: Living): OngoingBattle[]
  /** Wounds a live fighter from outside any rule, as the player does. Returns whether that killed him. */
  wound(entity: Entity, wounds?: number): boolean
}
