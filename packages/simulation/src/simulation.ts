import type { Arena } from '@farfield/base'
import type { Population, Saves, SavesOptions } from '@farfield/collective'
import type { Levels } from '@farfield/lod'
import type { Plugin, Scheduler, System, SystemOptions, Time } from '@farfield/scheduler'
import type { Table, World } from '@farfield/soa'

export type Sections = NonNullable<SavesOptions['sections']>

/** All that a game runs on. Nothing here needs `this`, so it can be destructured, or spread into a game. */
export interface Simulation<
  Added extends string = never,
  TableName extends string = never,
  Adopted extends object = object,
> extends Saves {
  /** The memory that the world and the tables are in. */
  readonly arena: Arena
  /** A bitecs world, whose plugin is already in the scheduler. */
  readonly world: Adopted & World
  /** Runs the systems, and has the `time`. */
  readonly scheduler: Scheduler<Added>
  /** The tables of the option `tables`, under the same names. */
  readonly tables: Readonly<Record<TableName, Table>>
  /** It is there if the option `population` was given. */
  readonly population: Population | undefined
  /** Each entity's level. It is there if the option `lod` was given. */
  readonly tickRates: Levels | undefined
  /** Brings an entity that ticks slowly up to the present. Call it before you read or hit one that is no leaf. */
  catchUp(entity: number): void
  /** Adds a system to the scheduler. */
  addSystem(run: (time: Time) => void, options?: SystemOptions<Added>): System
  /**
   * Adds a plugin to the scheduler, and has `dispose` remove it. One with `save` and `load` is saved under its name.
   */
  addPlugin(plugin: Plugin): void
  /** Puts more state in saves and in the hash: tables, `savedFields`, and anything else with `save` and `load`. */
  addSections(sections: Sections): void
  /** Has `dispose` call `cleanUp` while the world and the arena still exist. The last to be added runs first. */
  onDispose(cleanUp: () => void): void
  /** Runs the fixed steps that `dt` seconds of real time pay for, and returns how many ran. */
  step(dt: number): number
  /** A uint32 that is equal for equal states. It reads every entity and section, so it isn't for every frame. */
  hash(): number
  /** Cleans up, and lets the memory go. A second call does nothing, and `step` throws from then on. */
  dispose(): void
}
