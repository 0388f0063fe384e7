import { findParts, type Kernels } from '@farfield/base'
import type { Population } from '@farfield/collective'
import type { Living } from '@farfield/living'
import type { Levels, SingleLevel } from '@farfield/lod'
import type { Scheduler } from '@farfield/scheduler'
import type { World } from '@farfield/soa'

/** What `createGame` is given. */
export interface GameSettings {
  /** The seed of the world. */
  seed: number
  /** The size of the world, from the option `settings`. */
  size?: number
  /** The most live leaves, from the option `settings`. */
  budget?: number
  /** Asks for the game with no levels of detail, as the twin to compare with. */
  fullDetail?: boolean
  /** Asks for the SIMD kernels or their scalar twins, which must give the same state. */
  kernels?: Kernels
  /** The steps in a second. It is given only if the option `otherHertz` is. */
  hertz?: number
}

/**
 * What `createGame` returns. The kit looks among its other properties for its scheduler, populations, living worlds
 * and levels.
 */
export interface Game<Input = never> {
  /** Advances the game by one frame of `dt` seconds. */
  step(dt: number, input: Input): unknown
  /** Frees the game once the kit has finished with it. */
  dispose?(): void
  /** Gives a value that is equal for equal states. */
  hash?(): unknown
  /** If a game has both `save` and `load`, a replay is saved partway and goes on in a new game. */
  save?(): unknown
  /** Takes what `save` returned. */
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
