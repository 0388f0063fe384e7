// Two bands on an empty field, with the game's own kinds and rules, for measuring what watching does to a battle.
import { checkInteger, FarfieldError } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import { type BattleParameters, createLiving } from '@farfield/living'
import { seedOf } from '@farfield/memento'
import { createSimulation } from '@farfield/simulation'
import { watchGroups } from '@farfield/testing'
import { Band } from '../kinds'
import { createFighting, SIGHT } from './fighting'
import { PARAMETERS } from './parameters'
import { BEAT } from './soldier'

export const WAYS_OF_WATCHING = ['always', 'never', 'half', 'flicker'] as const

export interface Fixture {
  sizes: readonly number[]
  watch: (typeof WAYS_OF_WATCHING)[number]
  seed: number
}

export interface Result {
  winner: number
  survivors: number[]
  seconds: number
  /** For each side, how many it had at each second, and at the end. */
  strengths: number[][]
}

/** The melee keeps its own beat, so a longer step than the game's changes nothing but the cost. */
export function createArena({ parameters = PARAMETERS as BattleParameters, hertz = 1 / BEAT } = {}) {
  const simulation = createSimulation({
    hertz,
    maxCatchUp: 1000,
    population: { kinds: [Band], seed: 1, budget: 2 * Band.count, unfold: { dwell: 0, ease: 0, perStep: 1000 } },
  })
  const { population, step } = simulation
  const player = { x: 1e6, z: 0, isStriking: false, band: -1 as Reference }
  const match = { seed: 0, result: null as Omit<Result, 'strengths'> | null }
  const fighting = createFighting(simulation, player, {
    parameters,
    seed: () => match.seed,
    end({ a, b, loser, seconds }) {
      match.result = { winner: Number(loser === a), survivors: [a.living, b.living], seconds }
    },
  })
  const living = createLiving(population, { rules: [fighting.rules] })
  simulation.addPlugin(living)

  /** Founds two bands within sight of each other. */
  function muster(sizes: readonly number[], seed: number): Reference[] {
    if (sizes.length !== 2) throw new FarfieldError(`A battle has two sides, but ${sizes.length} were given.`)
    for (const size of sizes) checkInteger("A band's size", size, 1, Band.count)
    Object.assign(match, { seed, result: null })
    return sizes.map((size, realm) =>
      living.found(Band, { x: realm * (SIGHT - 0.01), y: 0, z: 0 }, (band) => {
        band.bear(size)
        band.kept.Banner.realm = realm
      }),
    )
  }

  /** Steps until the battle is over, and clears the field. */
  function finish(bands: Reference[], beforeStep: (seconds: number) => void, stride = 1 / hertz): Result {
    const strengths: number[][] = [[], []]
    const count = (band: Reference) => living.change(band, Band, (own) => own.living) ?? 0
    for (let time = 0; !match.result; time += stride) {
      if (time + 1e-6 >= strengths[0].length) for (const i of [0, 1]) strengths[i].push(count(bands[i]))
      beforeStep(stride)
      step(stride)
    }
    const { result } = match
    for (const [i, band] of bands.entries()) {
      strengths[i].push(result.survivors[i])
      living.change(band, Band, (own) => {
        own.kill(own.living)
        own.disband()
      })
    }
    return { ...result, strengths }
  }

  function play({ sizes, watch, seed }: Fixture): Result {
    if (!WAYS_OF_WATCHING.includes(watch))
      throw new FarfieldError(`A battle is watched ${WAYS_OF_WATCHING.join(', ')}, and not "${watch}".`)
    const bands = muster(sizes, seed)
    return finish(bands, watchGroups(population, bands, { watch, seed: seedOf('watcher', seed) }).update)
  }

  return { ...simulation, living, fighting, player, muster, finish, play }
}
