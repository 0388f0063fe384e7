// Villages farm, eat and breed. One that can't feed itself starves, and its people take to the road.
import { defineArrival, defineRule } from '@farfield/living'
import type { Draw } from '@farfield/memento'
import { type Atlas, type HeldVillage, PLENTY, Refugees } from '../kinds'
import { foodPerHead, moveIn, setOut } from './parties'

/** The seconds from one harvest to the next. Every rate below is for each harvest. */
const HARVEST = 120
const SURPLUS = 1.15
/** What rots is just what a fair harvest adds to a granary that holds plenty. */
const SPOILAGE = (SURPLUS - 1) / (PLENTY + SURPLUS - 1)
const DEATHS = 0.001
/** The shares of the hungry who die, and who flee. */
const STARVATION = 0.015
const FLIGHT = 0.15
const PACE = 2.5

export function defineFarming(atlas: Atlas) {
  const { land, Village } = atlas

  function reap({ kept: { Farm }, living, position, time }: HeldVillage): number {
    // Few hands till only the best fields, so a village that has lost people has more for each, and grows back.
    const crop = Math.min(Farm.feeds * SURPLUS, living * 1.5) * (1 - land.droughtAt(position.x, position.z, time))
    return Farm.ruined > 0 ? crop / 3 : crop
  }

  /** They make for the neighbour that has most to eat. In the heart of a drought none has anything, and they stay. */
  function flee(village: HeldVillage, count: number): void {
    let [goal, most] = [-1, 0]
    for (const neighbour of land.roadsFrom(land.cellAt(village.position))) {
      const food = foodPerHead(atlas.open(village, neighbour))
      if (food > most) [goal, most] = [neighbour, food]
    }
    if (goal < 0) return
    const refugees = setOut(atlas, village, Refugees, { count, goal, speed: PACE })
    refugees.note('flight', { amount: refugees.living, other: village.reference })
  }

  function farm(village: HeldVillage, _seconds: number, draw: Draw): void {
    const { living } = village
    const { Stores, Farm } = village.kept
    if (Farm.feeds === 0) return
    const left = Math.floor(Stores.food + reap(village)) - living
    const hungry = Math.max(-left, 0)
    if (hungry > 0 && Farm.hungry === 0) village.note('famine', { amount: hungry })
    Stores.food = Math.floor(Math.max(left, 0) * (1 - SPOILAGE))
    Farm.hungry = hungry
    Farm.ruined = Math.max(Farm.ruined - 1, 0)

    // Births match deaths when the granary holds plenty, which keeps the land's numbers level.
    const ease = Math.min(foodPerHead(village) / PLENTY, 3)
    village.bear(draw('births').binomial(living, DEATHS * ease * ease))
    village.kill(draw('deaths').binomial(living, DEATHS))
    if (hungry === 0) return
    village.kill(draw('starved').binomial(hungry, STARVATION))
    const fleeing = draw('fleeing').binomial(hungry, FLIGHT)
    if (fleeing >= 5) flee(village, fleeing)
  }

  return [
    defineRule(Village, { name: 'farm', every: HARVEST }, farm),
    defineArrival(Refugees, (refugees) => {
      const refuge = atlas.open(refugees, refugees.kept.Errand.goal)
      refuge.note('refuge', { amount: refugees.living, other: atlas.referenceOf(refugees.kept.Errand.home) })
      moveIn(refugees, refuge)
    }),
  ]
}
