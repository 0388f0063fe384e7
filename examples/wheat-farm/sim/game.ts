import { checkInteger, checkNumber, type Kernels, mixHash } from '@farfield/base'
import { seedOf } from '@farfield/memento'
import { createSimulation } from '@farfield/simulation'
import { createField, HERTZ } from './field'
import { createHarvester, type Input } from './harvester'

export interface GameOptions {
  seed?: number
  /** Tiles in the field, up to a hundred million. */
  size?: number
  /** The most tiles that may be entities. None ever is, so any budget is met. */
  budget?: number
  /** Ages every tile on every step, which is what the usual game is compared with. */
  fullDetail?: boolean
  kernels?: Kernels
}

export type Game = ReturnType<typeof createGame>

const MOST_TILES = 100_000_000

export function createGame({ seed = 1, size = 1_000_000, budget = 0, fullDetail = false, kernels }: GameOptions = {}) {
  checkInteger('The size', size, 1, MOST_TILES)
  checkInteger('The budget', budget, 0, Number.MAX_SAFE_INTEGER)
  const simulation = createSimulation({ hertz: HERTZ, capacity: 1, kernels })
  const { arena, world, scheduler, addSystem, dispose } = simulation
  const field = createField(seed, size, fullDetail)
  const harvester = createHarvester(world, field)
  const held = { throttle: 0, steer: 0 }

  simulation.onDispose(field.dispose)
  if (fullDetail) addSystem(field.ageEveryTile, { name: 'age' })
  addSystem((time) => harvester.move(held, time), { name: 'move' })
  addSystem(harvester.cut, { name: 'cut', phase: 'effects' })

  return {
    arena,
    world,
    scheduler,
    budget,
    field,
    harvester,
    step(dt: number, input?: Input): number {
      if (input) {
        checkNumber("An input's steer", input.steer)
        held.throttle = checkNumber("An input's throttle", input.throttle)
        held.steer = input.steer
      }
      return simulation.step(dt)
    },
    hash(): number {
      const { entity, position, drive, tally } = harvester
      let stamps = 0
      for (let tile = 0; tile < size; tile++) stamps = mixHash(stamps, field.crop.stamps[tile])
      const motion = [position.x, position.z, drive.yaw, drive.speed].map((column) => column[entity])
      return seedOf(seed, stamps, scheduler.time.steps, tally.harvests, ...motion)
    },
    dispose,
  }
}
