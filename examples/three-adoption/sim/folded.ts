// Stage 4: only the sheep near the saucer are entities. They are still bitecs's, and follow the same rule.
import type { Kernels } from '@farfield/base'
import { Deviation, savedFields } from '@farfield/collective'
import type { Time } from '@farfield/scheduler'
import { createSimulation } from '@farfield/simulation'
import { columnsOf, Position } from '@farfield/soa'
import { createWorld, query, removeEntity } from 'bitecs'
import { Meadow } from './flocks'
import { createSaucer, fly, type GameOptions, HERTZ, type Input, shy } from './rules'

export type FoldedGame = ReturnType<typeof createFoldedGame>

const LIVE_RANGE = 30

export function createFoldedGame(options: GameOptions & { budget?: number; fullDetail?: boolean; kernels?: Kernels }) {
  const { seed, size, budget = 240, fullDetail, kernels, saucer = createSaucer(size), caught = [] } = options
  const input = { steer: 0, throttle: 0 }
  const simulation = createSimulation({
    world: createWorld(),
    hertz: HERTZ,
    fullDetail,
    kernels,
    population: { root: Meadow, at: [seed | 0, saucer.steps], size, seed, budget },
  })
  const { world, scheduler, population, addSystem, addSections } = simulation
  const position = columnsOf(world, Position)
  const stray = columnsOf(world, Deviation)
  const sheep = [position, stray]

  function graze({ dt }: Time): void {
    for (const entity of query(world, sheep))
      if (shy(saucer, position.x[entity], position.z[entity], stray, entity, dt)) removeEntity(world, entity)
  }

  // Logic goes by metres from the saucer, so the size of the window can't change the game.
  population.observe({ position: saucer, range: LIVE_RANGE })
  // The sheep's references count up from 0.
  for (const gone of caught) population.retire(gone)
  population.onDeath(({ reference }) => {
    caught.push(reference)
    saucer.score++
  })
  addSystem(({ dt }) => fly(saucer, input, dt), { name: 'fly' })
  addSystem(graze, { name: 'graze' })
  addSections({ saucer: savedFields(saucer) })

  return {
    ...simulation,
    time: scheduler.time,
    saucer,
    caught,
    step(wanted: Input): void {
      Object.assign(input, wanted)
      simulation.step(scheduler.time.dt)
    },
  }
}
