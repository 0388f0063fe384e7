import type { Playthrough, Settings } from '../headless/playthrough'
import { createGame, createPlayer } from './sim'

export function playManor(settings: Settings): Playthrough {
  const game = createGame(settings)
  const play = createPlayer(game)
  const { arena, hash, scheduler, population } = game
  return {
    arena,
    budget: population.budget,
    hash,
    hertz: scheduler.hertz,
    step: () => game.step(scheduler.time.dt, play()),
    census: () => population.census(),
  }
}
