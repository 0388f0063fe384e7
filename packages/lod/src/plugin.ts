import { FarfieldError, type View } from '@farfield/base'
import { addSystem, type Plugin } from '@farfield/scheduler'
import { columnsOf, LogicLevel, Position, queryOf, Radius, storageOf, type World } from '@farfield/soa'
import { createDistanceAxis, createScreenSizeAxis } from './axis'
import type { Ladder } from './ladder'
import { createLevels, type Levels } from './levels'

export interface LodPluginOptions {
  /** What logic sees. Change the array or its views between steps. */
  views: readonly View[]
  /** Screen size applies to entities that also have a `Radius`. */
  axis: 'distance' | 'screenSize'
  ladder: Ladder
  /** Called before an entity changes level. Pass a rated system's `catchUp`. */
  catchUp?: (entity: number) => void
}

export interface LodPlugin extends Plugin {
  /** The buckets for a rated system. */
  readonly levels: Levels
  /** Gives its columns back to the world's arena. Remove the plugin first. */
  dispose(): void
}

/** In `plan`, sets the `LogicLevel` of every entity that has one and a `Position`. */
export function lodPlugin(world: World, { views, axis: axisName, ladder, catchUp }: LodPluginOptions): LodPlugin {
  const storage = storageOf(world)
  const options = { capacity: storage.rows, arena: storage.arena }
  const isSized = axisName === 'screenSize'
  const finer = isSized ? 'above' : 'below'
  if (ladder.finer !== finer) throw new FarfieldError(`A ladder for ${axisName} needs finer: '${finer}'.`)

  const axis = isSized ? createScreenSizeAxis(options) : createDistanceAxis(options)
  const things = { ...columnsOf(world, Position), radius: isSized ? columnsOf(world, Radius).value : 0 }
  const query = queryOf(world, isSized ? [LogicLevel, Position, Radius] : [LogicLevel, Position])
  const logicLevel = columnsOf(world, LogicLevel).value
  let stops: (() => void)[] = []
  const levels = createLevels({
    ...options,
    ladder,
    onEnter(entity, level) {
      logicLevel[entity] = level
    },
    onExit(entity) {
      if (stops.length > 0 && query.has(entity)) catchUp?.(entity)
    },
  })

  return {
    name: 'lod',
    levels,
    install(scheduler) {
      addSystem(scheduler, (time) => levels.choose(axis.measure(views, things, storage.usedRows), time.now), {
        name: 'chooseLevels',
        phase: 'plan',
      })
      for (const entity of query.ids()) levels.add(entity)
      stops = [query.onEnter((entity) => levels.add(entity)), query.onExit((entity) => levels.delete(entity))]
    },
    dispose() {
      axis.dispose()
      levels.dispose()
    },
    uninstall() {
      for (const stop of stops.splice(0)) stop()
      levels.resize(0)
    },
  }
}
