import type { Arena } from '@farfield/base'
import type { Population, Saves, SavesOptions } from '@farfield/collective'
import type { Levels } from '@farfield/lod'
import type { Plugin, Scheduler, System, SystemOptions, Time } from '@farfield/scheduler'
import type { Table, World } from '@farfield/soa'

export type Sections = NonNullable<SavesOptions['sections']>

/** The parts of a game. Nothing here needs `this`, so it can be destructured, or spread into a game. */
export interface Simulation<
  Added extends string = never,
  TableName extends string = never,
  Adopted extends object = object,
> extends Saves {
  readonly arena: Arena
  readonly world: Adopted & World
  readonly scheduler: Scheduler<Added>
  readonly tables: Readonly<Record<TableName, Table>>
  /** It is there if the option `population` was given. */
  readonly population: Population | undefined
  /** Each entity's level. It is there if the option `lod` was given. */
  readonly tickRates: Levels | undefined
  /** Brings an entity that ticks slowly up to the present. Call it before you read or hit one that is no leaf. */
  catchUp(entity: number): void
  addSystem(run: (time: Time) => void, options?: SystemOptions<Added>): System
  /** A plugin with `save` and `load` is saved under its name. `dispose` removes it. */
  addPlugin(plugin: Plugin): void
  /** Puts more state in saves and in the hash: tables, `savedFields`, and anything else with `save` and `load`. */
  addSections(sections: Sections): void
  /** Has `dispose` call `cleanUp` while the world and the arena still exist. The last to be added runs first. */
  onDispose(cleanUp: () => void): void
  /** Runs the fixed steps that `dt` seconds of real time pay for, and returns how many ran. */
  step(dt: number): number
  /** A uint32 that is equal for equal states. It reads every entity and section, so it isn't for every frame. */
  hash(): number
  /** Lets the memory go. A second call does nothing. */
  dispose(): void
}
