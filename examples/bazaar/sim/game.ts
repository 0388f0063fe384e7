import { atan2, checkInteger, createView, type Kernels } from '@farfield/base'
import { anyOf, attended, Deviation, largerThan, type Snapshot, savedFields, seenWithin } from '@farfield/collective'
import { defineLadder } from '@farfield/lod'
import type { Due } from '@farfield/scheduler'
import { createSimulation } from '@farfield/simulation'
import { columnsOf, has, Position } from '@farfield/soa'
import { bump, Character, type Kept, LINGER, Person, planMarket } from './crowd'
import { createSpy, createStride, follow, type Input, obey } from './spy'
import { keepToStreets } from './streets'
import { createTail } from './tail'

export interface GameOptions {
  seed?: number
  /** People in the market. */
  size?: number
  /** The most people and heaps of coins that are entities at once. */
  budget?: number
  /** The entities that the world has room for, which a budget that is raised in play can't go past. */
  capacity?: number
  /** Makes everyone an entity that ticks on every step. */
  fullDetail?: boolean
  kernels?: Kernels
}

export type Game = ReturnType<typeof createGame>

const HERTZ = [30, 5]
const TICK_RATES = defineLadder({ axis: 'distance', finer: 'below', thresholds: [18] })
const BERTH = 1.5
const IN_SIGHT = largerThan(64, { unseen: 0 })
const MATTERS = anyOf(attended(), IN_SIGHT, seenWithin(LINGER, IN_SIGHT))

export function createGame(options: GameOptions = {}) {
  const { seed = 1, size = 43_740, budget = 300, capacity, fullDetail = false, kernels } = options
  const { root, quarryAddress } = planMarket(checkInteger('The size', size, 1, 1e9))
  const view = createView({ fieldOfView: 0.95, near: 0.5, far: 64 })
  const simulation = createSimulation({
    hertz: HERTZ[0],
    // At full detail, every purse may be spilt too.
    capacity: fullDetail ? 2 * size : capacity,
    fullDetail,
    kernels,
    views: [view],
    population: { root, size, seed, budget, unfold: { when: MATTERS }, effects: [bump] },
    lod: { ladder: TICK_RATES, tick: { name: 'walk', run: walk, hertz: HERTZ } },
  })
  const { arena, world, scheduler, population, addSystem, addSections } = simulation

  // The quarry is one of the crowd. Attention alone keeps them live, and from being replaced or forgetting.
  const [observer] = population.observers
  const quarry = population.referenceTo(quarryAddress)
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
    }
  }

  addSystem(() => observer.attend(quarry), { name: 'attend', phase: 'input' })
  addSystem(createStride(spy, population), { name: 'stride', phase: 'input' })
  addSystem(() => follow(view, spy.x, spy.z, spy.yaw), { name: 'follow', phase: 'input', after: 'stride' })
  addSystem((time) => update(inspectQuarry(), time), { name: 'tail', after: 'walk' })
  addSections({ attention, sightings, spy: savedFields(spy), tail: savedFields(tail), view: savedFields(view) })

  return {
    ...simulation,
    view,
    observer,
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
