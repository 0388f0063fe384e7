import type { Kernels } from '@farfield/base'
import type { Population } from '@farfield/collective'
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
  readonly levels: readonly [string, Levels | SingleLevel][]
}

export function subjectsOf(game: object): Subjects {
  const names = new Map<object, string>()
  const collect = (owner: object, prefix: string): void => {
    for (const [key, value] of Object.entries(owner)) {
      if (typeof value === 'object' && value && !ArrayBuffer.isView(value) && !names.has(value))
        names.set(value, prefix + key)
    }
  }
  collect(game, '')
  // One step further finds a plugin's levels, or a list of populations.
  for (const [value, name] of [...names]) collect(value, `${name}.`)
  const having = <T>(...keys: PropertyKey[]): [string, T][] =>
    [...names].filter(([value]) => keys.every((key) => key in value)).map(([value, name]) => [name, value as T])
  return {
    scheduler: having<Scheduler<string>>('systems', 'phases', 'time')[0]?.[1],
    // A table has the same mark, and a capacity of its own.
    world: having<World>(Symbol.for('farfield.storage')).find(([, owner]) => !('capacity' in owner))?.[1],
    populations: having('census', 'references', 'explain'),
    levels: having('ladder', 'explain', 'onEnter'),
  }
}
