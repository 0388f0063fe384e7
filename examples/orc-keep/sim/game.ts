import { createCatalog, createStage, type Library, type Stage } from '@farfield/actors'
import { checkInteger, cos, createView, type Kernels, sin } from '@farfield/base'
import { createBudget, defineLadder } from '@farfield/lod'
import { seedOf } from '@farfield/memento'
import { createSimulation } from '@farfield/simulation'
import {
  attach,
  Clock,
  columnsOf,
  LogicLevel,
  Position,
  PreviousPosition,
  queryOf,
  stringOf,
  type World,
} from '@farfield/soa'
import { Camp, components, Health, Hunter, Loot, Shape } from './components'
import { createFighting, type Input } from './fighting'
import { createGround } from './ground'
import { createMachines } from './machines'

export interface GameOptions {
  /** The resolved files of `data/`, from the disk, the Vite plugin or the editor. */
  library: Library
  layout?: string
  seed?: number
  /** How many orcs the camps hold between them, up to 10,000. Default: what the files say. */
  size?: number
  /** The most orcs that think on every step. */
  budget?: number
  fullDetail?: boolean
  kernels?: Kernels
}

export type Game = ReturnType<typeof createGame>

const HERTZ = [50, 5]
/** Orcs that are far from the hero think five times a second. */
const TICK_RATES = defineLadder({ axis: 'distance', finer: 'below', thresholds: [24] })
const GOLDEN_ANGLE = 2.399963229728653
/** Entities for what camps spawn, and for what is added to the files in play. */
const SPARE = 2000

/** Seats each camp's orcs in a spiral around its fire. */
function muster(world: World, stage: Stage, size: number | undefined): void {
  const camps = queryOf(world, [Camp, Position])
  const [camp, { x, z }] = camps.columns
  for (const [i, id] of camps.ids().entries()) {
    const count = size === undefined ? camp.count[id] : Math.floor((size + i) / camps.count)
    stage.spawnMany(stringOf(world, camp.template[id]), count, {
      place(pose, seat) {
        const [angle, radius] = [seat * GOLDEN_ANGLE, 1.2 * Math.sqrt(seat + 3)]
        Object.assign(pose, { x: x[id] + radius * sin(angle), z: z[id] + radius * cos(angle) })
        Object.assign(pose, { qy: sin(angle / 2), qw: cos(angle / 2) })
      },
    })
  }
}

export function createGame({
  library,
  layout = 'keep',
  seed = 1,
  size,
  budget = 40,
  fullDetail,
  kernels,
}: GameOptions) {
  const catalog = createCatalog(library, { components })
  const capacity = catalog.layout(layout).length + SPARE + 16 * checkInteger('The size', size ?? 0, 0, 10_000)
  const view = createView()
  const simulation = createSimulation({
    hertz: HERTZ[0],
    capacity,
    components,
    fullDetail,
    kernels,
    views: [view],
    lod: {
      ladder: TICK_RATES,
      budget: createBudget({ counts: [budget] }),
      tick: { name: 'hunt', run: (due): void => hunt(due), hertz: HERTZ, after: 'work', before: 'plunder' },
    },
  })
  const { arena, world, scheduler, tickRates, addSystem, dispose } = simulation
  const stage = createStage(world, catalog, { seed })
  const ground = createGround(world)
  const input = { x: 0, z: 0, isStriking: false }
  const { steer, hunt, recover, plunder, bury } = createFighting(world, stage, ground, input)
  const { work, animate } = createMachines(world, ground)
  const { x, z } = columnsOf(world, Position)

  const hunters = queryOf(world, [Hunter])
  hunters.onEnter((id) => attach(world, id, Clock.with({ time: scheduler.time.now }), LogicLevel))
  queryOf(world, [Shape]).onEnter((id) => attach(world, id, PreviousPosition))

  function follow(): void {
    const hero = ground.hero()
    if (hero === 0) return
    view.x = x[hero]
    view.z = z[hero]
  }

  for (const [name, system] of Object.entries({ recover, steer, follow, work })) addSystem(system, { name })
  for (const [name, system] of Object.entries({ plunder, bury, animate })) addSystem(system, { name })
  simulation.onDispose(() => stage.dispose())

  stage.load(layout)
  muster(world, stage, size)
  follow()

  const prizes = queryOf(world, [Loot])
  const mortals = queryOf(world, [Health, Position])
  return {
    arena,
    world,
    scheduler,
    catalog,
    stage,
    ground,
    view,
    budget,
    hunters,
    tickRates,
    chestsLeft: (): number => prizes.ids().reduce((sum, id) => sum + Number(prizes.columns[0].gold[id] > 0), 0),
    step(dt: number, { x = 0, z = 0, isStriking = false }: Input = {}): number {
      Object.assign(input, { x, z, isStriking })
      return simulation.step(dt)
    },
    hash: (): number =>
      mortals
        .ids()
        .reduce((hash, id) => seedOf(hash >>> 0, x[id], z[id], mortals.columns[0].wounds[id]), scheduler.time.steps) >>>
      0,
    dispose,
  }
}
