// Raids that the scripted player fights with more or fewer aircraft live, for calibration and for law 12.
import type { ScenarioRun } from '@farfield/testing'
import { createGame, createPlayer } from './sim'
import type { Dice } from './sim/dice'

export interface Raid {
  readonly size: number
  readonly seconds: number
  /** How long the player stays on one squadron. */
  readonly patience?: number
}

/** With `half`, the budget holds half of the raiders, who are a third of the armada and the nearest of it. */
export function playRaid({ scenario, seed, watch, parameters }: ScenarioRun<Raid, Dice>) {
  const { size, seconds, patience } = scenario
  const detail = watch === 'always' ? { fullDetail: true } : { budget: watch === 'half' ? Math.ceil(size / 6) : 0 }
  const game = createGame({ size, seed, dice: parameters, ...detail })
  const play = createPlayer(game, patience)
  const { time } = game.scheduler
  while (time.now < seconds) game.step(time.dt, play())
  const outcomes = { kills: game.population.census().dead, hits: game.raid.aimedHits + game.raid.diceHits }
  game.dispose()
  return outcomes
}
