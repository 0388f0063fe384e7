import { checkNumber, checkView, createView, type Kernels, type View } from '@farfield/base'
import { largerThan, savedFields } from '@farfield/collective'
import { createLiving } from '@farfield/living'
import { addRatedSystem } from '@farfield/scheduler'
import { createSimulation } from '@farfield/simulation'
import { columnsOf } from '@farfield/soa'
import { defineAftermath } from './battle/aftermath'
import { createFighting } from './battle/fighting'
import { type Chronicle, record } from './chronicle'
import { type Command, createCommands, type Player } from './commands'
import { Band, Caravan, createAtlas, defineCountry, Refugees } from './kinds'
import { createLand } from './land/land'
import { doorNear, stepOutside, THICKEST } from './land/walls'
import { begin, findHome } from './opening'
import { Glance, greet, rob, swearIn } from './people'
import { defineFarming } from './rules/farming'
import { regroupStrays } from './rules/strays'
import { defineTrade } from './rules/trade'
import { defineWar } from './rules/war'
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

const PLAYER_PACE = 5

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
    population: {
      root: country.root,
      kinds: [Caravan, Refugees, Band],
      effects: [greet, rob, swearIn],
      seed,
      budget,
      legal: { nearest: (place) => stepOutside(land, place), reach: THICKEST },
      unfold: { when: largerThan(10) },
    },
  })
  const { world, scheduler, population, tickRates, addPlugin, addSystem, addSections } = simulation
  const atlas = createAtlas(country, population)
  const player: Player = { ...start, walk: { x: 0, z: 0 }, isStriking: false, coins: 50, band: -1, reply: '' }
  const fighting = createFighting(simulation, player, defineAftermath(atlas))
  const living = createLiving(population, {
    rules: [defineFarming(atlas), defineTrade(atlas), defineWar(atlas), fighting.rules],
    entrance: (_, place) => doorNear(land, place),
  })
  addPlugin(living)
  addPlugin(regroupStrays(atlas, living))
  player.band = begin(atlas, living, home)

  const chronicle: Chronicle = { entries: [], followed: [] }
  living.onEvent((event) => event.type === 'note' && record(chronicle, event, player))
  const obey = createCommands(atlas, living, player, chronicle)

  addSystem(
    function walk({ dt }) {
      player.x += player.walk.x * PLAYER_PACE * dt
      player.z += player.walk.z * PLAYER_PACE * dt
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
    fighting: { champion: fighting.champion, battles: () => fighting.list(living) },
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
