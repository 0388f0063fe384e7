import { checkInteger, type Json, type Kernels, openSaved } from '@farfield/base'
import { createSingleLevel } from '@farfield/lod'
import { createExpertise } from '@farfield/lod/expertise'
import { seedOf } from '@farfield/memento'
import { createSimulation } from '@farfield/simulation'
import { EXPERTISE } from './ladders'
import { createStall } from './stall'
import { createVisit, HERTZ, type Input } from './visit'

export interface GameOptions {
  seed?: number
  /** Kinds of ware, up to 10,000. */
  size?: number
  /** Wares are rows of a table and never fold, so neither this nor `fullDetail` has any effect. */
  budget?: number
  fullDetail?: boolean
  kernels?: Kernels
}

export type Game = ReturnType<typeof createGame>

export function createGame({ seed = 1, size = 6, budget = 0, kernels }: GameOptions = {}) {
  checkInteger('The size', size, 1, 10_000)
  checkInteger('The budget', budget, 0, Number.MAX_SAFE_INTEGER)
  const simulation = createSimulation({ hertz: HERTZ, capacity: 2, kernels })
  const { arena, world, scheduler, addSystem } = simulation
  const stall = createStall(world, arena, seed, size)
  const visit = createVisit(stall)
  const { expertise, state } = visit
  const levels = Object.entries(visit.levels)

  addSystem(visit.usePresses, { phase: 'input' })
  addSystem(visit.chooseLevels, { phase: 'plan' })
  addSystem(visit.haggle)
  // The game has a clock of its own, because travel makes it jump.
  addSystem(() => void state.clock++, { name: 'tick', phase: 'effects' })
  for (const [, level] of levels) simulation.onDispose(() => level.dispose())

  const save = () => ({
    format: 'barter',
    version: 1,
    seed,
    scheduler: scheduler.save(),
    state: { ...state },
    stall: stall.save(),
    expertise: expertise.save(),
    ...Object.fromEntries(levels.map(([name, level]) => [name, level.save()])),
  })

  return {
    ...simulation,
    budget,
    stall,
    visit,
    ...visit.levels,
    step(dt: number, input?: Input): number {
      if (input) visit.press(input)
      return simulation.step(dt)
    },
    hash: (): number => seedOf(JSON.stringify({ ...save(), scheduler: null })),
    save,
    load(saved: Json): void {
      const data = openSaved(saved, 'barter', 1)
      const part = (name: string) => data.get(name).value as Json
      if (part('seed') !== seed) data.get('seed').refuse(String(seed))
      const savedState = visit.read(data.get('state'))
      const loadStall = stall.read(data.get('stall'))
      // Spares go first, so that a damaged part throws before anything has changed.
      createExpertise(EXPERTISE).load(part('expertise'))
      for (const [name, { ladder }] of levels) createSingleLevel<string>(ladder).load(part(name))
      scheduler.load(part('scheduler'))
      Object.assign(state, savedState)
      loadStall()
      expertise.load(part('expertise'))
      for (const [name, level] of levels) level.load(part(name))
    },
  }
}
