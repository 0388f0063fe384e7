// What an encounter keeps of a battle. It is plain data, and its times are ages of the encounter.
import type { Point } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import { type Draw, drawFrom, seedOf } from '@farfield/memento'
import type { Acting } from '../definitions/acting'

/** A member's grade is this while he waits behind, and one more than his wounds once he is in the front. */
export const RESERVE = 0

export interface SideState {
  readonly reference: Reference
  readonly start: number
  /** By wounds: how many are in the front, of the folded members that aren't `known`. The rest are unhurt reserves. */
  readonly front: number[]
  /** Those who folded lately, their grades, and the time at which they join the histogram. */
  known: Reference[]
  grades: number[]
  knownUntil: number
  /** The seconds of its fighting that neither level has played yet, and the swings that are left over from the last round. */
  owed: number
  swings: number
  /** The end of the route that it was given for the approach, while it is on that. */
  goal: Point | null
}

export interface Field {
  readonly sides: [SideState, SideState]
  readonly position: Point
  readonly forward: Point
  readonly begunAt: number
  readonly contactAt: number
  /** All fighting up to this has been played, or is owed. */
  settledAt: number
  readonly seed: number
  rolls: number
  /** The side that has broken, or −1. */
  loser: number
}

/** It has no field while either side is still in another battle. */
export interface BattleState {
  field: Field | null
}

export const nextDraw = (field: Field): Draw => drawFrom(seedOf(field.seed, field.rolls++))

/** The battle that a collective is fighting. */
export function fieldOf(group: Acting, name: string): Field | null {
  if (group.engaged === 0) return null
  return (group.statesOf(name) as BattleState[]).find(({ field }) => field)?.field ?? null
}

export const sumOf = (counts: readonly number[]): number => counts.reduce((sum, count) => sum + count, 0)

/** The bin of a histogram that holds the item at a place. It is past the last bin if they hold too few. */
export function binAt(counts: readonly number[], place: number): number {
  let bin = 0
  for (let left = place; bin < counts.length && left >= counts[bin]; bin++) left -= counts[bin]
  return bin
}
