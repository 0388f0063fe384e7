import type { Atlas } from '../kinds'
import { march } from '../rules/war'
import type { FightingOptions } from './fighting'

/** What a battle means for the land: it is news, the winner takes the loser's baggage, and the loser runs for home. */
export const defineAftermath = (atlas: Atlas): FightingOptions => ({
  begin: (a, b) => a.note('battle', { amount: a.living + b.living, other: b.reference }),
  end({ winner, loser }) {
    if (!winner || !loser) return
    winner.note('victory', { amount: winner.living, other: loser.reference })
    loser.give(winner, 'Stores.food', loser.kept.Stores.food)
    loser.give(winner, 'Stores.silver', loser.kept.Stores.silver)
    // One that was ordered off the field has somewhere to go already.
    if (!loser.destination) march(atlas, loser, loser.kept.Errand.home)
  },
})
