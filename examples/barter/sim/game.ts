import { checkInteger, createView, type Kernels } from '@farfield/base'
import { nearerThan, savedFields } from '@farfield/collective'
import { createSimulation } from '@farfield/simulation'
import { createStall, planCounter, sell } from './stall'
import { createVisit, HERTZ, type Input } from './visit'

export interface GameOptions {
  seed?: number
  /** Kinds of ware, up to 10,000. */
  size?: number
  /** The most wares that are entities at once. */
  budget?: number
  /** Makes every ware an entity, however unpractised the player is. */
  fullDetail?: boolean
  kernels?: Kernels
}

export type Game = ReturnType<typeof createGame>

export function createGame({ seed = 1, size = 6, budget = 20, fullDetail = false, kernels }: GameOptions = {}) {
  const root = planCounter(seed, checkInteger('The size', size, 1, 10_000))
  // The threshold is a function, so it is asked again before each plan.
  const unfold = { when: nearerThan((): number => visit.eyesight()), ease: 0 }
  const view = createView()
  const simulation = createSimulation({
    hertz: HERTZ,
    fullDetail,
    kernels,
    views: [view],
    population: { root, size, seed, budget, unfold, effects: [sell] },
  })
  const { population, addSystem, addSections } = simulation
  const stall = createStall(population, seed, size)
  const visit = createVisit(stall)
  const { expertise, state, levels } = visit

  addSystem(visit.usePresses, { phase: 'input' })
  addSystem(visit.chooseLevels, { phase: 'plan' })
  addSystem(visit.haggle)
  // The game has a clock of its own, because travel makes it jump.
  addSystem(() => void state.clock++, { name: 'tick', phase: 'effects' })
  addSections({ ...levels, expertise, state: savedFields(state), coins: savedFields(stall.coins) })
  for (const level of Object.values(levels)) simulation.onDispose(() => level.dispose())

  return {
    ...simulation,
    ...levels,
    seed,
    view,
    stall,
    visit,
    step(dt: number, input?: Input): number {
      if (input) visit.press(input)
      return simulation.step(dt)
    },
  }
}
