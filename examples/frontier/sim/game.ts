import { checkNumber, checkView, createView, type Kernels, type View } from '@farfield/base'
import { largerThan, savedFields } from '@farfield/collective'
import { addRatedSystem } from '@farfield/scheduler'
import { createSimulation } from '@farfield/simulation'
import { columnsOf } from '@farfield/soa'
import { type Chronicle, record } from './chronicle'
import { type Command, createCommands, type Player } from './commands'
import { STARTING_COINS, WALKING_PACE } from './deeds'
import { addRules, populationOf } from './frontier'
import { createAtlas, defineCountry } from './kinds'
import { createLand } from './land/land'
import { begin, findHome } from './opening'
import { Glance } from './people'
import { createShyness, TICK_RATES } from './shyness'

export interface GameOptions {
  seed?: number
  /** People in the land at the start, from 100 to a billion. */
  size?: number
  /** The most people that are entities at once. */
  budget?: number
  /** The entities that the world has room for, which a budget that is raised in play can't go past. */
  capacity?: number
  /** Makes everyone an entity. */
  fullDetail?: boolean
  kernels?: Kernels
  /** Fixed steps in a second. It changes nothing that happens out of sight. */
  hertz?: number
}

export interface Input {
  /** What has changed of the camera. */
  view?: Partial<View>
  /** The way to walk, along the world's axes. */
  walk?: { x: number; z: number }
  isStriking?: boolean
  /** Simulated seconds for each real one. It is 1 by default, and 0 pauses. One call runs at most ten minutes. */
  speed?: number
  command?: Command
}

export type Game = ReturnType<typeof createGame>

export function createGame(options: GameOptions = {}) {
  const { seed = 1, size = 1e8, budget = 600, capacity, fullDetail = false, kernels, hertz = 20 } = options
  const land = createLand(seed, size)
  const country = defineCountry(land)
  const home = findHome(land)
  const start = land.siteOf(home)
  const view = createView({ ...start, y: 2, near: 0.5, far: 2000 })
  const simulation = createSimulation({
    hertz,
    maxCatchUp: 600,
    capacity: fullDetail ? 2 * size : capacity,
    fullDetail,
    kernels,
    views: [view],
    lod: { ladder: TICK_RATES },
    population: { ...populationOf(country), budget, unfold: { when: largerThan(10) } },
  })
  const { world, scheduler, population, tickRates, addSystem, addSections } = simulation
  const atlas = createAtlas(country, population)
  const player: Player = {
    ...start,
    walk: { x: 0, z: 0 },
    isStriking: false,
    coins: STARTING_COINS,
    band: -1,
    reply: '',
  }
  const { living, fighting } = addRules(simulation, atlas, player)
  player.band = begin(atlas, living, home)

  const chronicle: Chronicle = { entries: [], followed: [] }
  living.onEvent((event) => event.type === 'note' && record(chronicle, event, player))
  const obey = createCommands(atlas, living, player, chronicle)

  addSystem(
    function walk({ dt }) {
      player.x += player.walk.x * WALKING_PACE * dt
      player.z += player.walk.z * WALKING_PACE * dt
    },
    { name: 'walk', phase: 'input' },
  )
  // It keeps a clock of its own, since `Clock` would have far soldiers placed as seldom as they are ticked.
  addRatedSystem(scheduler, createShyness(world, land, player), {
    name: 'shy',
    hertz: fullDetail ? [hertz] : [hertz, hertz / 4],
    buckets: tickRates,
    clocks: columnsOf(world, Glance).time,
  })
  addSections({ player: savedFields(player), chronicle: savedFields(chronicle), view: savedFields(view) })

  return {
    ...simulation,
    ...atlas,
    living,
    view,
    home,
    player,
    chronicle,
    fighting,
    step(dt: number, input: Input = {}): number {
      const { walk = { x: 0, z: 0 }, isStriking = false, speed = 1, command } = input
      const stride = Math.max(Math.sqrt(checkNumber('The walk', walk.x * walk.x + walk.z * walk.z)), 1)
      const seconds = checkNumber('The dt', dt, 0) * checkNumber('The speed', speed, 0)
      checkView({ ...view, ...input.view })
      if (command) player.reply = obey(command)
      Object.assign(view, input.view)
      Object.assign(player, { walk: { x: walk.x / stride, z: walk.z / stride }, isStriking })
      return simulation.step(seconds)
    },
  }
}
