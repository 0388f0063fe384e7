// Villages farm, eat and breed. One that can't feed itself starves, and its people take to the road.
import { defineArrival, defineRule } from '@farfield/living'
import type { Draw } from '@farfield/memento'
import { type Atlas, type HeldVillage, PLENTY, Refugees } from '../kinds'
import { bestFedNeighbour, moveIn, setOut } from './parties'

/** The seconds from one harvest to the next. Every rate below is for each harvest. */
export const HARVEST = 120
const SURPLUS = 1.15
const SPOILAGE = (SURPLUS - 1) / (PLENTY + SURPLUS - 1)
const DEATHS = 0.001
const STARVATION = 0.02
const FLIGHT = 0.15
const PACE = 2.5

export function defineFarming(atlas: Atlas) {
  const { land, Village } = atlas

  function reap({ kept: { Farm }, living, position, time }: HeldVillage): number {
    // Few hands till only the best fields, so a village that has lost people has more for each, and grows back.
    const crop = Math.min(Farm.feeds * SURPLUS, living * 1.5) * (1 - land.droughtAt(position.x, position.z, time))
    return Farm.ruined > 0 ? crop / 3 : crop
  }

  function flee(village: HeldVillage, count: number): void {
    const refuge = bestFedNeighbour(atlas, village)
    if (refuge === undefined || count < 5) return
    const refugees = setOut(atlas, village, Refugees, { count, goal: refuge, speed: PACE })
    refugees.note('flight', { amount: refugees.living, other: village.reference })
  }

  function live(village: HeldVillage, _: number, draw: Draw): void {
    const { Stores, Farm } = village.kept
    const { living } = village
    if (living === 0) return
    const left = Math.floor(Stores.food + reap(village)) - living
    const hungry = Math.max(-left, 0)
    if (hungry > 0 && Farm.hungry === 0) village.note('famine', { amount: hungry })
    Stores.food = Math.floor(Math.max(left, 0) * (1 - SPOILAGE))
    Farm.hungry = hungry
    Farm.ruined = Math.max(Farm.ruined - 1, 0)

    // Births match deaths when the granary holds plenty, which keeps the land's numbers level.
    village.bear(draw('births').binomial(living, DEATHS * Math.min(Stores.food / living / PLENTY, 4)))
    village.kill(draw('deaths').binomial(living, DEATHS + (STARVATION * hungry) / living))
    if (hungry > 0) flee(village, draw('flight').binomial(hungry, FLIGHT))
  }

  return [
    defineRule(Village, { name: 'farm', every: HARVEST }, live),
    defineArrival(Refugees, (refugees) => {
      const refuge = atlas.open(refugees, refugees.kept.Errand.goal)
      refuge.note('refuge', { amount: refugees.living, other: atlas.referenceOf(refugees.kept.Errand.home) })
      moveIn(refugees, refuge)
    }),
  ]
}
