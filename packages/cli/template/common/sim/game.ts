import { createView, type Kernels, type Point, setRotation } from '@farfield/base'
import { Deviation, savedFields } from '@farfield/collective'
import { defineLadder } from '@farfield/lod'
import type { Due, Time } from '@farfield/scheduler'
import { createSimulation } from '@farfield/simulation'
import { columnsOf, Position } from '@farfield/soa'
import { shear, valleyOf } from './sheep'

export interface GameOptions {
  seed?: number
  /** Sheep in the world. */
  size?: number
  /** The most sheep that are entities at once. */
  budget?: number
  kernels?: Kernels
}

export interface Input {
  /** Which way to walk, each from −1 to 1. */
  x: number
  z: number
  isShearing: boolean
  /** Puts the shepherd somewhere at once, which lets tests travel. */
  jumpTo?: Point
}

export type Game = ReturnType<typeof createGame>

export const GOAL = 100
const REACH = 2.5
const METRES_PER_SECOND = 10
const SHY_RANGE = 7
/** The score reads every live sheep, so the race's clock looks at it only ten times a second. */
const STEPS_PER_LOOK = 5
/** Sheep within 50 m of the camera think on every step, and other live ones five times a second. */
const TICK_RATES = defineLadder({ axis: 'distance', finer: 'below', thresholds: [50] })

export function createGame({ seed = 1, size = 1_000_000, budget = 600, kernels }: GameOptions = {}) {
  const shepherd = { x: 0, y: 0, z: 0 }
  const stepAgo = { ...shepherd }
  const race = { seconds: 0 }
  const view = createView({ y: 15, near: 1, far: 300 })
  let input: Input = { x: 0, z: 0, isShearing: false }
  setRotation(view, 0, -0.5)

  const simulation = createSimulation({
    kernels,
    views: [view],
    // A flock unfolds when its sheep look 20 pixels across, and folds again at 16.
    population: { root: valleyOf(size), size, seed, budget, unfold: { enter: 20, exit: 16 }, effects: [shear] },
    lod: { ladder: TICK_RATES, tick: { name: 'shy', run: shy, hertz: [50, 5] } },
  })
  const { world, population: sheep, addSystem, addSections } = simulation
  const position = columnsOf(world, Position)
  const deviation = columnsOf(world, Deviation)

  const score = (): number => 0 - sheep.ledger().wool.effects

  function walk({ dt }: Time): void {
    const { x, z, jumpTo } = input
    const stride = (METRES_PER_SECOND * dt) / Math.max(1, Math.sqrt(x * x + z * z))
    Object.assign(stepAgo, shepherd)
    shepherd.x = jumpTo?.x ?? shepherd.x + x * stride
    shepherd.z = jumpTo?.z ?? shepherd.z + z * stride
    view.x = shepherd.x
    view.z = shepherd.z + 22
  }

  /** Live sheep edge away from the shepherd, and drift back to their places in the flock. */
  function shy({ ids, elapsed, count }: Due): void {
    for (let i = 0; i < count; i++) {
      const id = ids[i]
      const x = position.x[id] - shepherd.x
      const z = position.z[id] - shepherd.z
      const fright = 4 * Math.max(0, 1 - Math.sqrt(x * x + z * z) / SHY_RANGE)
      deviation.x[id] += (x * fright - deviation.x[id]) * elapsed[i]
      deviation.z[id] += (z * fright - deviation.z[id]) * elapsed[i]
    }
  }

  /** The race runs from the first sheep to the last. */
  function keepTime({ dt, steps }: Time): void {
    if (steps % STEPS_PER_LOOK > 0) return
    const shorn = score()
    if (shorn > 0 && shorn < GOAL) race.seconds += STEPS_PER_LOOK * dt
  }

  addSystem(walk, { name: 'walk', phase: 'input' })
  addSystem(() => sheep.sendWithin(shepherd, REACH, shear), { name: 'shear', when: () => input.isShearing })
  addSystem(keepTime, { name: 'time' })
  addSections({ shepherd: savedFields(shepherd), stepAgo: savedFields(stepAgo), race: savedFields(race) })

  return {
    sheep,
    ...simulation,
    view,
    shepherd,
    stepAgo,
    race,
    score,
    step(dt: number, next: Input): void {
      input = next
      simulation.step(dt)
    },
  }
}
