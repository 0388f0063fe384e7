import type { Playthrough, Settings } from '../headless/playthrough'
import { createGame, createPlayer } from './sim'

export function playManor(settings: Settings): Playthrough {
  const game = createGame(settings)
  const play = createPlayer(game)
  const { arena, budget, hash, scheduler, house, levels, tally } = game
  return {
    arena,
    budget,
    hash,
    hertz: scheduler.hertz,
    step: () => game.step(scheduler.time.dt, play()),
    census: () => ({
      total: house.rooms.length,
      live: levels.counts[0],
      implicit: levels.counts[1],
      peakLive: tally.peakLive,
    }),
  }
}
