import type { Playthrough, Settings } from '../headless/playthrough'
import { createGame, createPlayer } from './sim'

export function playCircuit(settings: Settings): Playthrough {
  const game = createGame(settings)
  const play = createPlayer(game)
  const { arena, budget, hash, scheduler, race, levels, tally } = game
  return {
    arena,
    budget,
    hash,
    hertz: scheduler.hertz,
    step: () => game.step(scheduler.time.dt, play()),
    census: () => ({
      total: race.size,
      live: levels.counts[0],
      implicit: levels.counts[1] + levels.counts[2],
      peakLive: tally.peakLive,
    }),
  }
}
