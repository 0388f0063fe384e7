// A caravan takes food to a neighbour that has less, and brings silver home. Nothing is made or lost on the way.
import { defineArrival, defineRule } from '@farfield/living'
import type { Draw } from '@farfield/memento'
import { type Atlas, Caravan, type HeldVillage } from '../kinds'
import { foodPerHead, moveIn, setOut } from './parties'

const PACE = 2.5
const CARTERS = 6

export function defineTrade(atlas: Atlas) {
  const { land, Village } = atlas

  function sendCaravan(village: HeldVillage, _: number, draw: Draw): void {
    if (village.living < 5 * CARTERS || !draw('sends').chance(0.15)) return
    const roads = land.roadsFrom(land.cellAt(village.position))
    if (roads.length === 0) return
    const goal = draw('market').pick(roads)
    if (foodPerHead(atlas.open(village, goal)) >= foodPerHead(village)) return
    const caravan = setOut(atlas, village, Caravan, { count: CARTERS, goal, speed: PACE })
    village.give(caravan, 'Stores.food', Math.floor(village.kept.Stores.food / 5))
  }

  return [
    defineRule(Village, { name: 'trade', every: 600 }, sendCaravan),
    defineArrival(Caravan, (caravan) => {
      const { Errand, Stores } = caravan.kept
      const village = atlas.open(caravan, Errand.goal)
      if (Errand.goal === Errand.home) return moveIn(caravan, village)
      // Hunger doubles the price, and a village buys what it can pay for.
      const price = village.kept.Farm.hungry > 0 ? 2 : 1
      const sold = caravan.give(
        village,
        'Stores.food',
        Math.min(Stores.food, Math.floor(village.kept.Stores.silver / price)),
      )
      village.give(caravan, 'Stores.silver', sold * price)
      if (price > 1 && sold > 0) village.note('relief', { amount: sold })
      Errand.goal = Errand.home
      caravan.travel([land.siteOf(Errand.home)], { speed: PACE })
    }),
  ]
}
