import { createView, type Kernels } from '@farfield/base'
import { Deviation, savedFields } from '@farfield/collective'
import { defineLadder } from '@farfield/lod'
import type { Due } from '@farfield/scheduler'
import { createSimulation } from '@farfield/simulation'
import { columnsOf, has, Position } from '@farfield/soa'
import { createStream, type StreamOptions } from '@farfield/stream'
import { streamPlugin } from '@farfield/stream/plugin'
import type { Slot } from '@farfield/stream/storage'
import { createWalls } from './blocks'
import { createMoon } from './calendar'
import { createDeeds } from './deeds'
import { createDriver, follow, type Input, move, obey } from './driver'
import { CHUNK, LOGIC_RADIUS, lengthOf, SIGHT, SKYLINE_RADIUS } from './grid'
import { Cone, Duty, dent, Looks, ON_SCHEDULE, ram, setCarMode, setPersonMode } from './kinds'
import { createLeavers } from './leavers'
import { defineLife } from './life'
import { createSkyline } from './skyline'

export interface GameOptions<Data = unknown> {
  seed?: number
  /** About how many cars and people each chunk has, from 8 to 1,000. */
  size?: number
  /** The most that are entities at once. */
  budget?: number
  /** Makes an entity of everything in the logic ring, which ticks on every step. */
  fullDetail?: boolean
  kernels?: Kernels
  /** Where chunks' meshes come from and go to. By default there are none, at once. */
  scenery?: Pick<StreamOptions<Data>, 'load' | 'unload' | 'display' | 'onProblem'>
  /** Where the pages of far chunks go. By default they stay in memory, and in the game's save. */
  slot?: Slot
  /** In seconds, for the stream's retries and timeouts. */
  clock?: () => number
}

export type Game = ReturnType<typeof createGame>

const HERTZ = [30, 10]
const TICK_RATES = defineLadder({ axis: 'distance', finer: 'below', thresholds: [40] })

export function createGame<Data>(options: GameOptions<Data> = {}) {
  const { seed = 1, size = 53, budget = 60, fullDetail = false, kernels, scenery, slot, clock } = options
  const roots = defineLife(seed, size)
  const view = createView({ fieldOfView: 1, near: 0.5, far: SIGHT })
  const driver = createDriver()
  const moon = createMoon()
  const walls = createWalls(seed)
  const skyline = createSkyline(seed, kernels)
  follow(view, driver)

  const simulation = createSimulation({
    hertz: HERTZ[0],
    fullDetail,
    kernels,
    views: [view],
    population: {
      name: 'city',
      chunks: { size: CHUNK, roots },
      kinds: [...roots, Cone],
      seed,
      budget,
      unfold: { enter: 60, exit: 50, unseen: 0.3 },
      effects: [dent, ram, setCarMode, setPersonMode],
    },
    lod: { ladder: TICK_RATES, tick: { name: 'tick', run: tick, hertz: HERTZ } },
  })
  const { world, population, addSystem } = simulation
  const stream = createStream<Data>({
    size: CHUNK,
    rings: [{ radius: LOGIC_RADIUS }, { radius: SKYLINE_RADIUS }],
    maxLoads: 8,
    load: () => undefined as Data,
    ...scenery,
    paging: { population, slot },
  })

  const position = columnsOf(world, Position)
  const deviation = columnsOf(world, Deviation)
  const { mode } = columnsOf(world, Duty)
  /** Walkers jump clear of the player, and drift back into line. That touches nobody. */
  function tick({ ids, elapsed, count }: Due): void {
    const berth = driver.isDriving ? 2.4 + Math.min(Math.abs(driver.speed) / 4, 4) : 1.3
    for (let i = 0; i < count; i++) {
      const id = ids[i]
      if (!has(world, id, Looks) || mode[id] !== ON_SCHEDULE) continue
      const x = position.x[id] - driver.x
      const z = position.z[id] - driver.z
      const gap = lengthOf(x, z) + 0.01
      const push = (5 * Math.max(0, berth - gap) * elapsed[i]) / gap
      deviation.x[id] = (deviation.x[id] + x * push) / (1 + elapsed[i])
      deviation.z[id] = (deviation.z[id] + z * push) / (1 + elapsed[i])
    }
  }

  simulation.addPlugin(streamPlugin(stream, { views: [driver], work: 4, clock }))
  simulation.onDispose(() => stream.dispose())
  simulation.onDispose(skyline.dispose)
  addSystem(() => follow(view, driver), { name: 'follow', phase: 'input' })
  addSystem(({ dt }) => move(driver, walls, dt), { name: 'move', after: 'tick' })
  addSystem(createLeavers(population, driver, view, walls, skyline), { name: 'leave', after: 'move' })
  addSystem(createDeeds(population, driver, walls, moon), { name: 'deeds', after: 'leave' })
  simulation.addSections({ driver: savedFields(driver), moon: savedFields(moon), view: savedFields(view) })

  return {
    ...simulation,
    seed,
    stream,
    view,
    driver,
    moon,
    walls,
    step(dt: number, input?: Input): number {
      if (input) obey(driver, view, input)
      return simulation.step(dt)
    },
  }
}
