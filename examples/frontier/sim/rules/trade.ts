// A caravan takes food to a neighbour that has less, and brings silver home. Nothing is made or lost on the way.
import { defineArrival, defineRule } from '@farfield/living'
import type { Draw } from '@farfield/memento'
import { type Atlas, Caravan, type HeldParty, type HeldVillage } from '../kinds'
import { foodPerHead, moveIn, setOut } from './parties'

const PACE = 2.5
const CARTERS = 6

export function sendCaravan(atlas: Atlas, village: HeldVillage, draw: Draw, headStart = 0): void {
  if (village.living < 5 * CARTERS || !draw('sends').chance(0.15)) return
  const roads = atlas.land.roadsFrom(atlas.land.cellAt(village.position))
  if (roads.length === 0) return
  const goal = draw('market').pick(roads)
  if (foodPerHead(atlas.open(village, goal)) >= foodPerHead(village)) return
  const caravan = setOut(atlas, village, Caravan, { count: CARTERS, goal, speed: PACE, headStart })
  village.give(caravan, 'Stores.food', Math.floor(village.kept.Stores.food / 5))
}

/** Hunger doubles the price, and a village buys what it can pay for. */
function sell(caravan: HeldParty, village: HeldVillage): void {
  const price = village.kept.Farm.hungry > 0 ? 2 : 1
  const sold = caravan.give(village, 'Stores.food', Math.floor(village.kept.Stores.silver / price))
  village.give(caravan, 'Stores.silver', sold * price)
  if (price > 1 && sold > 0) village.note('relief', { amount: sold })
}

export const defineTrade = (atlas: Atlas) => [
  defineRule(atlas.Village, { name: 'trade', every: 600 }, (village, _, draw) => sendCaravan(atlas, village, draw)),
  defineArrival(Caravan, (caravan) => {
    const { Errand } = caravan.kept
    const village = atlas.open(caravan, Errand.goal)
    if (Errand.goal === Errand.home) return moveIn(caravan, village)
    sell(caravan, village)
    Errand.goal = Errand.home
    caravan.travel([atlas.land.siteOf(Errand.home)], { speed: PACE })
  }),
]
