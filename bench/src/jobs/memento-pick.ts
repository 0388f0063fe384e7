import { seedOf } from '@farfield/memento'
import { createPicker, defineGuide } from '@farfield/memento/guide'
import Chance from 'chance'
import { defineJob, sumOf } from '../job'

const THINGS = 100_000
const WEIGHTS = { saloon: 30, hatchback: 25, estate: 15, van: 10, pickup: 8, taxi: 6, coupe: 4, limousine: 2 }
const weights = Object.values(WEIGHTS)

function sharesOf(picks: Uint16Array): number[] {
  const counts = weights.map(() => 0)
  for (const pick of picks) counts[pick]++
  return counts.map((count) => count / THINGS)
}

/** chance draws from one running generator, its fastest use. That is neither keyed by thing nor stable under edits. */
export const pickJob = defineJob<number[]>({
  name: 'memento.pick',
  peer: 'chance weighted',
  target: 3.5,
  runsPerRound: 10,
  ours() {
    const guide = defineGuide({ fields: { type: { choose: WEIGHTS } } })
    const picker = createPicker(guide, { field: 'type', capacity: THINGS })
    // Outside the arena, so the copy is timed.
    const seeds = Uint32Array.from({ length: THINGS }, (_, i) => seedOf(1, i))
    let picks: Uint16Array = new Uint16Array(0)
    return {
      run() {
        picks = picker.pick(seeds, THINGS)
      },
      answer: () => sharesOf(picks),
    }
  },
  theirs() {
    const chance = new Chance(1)
    const indexes = weights.map((_, i) => i)
    const picks = new Uint16Array(THINGS)
    return {
      run() {
        for (let i = 0; i < THINGS; i++) picks[i] = chance.weighted(indexes, weights)
      },
      answer: () => sharesOf(picks),
    }
  },
  compare(...sides) {
    for (const [i, weight] of weights.entries()) {
      const share = weight / sumOf(weights)
      const deviation = Math.sqrt((share * (1 - share)) / THINGS)
      if (sides.some((shares) => Math.abs(shares[i] - share) > 5 * deviation)) {
        throw new Error(`Option ${i} should have a share of ${share}, but has ${sides[0][i]} and ${sides[1][i]}.`)
      }
    }
    return undefined
  },
})
