// What caravans, refugees and bands have in common: a village raises them, and a village takes them in.
import type { Acting, LivingKind } from '@farfield/living'
import type { Atlas, HeldParty, HeldVillage } from '../kinds'

export interface Journey {
  count: number
  /** The number of a village that a road leads straight to. */
  goal: number
  speed: number
  /** The share of the road that is behind it already, for those who are under way as the game begins. */
  headStart?: number
}

export const foodPerHead = ({ kept, living }: HeldVillage): number => kept.Stores.food / Math.max(living, 1)

/** Founds a party of some villagers, and sends it down the road to a neighbour. */
export function setOut<K extends HeldParty['kept']>(
  { land }: Atlas,
  village: HeldVillage,
  kind: LivingKind<K>,
  { count, goal, speed, headStart = 0 }: Journey,
): Acting<K> {
  const [from, to] = [village.position, land.siteOf(goal)]
  const at = { x: from.x + (to.x - from.x) * headStart, y: 0, z: from.z + (to.z - from.z) * headStart }
  const party = village.found(kind, at)
  village.transfer(party, count)
  party.kept.Errand.home = land.cellAt(from)
  party.kept.Errand.goal = goal
  party.travel([to], { speed })
  return party
}

/** Ends a party, whose people and goods go to a village. Anyone who finds no room there is left a stray. */
export function moveIn(party: HeldParty, village: HeldVillage): void {
  party.give(village, 'Stores.food', party.kept.Stores.food)
  party.give(village, 'Stores.silver', party.kept.Stores.silver)
  party.transfer(village, party.living)
  party.disband()
}
