import { checkInteger, checkNumber, type Kernels } from '@farfield/base'
import { seedOf } from '@farfield/memento'
import { addRatedSystem, type Due } from '@farfield/scheduler'
import { createSimulation } from '@farfield/simulation'
import { createRace, PLAYER } from './cars'
import { clamp } from './course'
import { createDetail } from './detail'
import { createDriver } from './driver'
import { collide, drive, type Input } from './physics'

export interface GameOptions {
  seed?: number
  /** Cars in the race, the player's included. */
  size?: number
  /** The length of the race. */
  laps?: number
  /** The most cars that have bodies at once, the player's included. */
  budget?: number
  /** Gives every car a body, which is what the usual game is compared with. */
  fullDetail?: boolean
  kernels?: Kernels
}

export type Game = ReturnType<typeof createGame>

export const HERTZ = [50, 10, 2]
const MOST_CARS = 100_000

export function createGame(options: GameOptions = {}) {
  const { seed = 1, size = 60, laps = 3, budget = 16, fullDetail = false, kernels } = options
  checkInteger('The number of laps', laps, 1, 99)
  checkInteger('The size', size, 1, MOST_CARS)
  const limit = fullDetail ? size : checkInteger('The budget', budget, 1, MOST_CARS)
  const simulation = createSimulation({ hertz: HERTZ[0], capacity: size, kernels })
  const { arena, world, scheduler, addSystem, dispose } = simulation
  const race = createRace(seed, size, world, arena)
  const { cars, counter } = race
  const driver = createDriver(race)
  const { levels, choose } = createDetail(race, limit, fullDetail, arena)
  const near = levels.members[0]
  const controls: Input = { steer: 0, throttle: 0 }
  /** `place` is where the player finished, and 0 until then. */
  const tally = { place: 0, peakLive: 0, ticks: HERTZ.map(() => 0), lapStart: 0, lapTimes: [] as number[] }

  const placeNow = (): number =>
    counter.progress.reduce((place, at) => place + Number(at > counter.progress[PLAYER]), 1)

  function plan(): void {
    choose()
    tally.peakLive = Math.max(tally.peakLive, levels.counts[0])
  }

  function move({ ids, elapsed, count, level }: Due): void {
    tally.ticks[level] += count
    for (let i = 0; i < count; i++) {
      const car = ids[i]
      if (level > 0) driver.cruise(car, elapsed[i])
      else drive(race, car, car === PLAYER ? controls : driver.decide(car, near, levels.counts[0]), elapsed[i])
    }
  }

  function timeLap({ now }: { now: number }): void {
    if (counter.laps[PLAYER] === tally.lapTimes.length) return
    tally.lapTimes.push(now - tally.lapStart)
    tally.lapStart = now
    if (tally.lapTimes.length === laps) tally.place = placeNow()
  }

  addSystem(plan, { name: 'plan', phase: 'plan' })
  const motion = addRatedSystem(scheduler, move, { name: 'move', hertz: HERTZ, buckets: levels, clocks: cars.clock })
  addSystem(() => collide(race, near, levels.counts[0]), { name: 'collide', after: 'move' })
  addSystem(timeLap, { name: 'timeLap', phase: 'effects' })
  levels.onExit((car, level) => {
    motion.catchUp(car)
    if (level === 0) race.disembody(car)
  })
  levels.onEnter((car, level) => level === 0 && race.embody(car))
  plan()

  return {
    arena,
    world,
    scheduler,
    race,
    levels,
    tally,
    laps,
    placeNow,
    budget: limit,
    step(dt: number, input?: Input): number {
      if (input) {
        const steer = checkNumber("An input's steer", input.steer)
        controls.throttle = clamp(checkNumber("An input's throttle", input.throttle), -1, 1)
        controls.steer = clamp(steer, -1, 1)
      }
      return simulation.step(dt)
    },
    hash: (): number =>
      counter.progress.reduce((hash, at, car) => seedOf(hash, at, cars.offset[car], cars.speed[car]), 0),
    dispose,
  }
}
