import { createCatalog, createStage, type Library, LoadedLayout, Spawned } from '@farfield/actors'
import { atan2, checkInteger, createView, type Kernels, setRotation } from '@farfield/base'
import { Deviation, largerThan, savedFields } from '@farfield/collective'
import { createSimulation } from '@farfield/simulation'
import { attach, columnsOf, has, Position, PreviousPosition, queryOf } from '@farfield/soa'
import { components, Hunter, Loot, Shape } from './components'
import { createFighting, type Input } from './fighting'
import { createGround } from './ground'
import { createMachines } from './machines'
import { defineWarbands, MOST_ORCS, Orc } from './orcs'

export interface GameOptions {
  /** The resolved files of `data/`, from the disk, the Vite plugin or the editor. */
  library: Library
  layout?: string
  seed?: number
  /** How many orcs the camps hold between them, up to 10,000. Default: what the files say. */
  size?: number
  /** The most orcs that are entities at once. */
  budget?: number
  fullDetail?: boolean
  kernels?: Kernels
}

export type Game = ReturnType<typeof createGame>

/** Where the camera is, from the hero. */
const EYE = { up: 17, back: 14 }
/** Orcs this near the hero are live even off the screen, since they might see him. */
const EARSHOT = 20
/** An orc and its children. */
const ENTITIES_PER_ORC = 16
/** Entities for the orcs that the files ask for, and for what is added to the files in play. */
const SPARE = 2000

export function createGame({
  library,
  layout = 'keep',
  seed = 1,
  size,
  budget = 100,
  fullDetail,
  kernels,
}: GameOptions) {
  checkInteger('The size', size ?? 0, 0, MOST_ORCS)
  const catalog = createCatalog(library, { components })
  const { Warband, muster } = defineWarbands(catalog, layout, size)
  // It is wider than a screen, so that an orc is live before it or its shadow shows.
  const view = createView({ y: EYE.up, fieldOfView: 0.8, width: 2400, height: 800, near: 2, far: 300 })
  setRotation(view, 0, -atan2(EYE.up, EYE.back + 2.5))
  const simulation = createSimulation({
    capacity:
      catalog.layout(layout).length + SPARE + ENTITIES_PER_ORC * Math.min(size ?? 0, fullDetail ? MOST_ORCS : budget),
    components: [...components, Spawned, LoadedLayout],
    fullDetail,
    kernels,
    views: [view],
    population: { kinds: [Warband], seed, budget, unfold: { when: largerThan(1, { unseen: 0 }), dwell: 0, ease: 0 } },
  })
  const { world, population, addSystem } = simulation
  const stage = createStage(world, catalog, { seed })
  const ground = createGround(world)
  const input = { x: 0, z: 0, isStriking: false }
  const { steer, hunt, recover, plunder, bury } = createFighting(world, stage, ground, input)
  const { work, animate } = createMachines(world, ground)
  const { x, z } = columnsOf(world, Position)
  const hunters = queryOf(world, [Hunter, Position])
  const prizes = queryOf(world, [Loot])
  const ear = { x: 0, y: 0, z: 0 }

  function follow(): void {
    const hero = ground.hero()
    if (hero === 0) return
    ear.x = view.x = x[hero]
    ear.z = z[hero]
    view.z = z[hero] + EYE.back
  }

  /** It runs in every step, since the editor may add orcs at any time. A patrol has no closed form, so it is pinned. */
  function enlist(): void {
    muster(population)
    for (const id of hunters.ids()) {
      if (has(world, id, Deviation)) continue
      const reference = population.adopt(id, Orc)
      if (hunters.columns[0].waypoint[id] !== 0) population.pin(reference)
    }
  }

  for (const [name, run] of Object.entries({ enlist, recover, steer, follow })) addSystem(run, { name, phase: 'input' })
  const restore = stage.foldWith(population)
  for (const [name, run] of Object.entries({ restore, work, hunt, plunder, bury, animate })) addSystem(run, { name })
  population.observe({ position: ear, range: EARSHOT, minimum: budget })
  queryOf(world, [Shape]).onEnter((id) => attach(world, id, PreviousPosition))
  simulation.addSections({ view: savedFields(view), ear: savedFields(ear) })
  simulation.onDispose(() => stage.dispose())

  stage.load(layout)
  enlist()
  follow()

  return {
    ...simulation,
    catalog,
    stage,
    ground,
    view,
    hunters,
    chestsLeft: (): number => prizes.ids().reduce((sum, id) => sum + Number(prizes.columns[0].gold[id] > 0), 0),
    step(dt: number, { x = 0, z = 0, isStriking = false }: Input = {}): number {
      Object.assign(input, { x, z, isStriking })
      return simulation.step(dt)
    },
  }
}
