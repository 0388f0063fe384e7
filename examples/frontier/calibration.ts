// Fits the dice of frontier's battles to its melee. `npm run sim -- frontier --calibrate` runs this.
import type { BattleParameters } from '@farfield/living'
import { calibrate, type ScenarioRun } from '@farfield/testing'
import { createArena, type Fixture } from './sim'

interface Scenario {
  name: string
  sizes: number[]
}

export const scenariosOf = (...pairs: number[][]): Scenario[] =>
  pairs.map((sizes) => ({ name: sizes.join(' v '), sizes }))

/** Plays runs for `calibrate` and `checkFairness`, and builds a field again only when the parameters change. */
export function createPlay() {
  let last: { parameters: unknown; arena: ReturnType<typeof createArena> } | undefined
  return ({ scenario, watch, seed, parameters }: ScenarioRun<Scenario, BattleParameters | undefined>) => {
    if (!last || last.parameters !== parameters) {
      last?.arena.dispose()
      last = { parameters, arena: createArena({ parameters }) }
    }
    const { winner, survivors, seconds } = last.arena.play({
      sizes: scenario.sizes,
      watch: watch as Fixture['watch'],
      seed,
    })
    return { won: winner === 0, survivors: survivors[0] + survivors[1], seconds }
  }
}

export const calibrateBattles = (seed: number, onProgress?: (progress: string) => void) =>
  calibrate({
    play: createPlay(),
    scenarios: scenariosOf([20, 20], [23, 20], [32, 20], [60, 20], [44, 40], [90, 50], [80, 80], [200, 67], [190, 160]),
    heldOut: scenariosOf([31, 30], [70, 35]),
    parameters: {
      frontage: 25,
      widening: 0.47,
      surrounding: 0.08,
      thinning: 0.12,
      opening: 1,
      ramp: 10,
      depth: 1.1,
      luck: 0.4,
    },
    // Means say little of `luck`, so it is set to match the spread of survivors. The others trade off against the rest.
    pinned: ['luck', 'depth', 'ramp'],
    watching: ['never'],
    runs: 120,
    fitRuns: 140,
    iterations: 2,
    seed,
    onProgress,
  })
