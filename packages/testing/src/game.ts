import { findParts, type Kernels } from '@farfield/base'
import type { Population } from '@farfield/collective'
import type { Living } from '@farfield/living'
import type { Levels, SingleLevel } from '@farfield/lod'
import type { Scheduler } from '@farfield/scheduler'
import type { World } from '@farfield/soa'

/** What `createGame` is given. */
export interface GameSettings {
  seed: number
  size?: number
  budget?: number
  fullDetail?: boolean
  kernels?: Kernels
  /** Steps a second. It is given only if the option `otherHertz` is. */
  hertz?: number
}

/** The kit looks among a game's other properties for its scheduler, populations and levels. */
export interface Game<Input = never> {
  step(dt: number, input: Input): unknown
  dispose?(): void
  /** Equal for equal states. */
  hash?(): unknown
  /** With both, a replay is saved partway and goes on in a new game. */
  save?(): unknown
  load?(saved: never): unknown
}

/** What the laws apply to, each under the name of its property. */
export interface Subjects {
  readonly scheduler: Scheduler<string> | undefined
  readonly world: World | undefined
  readonly populations: readonly [string, Population][]
  readonly livings: readonly Living[]
  readonly levels: readonly [string, Levels | SingleLevel][]
}

export function subjectsOf(game: object): Subjects {
  const find = findParts(game)
  return {
    scheduler: find<Scheduler<string>>('scheduler')[0]?.[1],
    world: find<World>('world')[0]?.[1],
    populations: find('population'),
    livings: find<Living>('living').map(([, living]) => living),
    levels: find('levels'),
  }
}

/** A game may hand out a wrapper of its population, so they are matched by name. */
export const livingOf = ({ livings }: Subjects, { name }: Population): Living | undefined =>
  livings.find(({ population }) => population.name === name)
