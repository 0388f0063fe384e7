import { createCatalog, createStage, type Library, type Stage } from '@farfield/actors'
import { checkInteger, cos, createArena, createView, type Kernels, sin } from '@farfield/base'
import { createBudget, defineLadder } from '@farfield/lod'
import { lodPlugin } from '@farfield/lod/plugin'
import { seedOf } from '@farfield/memento'
import { addPlugin, addSystem, createScheduler, step } from '@farfield/scheduler'
import {
  attach,
  Clock,
  columnsOf,
  createWorld,
  dispose,
  LogicLevel,
  Position,
  PreviousPosition,
  queryOf,
  stringOf,
  type World,
} from '@farfield/soa'
import { worldPlugin } from '@farfield/soa/plugin'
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
  const arena = createArena({ bytes: 500_000 + capacity * 800, kernels })
  const world = createWorld({ capacity, arena })
  const scheduler = createScheduler({ hertz: HERTZ[0] })
  const stage = createStage(world, catalog, { seed })
  const ground = createGround(world)
  const input = { x: 0, z: 0, isStriking: false }
  const { steer, hunt, recover, plunder, bury } = createFighting(world, stage, ground, input)
  const { work, animate } = createMachines(world, ground)
  const { x, z } = columnsOf(world, Position)

  // Orcs that are far from the hero think five times a second.
  const view = createView()
  const lod = lodPlugin(world, {
    views: [view],
    ladder: defineLadder({ axis: 'distance', finer: 'below', thresholds: fullDetail ? [] : [24] }),
    budget: fullDetail ? undefined : createBudget({ counts: [budget] }),
    tick: { name: 'hunt', run: hunt, hertz: fullDetail ? HERTZ.slice(0, 1) : HERTZ, after: 'work', before: 'plunder' },
  })
  const hunters = queryOf(world, [Hunter])
  hunters.onEnter((id) => attach(world, id, Clock.with({ time: scheduler.time.now }), LogicLevel))
  queryOf(world, [Shape]).onEnter((id) => attach(world, id, PreviousPosition))

  function follow(): void {
    const hero = ground.hero()
    if (hero === 0) return
    view.x = x[hero]
    view.z = z[hero]
  }

  for (const plugin of [worldPlugin(world), lod]) addPlugin(scheduler, plugin)
  for (const [name, system] of Object.entries({ recover, steer, follow, work })) addSystem(scheduler, system, { name })
  for (const [name, system] of Object.entries({ plunder, bury, animate })) addSystem(scheduler, system, { name })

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
    tickRates: lod.levels,
    chestsLeft: (): number => prizes.ids().reduce((sum, id) => sum + Number(prizes.columns[0].gold[id] > 0), 0),
    step(dt: number, { x = 0, z = 0, isStriking = false }: Input = {}): number {
      Object.assign(input, { x, z, isStriking })
      return step(scheduler, dt)
    },
    hash: (): number =>
      mortals
        .ids()
        .reduce((hash, id) => seedOf(hash >>> 0, x[id], z[id], mortals.columns[0].wounds[id]), scheduler.time.steps) >>>
      0,
    dispose(): void {
      stage.dispose()
      dispose(world)
      arena.dispose()
    },
  }
}
