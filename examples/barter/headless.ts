import type { Playthrough, Settings } from '../headless/playthrough'
import { createGame, createPlayer } from './sim'

export function playBarter(settings: Settings): Playthrough {
  const game = createGame(settings)
  const player = createPlayer(game)
  const { arena, budget, hash, scheduler, stall } = game
  return {
    arena,
    budget,
    hash,
    hertz: scheduler.hertz,
    step: () => game.step(scheduler.time.dt, player()),
    // No ware is ever an entity or has a memento.
    census: () => ({ total: stall.size, implicit: stall.size }),
  }
}
