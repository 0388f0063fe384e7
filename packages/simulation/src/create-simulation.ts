import { type Arena, createArena, FarfieldError, Listeners } from '@farfield/base'
import { createPopulation, createSaves, type Population } from '@farfield/collective'
import type { Levels } from '@farfield/lod'
import { lodPlugin } from '@farfield/lod/plugin'
import { addPlugin, addSystem, createScheduler, removePlugin, step } from '@farfield/scheduler'
import { adoptWorld, createTable, createWorld, dispose, type World } from '@farfield/soa'
import { worldPlugin } from '@farfield/soa/plugin'
import { atFullDetail } from './full-detail'
import type { AnyOptions, SimulationOptions } from './options'
import { arenaBytesFor, capacityFor } from './room'
import type { Sections, Simulation } from './simulation'
import { hashState } from './state-hash'

function assemble(options: AnyOptions, arena: Arena, world: World): Simulation<string, string> {
  const { views = [], components } = options
  const scheduler = createScheduler(options)
  const lod = options.lod && lodPlugin(world, { ...options.lod, views: options.lod.views ?? views })
  const catchUp = inTurn(lod?.catchUp, options.population?.catchUp)
  const population =
    options.population &&
    createPopulation(world, { ...options.population, views: options.population.views ?? views, catchUp })
  // Only an observer makes leaves live, and the game's own may want few.
  if (options.fullDetail && population?.observers.length === 0)
    population.observe({ name: 'full detail', position: { x: 0, y: 0, z: 0 }, range: Number.MAX_VALUE })
  for (const plugin of [worldPlugin(world), lod, population]) if (plugin) addPlugin(scheduler, plugin)

  const tables = Object.fromEntries(
    Object.entries(options.tables ?? {}).map(([name, { components, capacity }]) => [
      name,
      createTable(components, { capacity, arena }),
    ]),
  )
  // Each save and load reads this afresh, which is what lets sections be added later.
  const sections: Record<string, Sections[string]> = {}
  const migrations = options.saves?.migrations ?? options.population?.chunks?.migrations
  const cleanUps: (() => void)[] = []
  let isDisposed = false

  function checkOpen(): void {
    if (isDisposed) throw new FarfieldError('This simulation was disposed. Create a new one.')
  }

  function addSections(added: Sections): void {
    const taken = ['scheduler', 'world', ...Object.keys(sections), population?.name, lod?.name]
    const twice = Object.keys(added).find((name) => taken.includes(name))
    if (twice !== undefined) throw new FarfieldError(`The save already has a section "${twice}". Use another name.`)
    Object.assign(sections, added)
  }

  function disposeAll(): void {
    if (isDisposed) return
    isDisposed = true
    // One that throws must not keep the others from running.
    const listeners = new Listeners<void>()
    for (const cleanUp of cleanUps.splice(0).reverse()) listeners.add(cleanUp)
    if (population) listeners.add(() => population.dispose())
    const failure = listeners.tell()
    for (const owner of [...Object.values(tables), world]) dispose(owner)
    arena.dispose()
    if (failure) throw failure.error
  }

  addSections(tables)
  return {
    ...createSaves({ ...options.saves, migrations, world, scheduler, components, sections }),
    arena,
    world,
    scheduler,
    tables,
    population,
    tickRates: lod?.levels,
    catchUp: catchUp ?? (() => {}),
    addSystem: (run, settings) => addSystem(scheduler, run, settings),
    addPlugin(plugin) {
      addPlugin(scheduler, plugin)
      cleanUps.push(() => removePlugin(scheduler, plugin))
    },
    addSections,
    onDispose: (cleanUp) => void cleanUps.push(cleanUp),
    step(dt) {
      checkOpen()
      return step(scheduler, dt)
    },
    hash() {
      checkOpen()
      return hashState(world, scheduler, sections)
    },
    dispose: disposeAll,
  }
}

type CatchUp = ((entity: number) => void) | undefined

function inTurn(first: CatchUp, second: CatchUp): CatchUp {
  if (!first || !second) return first ?? second
  return (entity) => {
    first(entity)
    second(entity)
  }
}

/** Sets up a game that has both a population and tick rates, with its arena, world, scheduler and saves. */
export function createSimulation<
  Added extends string = never,
  Axis extends string = string,
  TableName extends string = never,
  Adopted extends object = object,
>(
  options: SimulationOptions<Added, Axis, TableName, Adopted> & Record<'population' | 'lod', object>,
): Simulation<Added, TableName, Adopted> & { readonly population: Population; readonly tickRates: Levels }
/** Sets up a game that has a population. */
export function createSimulation<
  Added extends string = never,
  Axis extends string = string,
  TableName extends string = never,
  Adopted extends object = object,
>(
  options: SimulationOptions<Added, Axis, TableName, Adopted> & Record<'population', object>,
): Simulation<Added, TableName, Adopted> & { readonly population: Population }
/** Sets up a game that has tick rates. */
export function createSimulation<
  Added extends string = never,
  Axis extends string = string,
  TableName extends string = never,
  Adopted extends object = object,
>(
  options: SimulationOptions<Added, Axis, TableName, Adopted> & Record<'lod', object>,
): Simulation<Added, TableName, Adopted> & { readonly tickRates: Levels }
/** Sets up a game's arena, world, scheduler and saves. */
export function createSimulation<
  Added extends string = never,
  Axis extends string = string,
  TableName extends string = never,
  Adopted extends object = object,
>(options?: SimulationOptions<Added, Axis, TableName, Adopted>): Simulation<Added, TableName, Adopted>
export function createSimulation(options: AnyOptions = {}): Simulation<string, string> {
  const capacity = capacityFor(options)
  const arena = createArena({ ...arenaBytesFor(options, capacity), kernels: options.kernels })
  const world = options.world ? adoptWorld(options.world, { capacity, arena }) : createWorld({ capacity, arena })
  try {
    return assemble(options.fullDetail ? atFullDetail(options, capacity) : options, arena, world)
  } catch (error) {
    // An adopted world would otherwise go on writing to the arena, and keep it in memory.
    dispose(world)
    throw error
  }
}
