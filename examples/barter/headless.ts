import type { Playthrough, Settings } from '../headless/playthrough'
import { createGame, createPlayer } from './sim'

export function playBarter(settings: Settings): Playthrough {
  const game = createGame(settings)
  const player = createPlayer(game)
  const { hertz, time } = game.scheduler
  const { budget, census } = game.population
  return { arena: game.arena, hertz, budget, census, hash: game.hash, step: () => game.step(time.dt, player()) }
}
