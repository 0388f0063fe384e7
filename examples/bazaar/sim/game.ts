import { atan2, checkInteger, createView, type Kernels } from '@farfield/base'
import { Deviation, type Snapshot, savedFields } from '@farfield/collective'
import { defineLadder } from '@farfield/lod'
import type { Due } from '@farfield/scheduler'
import { createSimulation } from '@farfield/simulation'
import { columnsOf, has, Position } from '@farfield/soa'
import { Bazaar, bump, Character, type Kept, Person } from './crowd'
import { createSpy, createStride, follow, type Input, obey } from './spy'
import { keepToStreets } from './streets'
import { createTail } from './tail'

export interface GameOptions {
  seed?: number
  /** People in the market, up to 31,886,460. */
  size?: number
  /** The most people and heaps of coins that are entities at once. */
  budget?: number
  /** Makes everyone an entity that ticks on every step. */
  fullDetail?: boolean
  kernels?: Kernels
}

export type Game = ReturnType<typeof createGame>

const HERTZ = [30, 5]
const TICK_RATES = defineLadder({ axis: 'distance', finer: 'below', thresholds: [18] })
const BERTH = 1.5

export function createGame({ seed = 1, size = 43_740, budget = 300, fullDetail = false, kernels }: GameOptions = {}) {
  // The one more is the quarry, who is live whatever the budget.
  const capacity = 1 + checkInteger('The budget', fullDetail ? 2 * size : budget, 0, 1_000_000)
  const view = createView({ fieldOfView: 0.95, near: 0.5, far: 64 })
  const simulation = createSimulation({
    hertz: HERTZ[0],
    capacity,
    fullDetail,
    kernels,
    views: [view],
    population: { root: Bazaar, size, seed, budget, unfold: { enter: 64, exit: 54 }, effects: [bump] },
    lod: { ladder: TICK_RATES, tick: { name: 'walk', run: walk, hertz: HERTZ } },
  })
  const { arena, world, scheduler, population, addSystem, addSections } = simulation

  // The quarry is one of the crowd. The pin alone keeps them from being replaced, and from forgetting.
  const [quarry] = population.references()
  population.pin(quarry)
  const inspectQuarry = () => population.inspect(quarry, Person) as Snapshot<Kept>
  const { position: start, velocity } = inspectQuarry()
  const spy = createSpy(start.x - 7 * velocity.x, start.z - 7 * velocity.z)
  spy.yaw = atan2(-velocity.x, -velocity.z)
  keepToStreets(spy)
  follow(view, spy.x, spy.z, spy.yaw)
  const { tail, attention, sightings, update } = createTail(arena, spy, view)
  population.onEffect(({ reference }) => reference === quarry && attention.raise(0, 'touch', scheduler.time.now))

  const position = columnsOf(world, Position)
  const deviation = columnsOf(world, Deviation)
  /** People step aside for the player, and drift back into line. */
  function walk({ ids, elapsed, count }: Due): void {
    for (let i = 0; i < count; i++) {
      const id = ids[i]
      const x = position.x[id] - spy.x
      const z = position.z[id] - spy.z
      const gap = Math.sqrt(x * x + z * z) + 0.01
      const push = has(world, id, Character) ? (2.4 * Math.max(0, BERTH - gap) * elapsed[i]) / gap : 0
      deviation.x[id] = (deviation.x[id] + x * push) / (1 + elapsed[i])
      deviation.z[id] = (deviation.z[id] + z * push) / (1 + elapsed[i])
      population.place(id)
    }
  }

  addSystem(createStride(spy, population), { name: 'stride', phase: 'input' })
  addSystem(() => follow(view, spy.x, spy.z, spy.yaw), { name: 'follow', phase: 'input', after: 'stride' })
  addSystem((time) => update(inspectQuarry(), time), { name: 'tail', after: 'walk' })
  addSections({ attention, sightings, spy: savedFields(spy), tail: savedFields(tail), view: savedFields(view) })

  return {
    ...simulation,
    view,
    spy,
    tail,
    quarry,
    inspectQuarry,
    step(dt: number, input?: Input): number {
      if (input) obey(spy, view, input)
      return simulation.step(dt)
    },
  }
}
