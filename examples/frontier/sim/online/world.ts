// What a server and each of its clients build alike: the land as its seed generates it, and the rules.
import type { Effect } from '@farfield/collective'
import { createSimulation } from '@farfield/simulation'
import { addRules, populationOf } from '../frontier'
import { createAtlas, defineCountry } from '../kinds'
import { createLand } from '../land/land'
import { Avatar, earn, rename } from './avatar'
import { findBorderVillage } from './border'
import { defineHeeding, sendWord } from './orders'
import { defineFrontierProtocol } from './protocol'

export interface WorldSettings {
  seed: number
  size: number
}

export type World = ReturnType<typeof defineWorld>
export type OnlineGame = ReturnType<typeof createOnlineGame>

/** The most people that are entities in one region. */
const BUDGET = 2000
/** Soldiers turn only on the single player, so online they are given one who is never near. */
const NOBODY = { x: 1e9, z: 0, isStriking: false, band: -1 }

/** It holds no state, so any number of games in a process can share it. */
export function defineWorld({ seed, size }: WorldSettings) {
  const country = defineCountry(createLand(seed, size))
  return { ...country, home: findBorderVillage(country.land), protocol: defineFrontierProtocol(country) }
}

export function createOnlineGame(world: World) {
  const { kinds, effects, ...settings } = populationOf(world)
  const { effect: burn } = world.protocol.actions.burn
  const simulation = createSimulation({
    hertz: 20,
    capacity: 3 * BUDGET,
    population: {
      ...settings,
      kinds: [...kinds, Avatar],
      effects: [...effects, earn, rename, sendWord, burn as Effect],
      budget: BUDGET,
    },
  })
  const atlas = createAtlas(world, simulation.population)
  return { ...simulation, ...world, ...atlas, ...addRules(simulation, atlas, NOBODY, [defineHeeding(atlas)]) }
}
