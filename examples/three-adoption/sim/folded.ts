// Stage 4: only the sheep near the saucer are entities. They are still bitecs's, and follow the same rule.
import { createArena, createView, type Kernels } from '@farfield/base'
import { createPopulation, Deviation } from '@farfield/collective'
import { addPlugin, addSystem, createScheduler, step, type Time } from '@farfield/scheduler'
import { adoptWorld, columnsOf, dispose, Position } from '@farfield/soa'
import { createWorld, query, removeEntity } from 'bitecs'
import { Meadow } from './flocks'
import { createSaucer, fly, type GameOptions, HERTZ, type Input, shy } from './rules'

export type FoldedGame = ReturnType<typeof createFoldedGame>

export function createFoldedGame(options: GameOptions & { budget?: number; kernels?: Kernels }) {
  const { seed, size, budget = 240, kernels } = options
  const arena = createArena({ bytes: 1_500_000 + budget * 800, kernels })
  const world = adoptWorld(createWorld(), { capacity: Math.max(1, budget), arena })
  const scheduler = createScheduler({ hertz: HERTZ })
  const saucer = createSaucer(size)
  const input = { steer: 0, throttle: 0 }
  // Logic has a view of its own, so the size of the window can't change the game.
  const view = createView()
  const population = createPopulation(world, {
    root: Meadow,
    at: [seed | 0],
    size,
    seed,
    views: [view],
    budget,
    // Sheep behind the saucer are frightened too, so being unseen counts for nothing.
    unfold: { enter: 120, exit: 90, unseen: 1 },
  })
  const position = columnsOf(world, Position)
  const stray = columnsOf(world, Deviation)
  const sheep = [position, stray]

  function follow(): void {
    view.x = saucer.x
    view.z = saucer.z
  }

  function graze({ dt }: Time): void {
    for (const entity of query(world, sheep)) {
      if (shy(saucer, position.x[entity], position.z[entity], stray, entity, dt)) removeEntity(world, entity)
      else population.place(entity)
    }
  }

  population.onDeath(() => saucer.score++)
  addPlugin(scheduler, population)
  addSystem(scheduler, follow, { name: 'follow', phase: 'input' })
  addSystem(scheduler, ({ dt }) => fly(saucer, input, dt), { name: 'fly' })
  addSystem(scheduler, graze, { name: 'graze' })

  return {
    arena,
    world,
    scheduler,
    time: scheduler.time,
    view,
    population,
    saucer,
    step(wanted: Input): void {
      Object.assign(input, wanted)
      step(scheduler, scheduler.time.dt)
    },
    dispose(): void {
      dispose(world)
      arena.dispose()
    },
  }
}
