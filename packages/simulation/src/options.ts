import type { Kernels, View } from '@farfield/base'
import type { PopulationOptions, SavesOptions } from '@farfield/collective'
import type { LodPluginOptions } from '@farfield/lod/plugin'
import type { SchedulerOptions } from '@farfield/scheduler'
import type { Component, Plain } from '@farfield/soa'

/** The options of a population or of `lod`, in which `views` defaults to the simulation's. */
type SharingViews<Options> = Omit<Options, 'views'> & { views?: readonly View[] }

export type PopulationSettings = SharingViews<PopulationOptions>

export type LodSettings<Axis extends string> = SharingViews<LodPluginOptions<Axis>>

export interface TableSettings {
  /** What each row has. */
  components: readonly Component[]
  /** The most rows at once. */
  capacity: number
}

/** The options of `createSimulation`, which include those of `createScheduler`. Every one may be left out. */
export interface SimulationOptions<
  Added extends string = never,
  Axis extends string = string,
  TableName extends string = never,
  Adopted extends object = object,
> extends SchedulerOptions<Added> {
  /**
   * What logic sees. The population and `lod` both use these, unless they are given their own. Change the array or its
   * views between steps.
   */
  views?: readonly View[]
  /** The options of `createPopulation`. Its leaves catch up in `lod` before they are read, hit or folded. */
  population?: PopulationSettings
  /** The options of `lodPlugin`, which gives entities levels, and ticks each level at its own rate. */
  lod?: LodSettings<Axis>
  /** Makes every leaf an entity, and keeps every entity at the finest level. */
  fullDetail?: boolean
  /** The most entities at once. Default: 1,024 more than the leaves that may be live, or 65,535 with no population. */
  capacity?: number
  /** A bitecs world to adopt. By default, a new world is made. */
  world?: Adopted
  /**
   * The components that entities may have, apart from the standard ones and those of leaves. Saves need them listed,
   * and those of bitecs's own wrapped in `plain`.
   */
  components?: readonly (Component | Plain)[]
  /** Tables to make on the arena. Each is a section of the save, under its name. */
  tables?: Readonly<Record<TableName, TableSettings>>
  /** The other options of `createSaves`. The migrations default to those of the population's chunks. */
  saves?: Omit<SavesOptions, 'world' | 'scheduler' | 'components' | 'sections'>
  /** More room in the arena, for something very large that is neither an entity nor one of `tables`. */
  extraBytes?: number
  /** `'scalar'` runs the TypeScript twins in place of the SIMD kernels. */
  kernels?: Kernels
}

/** For the steps of the set-up that don't depend on a game's own names. */
export type AnyOptions = SimulationOptions<string, string, string>
