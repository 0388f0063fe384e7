import { init } from '@dimforge/rapier3d-deterministic-compat'
import { checkInteger, type Kernels, type Point } from '@farfield/base'
import { savedFields } from '@farfield/collective'
import { createPhysics } from '@farfield/rapier'
import { createSimulation } from '@farfield/simulation'
import { Ball, ballBody, crateBody, Pile } from './cargo'
import { dockerBody, Gang } from './dockers'
import { addKnockDowns } from './knock-downs'
import { addPlayer, type Input } from './player'
import { COLUMNS, quayOf, ROWS, SEA_BED, sectionBody, yardsOf } from './quay'

await init()

export interface Settings {
  seed?: number
  /** Crates, dockers and sections of quay together. The default has a million crates. */
  size?: number
  budget?: number
  fullDetail?: boolean
  kernels?: Kernels
}

const DOCKERS_IN_SECTION = COLUMNS * ROWS * Gang.count
const IN_SECTION = COLUMNS * ROWS * Pile.count + DOCKERS_IN_SECTION + 1
/** Within this many metres of the player, leaves have bodies. */
export const RANGE = 22

export type Game = ReturnType<typeof createGame>

export function createGame({ seed = 1, size = 1_129_177, budget = 600, fullDetail, kernels }: Settings = {}) {
  checkInteger('The size of the harbour', size, 2 * DOCKERS_IN_SECTION, 1e9)
  const sections = Math.ceil(size / IN_SECTION)
  const [cargo, gangs, quay] = [yardsOf('cargo', Pile, sections), yardsOf('gangs', Gang, sections), quayOf(sections)]
  const simulation = createSimulation({
    hertz: 60,
    fullDetail,
    kernels,
    // The inspector's slider raises the budget up to eight times.
    capacity: (fullDetail ? size : 8 * budget) + 100,
    population: { root: cargo, size: size - gangs.size - quay.size, kinds: [gangs, quay, Ball], seed, budget },
  })
  const { population } = simulation
  population.addRoot(gangs, [])
  population.addRoot(quay, [])

  const physics = createPhysics(population, { bodies: [crateBody, ballBody, dockerBody, sectionBody], ground: SEA_BED })
  simulation.addPlugin(physics)
  const { player, wish } = addPlayer(simulation, physics, sections)
  const knockDowns = addKnockDowns(simulation, physics)

  const eye = { x: player.x, y: player.y, z: player.z }
  population.observe({ name: 'player', position: eye, range: RANGE })
  simulation.addSections({ eye: savedFields(eye) })

  return {
    ...simulation,
    physics,
    player,
    knockDowns,
    /** With `lookFrom`, leaves are live around that point and not around the player. */
    step(dt: number, input: Input & { lookFrom?: Point } = {}): number {
      const { x, y, z } = input.lookFrom ?? player
      Object.assign(eye, { x, y, z })
      wish(input)
      return simulation.step(dt)
    },
  }
}
