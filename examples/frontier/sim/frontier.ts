// The land and its rules, with nobody playing yet. The single-player game and the online one both start from this.
import type { Point } from '@farfield/base'
import type { Population } from '@farfield/collective'
import { createLiving, type LivingRule } from '@farfield/living'
import type { Simulation } from '@farfield/simulation'
import { defineAftermath } from './battle/aftermath'
import type { Swordsman } from './battle/champion'
import { createFighting } from './battle/fighting'
import { type Atlas, Band, Caravan, type Country, Refugees } from './kinds'
import { doorNear, stepOutside, THICKEST } from './land/walls'
import { greet, rob, swearIn } from './people'
import { defineFarming } from './rules/farming'
import { regroupStrays } from './rules/strays'
import { defineTrade } from './rules/trade'
import { defineWar } from './rules/war'

export const populationOf = ({ land, root }: Country) => ({
  root,
  kinds: [Caravan, Refugees, Band],
  effects: [greet, rob, swearIn],
  seed: land.seed,
  legal: { nearest: (place: Point) => stepOutside(land, place), reach: THICKEST },
})

type Host = Pick<Simulation, 'addPlugin' | 'addSystem' | 'addSections'> & { population: Population }

/** `swordsman` is whoever soldiers may turn on. */
export function addRules(simulation: Host, atlas: Atlas, swordsman: Swordsman, more: LivingRule[] = []) {
  const fighting = createFighting(simulation, swordsman, defineAftermath(atlas))
  const living = createLiving(simulation.population, {
    rules: [defineFarming(atlas), defineTrade(atlas), defineWar(atlas), fighting.rules, more],
    entrance: (_, place) => doorNear(atlas.land, place),
  })
  simulation.addPlugin(living)
  simulation.addPlugin(regroupStrays(atlas, living))
  return {
    living,
    fighting: { champion: fighting.champion, strike: fighting.strike, battles: () => fighting.list(living) },
  }
}
