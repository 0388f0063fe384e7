// What caravans, refugees and bands have in common: a village raises them, and a village takes them in.
import type { Acting, LivingKind } from '@farfield/living'
import type { Atlas, HeldParty, HeldVillage } from '../kinds'

export const foodPerHead = ({ kept, living }: HeldVillage): number => kept.Stores.food / Math.max(living, 1)

/** The number of the village down a road that has most to eat, if there is any road. */
export function bestFedNeighbour(atlas: Atlas, village: HeldVillage): number | undefined {
  const plentyIn = (number: number) => foodPerHead(atlas.open(village, number))
  return atlas.land.roadsFrom(atlas.land.cellAt(village.position)).sort((a, b) => plentyIn(b) - plentyIn(a))[0]
}

/** Founds a party of some villagers, and sends it down the road to a neighbour. */
export function setOut<K extends HeldParty['kept']>(
  { land }: Atlas,
  village: HeldVillage,
  kind: LivingKind<K>,
  { count, goal, speed }: { count: number; goal: number; speed: number },
): Acting<K> {
  const party = village.found(kind)
  village.transfer(party, count)
  party.kept.Errand.home = land.cellAt(village.position)
  party.kept.Errand.goal = goal
  party.travel([land.siteOf(goal)], { speed })
  return party
}

/** Ends a party, whose people and goods go to a village. */
export function moveIn(party: HeldParty, village: HeldVillage): void {
  party.give(village, 'Stores.food', party.kept.Stores.food)
  party.give(village, 'Stores.silver', party.kept.Stores.silver)
  party.transfer(village, party.living)
  party.disband()
}
