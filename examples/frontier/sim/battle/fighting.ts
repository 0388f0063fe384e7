import { type Entity, type Population, savedFields } from '@farfield/collective'
import { type BattleOptions, defineBattle } from '@farfield/living'
import type { Simulation } from '@farfield/simulation'
import { Band, type Held } from '../kinds'
import { createChampion, type Swordsman } from './champion'
import { createFootwork } from './footwork'
import { createMelee } from './melee'
import { PARAMETERS } from './parameters'
import { ACCURACY, BEAT, BLOWS, COOLDOWN, PACE, radiusOf } from './soldier'

/** The metres at which two bands see each other, and the share of its men that a band has left as it breaks. */
export const SIGHT = 40
export const BREAKS_AT = 0.3

type Kept = Held<typeof Band>['kept']
export type FightingOptions = Pick<BattleOptions<Kept, Kept>, 'begin' | 'end' | 'parameters' | 'seed'>
type Host = Pick<Simulation, 'addSystem' | 'addSections'> & { population: Population }

/** Bands of different banners fight where they meet. Give the result's `rules` to `createLiving`. */
export function createFighting(
  { population, addSystem, addSections }: Host,
  player: Swordsman,
  options: FightingOptions,
) {
  const champion = createChampion(population, player)
  const battle = defineBattle(Band, Band, {
    name: 'battle',
    population,
    within: SIGHT,
    when: (a, b) => a.kept.Banner.realm !== b.kept.Banner.realm,
    blows: BLOWS,
    cooldown: COOLDOWN,
    accuracy: ACCURACY,
    pace: PACE,
    beat: BEAT,
    breaksAt: BREAKS_AT,
    standOff: (soldiers) => 0.6 * radiusOf(soldiers),
    fine: createMelee(population.world, champion),
    parameters: PARAMETERS,
    ...options,
  })
  addSystem(createFootwork(population.world), { name: 'footwork' })
  addSystem(({ now }) => champion.swing(battle, now), { name: 'swing' })
  addSections({ champion: savedFields(champion.state) })
  const strike = (victim: Entity, time: number): void => champion.strike(battle, victim, time)
  return { ...battle, champion: champion.state, strike }
}
