import { FarfieldError, type Saveable, type View } from '@farfield/base'
import {
  addRatedSystem,
  addSystem,
  type Due,
  type Plugin,
  type RatedSystem,
  type RateOptions,
  type Time,
} from '@farfield/scheduler'
import { Clock, columnsOf, has, LogicLevel, Position, queryOf, Radius, storageOf, type World } from '@farfield/soa'
import { createDistanceAxis } from './axes/distance'
import { createScreenSizeAxis, type ScreenSizeAxis } from './axes/screen-size'
import { ABSENT } from './buckets'
import { createLevels } from './create-levels'
import type { Ladder } from './ladder'
import type { Levels, LevelsOptions } from './levels'
import type { LevelsState } from './levels-state'

/** An axis by entity. Attention and time since seen fit, and so does any object with a `measure`. */
export interface EntityAxis {
  /** Returns a value for each id below `count`, or one for all. */
  measure(now: number, count: number): ArrayLike<number> | number
  /** Called when an entity leaves, since its id will be reused. */
  reset?(entity: number): void
}

/** The options of `lodPlugin`. */
export interface LodPluginOptions<Axis extends string> extends Pick<LevelsOptions, 'budget' | 'costs'> {
  /** The views that distance and screen size are measured from. Change the array or its views between steps. */
  views: readonly View[]
  /** The ladder. Its axes `distance` and `screenSize` are measured for you, and the second needs a `Radius`. */
  ladder: Ladder<Axis>
  /** The ladder's other axes, by name. Give each a capacity of `storageOf(world).rows`. */
  axes?: Readonly<Record<Exclude<NoInfer<Axis>, 'distance' | 'screenSize'>, EntityAxis>>
  /**
   * A system that runs each level at its own rate, on each entity's `Clock`. It takes a rated system's options too. An
   * entity catches up before it changes level.
   */
  tick?: Omit<RateOptions, 'buckets' | 'clocks'> & { run(due: Due, time: Time): void }
  /** Catches an entity up in any other rated systems that have the plugin's `levels` as their buckets. */
  catchUp?: (entity: number) => void
}

/**
 * A plugin that keeps entities' logic levels. Its save holds the levels but not the axes, and may be loaded before or
 * after the entities.
 */
export interface LodPlugin<Axis extends string = string> extends Plugin, Saveable {
  /** The levels, by entity id. */
  readonly levels: Levels<Axis>
  /** Runs `tick`, and then the option `catchUp`, for an entity that is behind. */
  readonly catchUp: (entity: number) => void
  /** Gives its columns back to the world's arena. Remove the plugin first. */
  dispose(): void
}

/** Creates a plugin that sets, in the `plan` phase, the `LogicLevel` of every entity that has one and a `Position`. */
export function lodPlugin<Axis extends string>(world: World, options: LodPluginOptions<Axis>): LodPlugin<Axis> {
  const { views, ladder, budget, costs, tick } = options
  const own: Readonly<Record<string, EntityAxis>> = options.axes ?? {}
  const builtIn = { distance: createDistanceAxis, screenSize: createScreenSizeAxis }
  const unknown = ladder.axes.find((name) => !Object.hasOwn(own, name) && !Object.hasOwn(builtIn, name))
  if (unknown !== undefined) {
    throw new FarfieldError(
      `The ladder reads the axis "${unknown}". Name it distance or screenSize, or pass it in axes.`,
    )
  }

  const storage = storageOf(world)
  const room = { capacity: storage.rows, arena: storage.arena }
  const isSized = ladder.axes.some((name) => name === 'screenSize')
  const things = { ...columnsOf(world, Position), radius: isSized ? columnsOf(world, Radius).value : 0 }
  const query = queryOf(world, isSized ? [LogicLevel, Position, Radius] : [LogicLevel, Position])
  const logicLevel = columnsOf(world, LogicLevel).value
  const levels = createLevels({ ...room, ladder, budget, costs })
  const state = levels as Levels as Levels & Pick<LevelsState, 'clocks'>
  const owned: { dispose(): void }[] = [levels]
  /** The ladder's only axis, if it is one that can measure and choose in one pass. */
  let loneAxis: ScreenSizeAxis | undefined
  const axes = ladder.axes.map((name): EntityAxis => {
    if (Object.hasOwn(own, name)) return own[name]
    const axis = builtIn[name as keyof typeof builtIn](room)
    owned.push(axis)
    if (ladder.axes.length === 1) loneAxis = axis
    return { measure: (_, count) => axis.measure(views, things, count) }
  })
  const values = {} as Record<Axis, ArrayLike<number> | number>
  let stops: (() => void)[] = []
  let ticking: RatedSystem | undefined
  let isLoading = false
  let isFreshlyLoaded = false

  levels.onEnter((entity, level) => {
    logicLevel[entity] = level
  })
  levels.onExit((entity) => {
    if (stops.length > 0 && !isLoading && query.has(entity)) catchUp(entity)
  })

  function catchUp(entity: number): void {
    ticking?.catchUp(entity)
    options.catchUp?.(entity)
  }

  /** A save may be loaded before its entities exist, so this waits for the next step. */
  function matchEntities(): void {
    for (let id = 0; id < levels.level.length; id++) if (levels.level[id] !== ABSENT && !query.has(id)) release(id)
    for (const entity of query.ids()) {
      levels.add(entity)
      logicLevel[entity] = levels.level[entity]
    }
    isFreshlyLoaded = false
  }

  function chooseLevels({ now }: Time): void {
    if (isFreshlyLoaded) matchEntities()
    if (loneAxis) {
      loneAxis.choose(levels, views, things, storage.usedRows, now)
      return
    }
    for (let i = 0; i < axes.length; i++) values[ladder.axes[i]] = axes[i].measure(now, storage.usedRows)
    levels.choose(values, now)
  }

  function admit(entity: number): void {
    // Without a Clock of its own, its row has the time of whichever entity had its id before.
    if (ticking && levels.level[entity] === ABSENT && !has(world, entity, Clock)) ticking.clocks[entity] = 0
    levels.add(entity)
  }

  /** Attaching a Clock sets it to 0, even if the entity has a level already. */
  function restartClock(entity: number): void {
    if (isFreshlyLoaded || levels.level[entity] === ABSENT) return
    for (const clocks of state.clocks) if (clocks.column === ticking?.clocks) clocks.start(entity)
  }

  /** The world resets its own columns for the next entity with this id, but not a game's arrays. */
  function clearClocks(entity: number): void {
    const { clocks } = state
    for (let i = 0; i < clocks.length; i++) {
      const { column } = clocks[i]
      if (column.buffer !== logicLevel.buffer) column[entity] = 0
    }
  }

  function release(entity: number): void {
    try {
      levels.delete(entity)
    } finally {
      if (levels.level[entity] === ABSENT) clearClocks(entity)
      for (let i = 0; i < axes.length; i++) axes[i].reset?.(entity)
    }
  }

  return {
    name: 'lod',
    levels,
    catchUp,
    install(scheduler) {
      addSystem(scheduler, chooseLevels, { name: 'chooseLevels', phase: 'plan' })
      ticking =
        tick && addRatedSystem(scheduler, tick.run, { ...tick, buckets: levels, clocks: columnsOf(world, Clock).time })
      for (const entity of query.ids()) admit(entity)
      stops = [query.onEnter(admit), query.onExit(release)]
      if (ticking) stops.push(queryOf(world, [Clock]).onEnter(restartClock))
    },
    uninstall() {
      for (const stop of stops.splice(0)) stop()
      ticking = undefined
      levels.resize(0)
    },
    save: () => levels.save(),
    load(saved) {
      isLoading = isFreshlyLoaded = true
      try {
        levels.load(saved)
      } finally {
        isLoading = false
      }
    },
    dispose() {
      for (const each of owned) each.dispose()
    },
  }
}
