import type { Playthrough, Settings } from '../headless/playthrough'
import { inputAt } from './sim/script'

export async function playHarbour(settings: Settings): Promise<Playthrough> {
  // Rapier weighs several megabytes, which would count against the other examples' heaps.
  const { createGame } = await import('./sim/game')
  const game = createGame(settings)
  const { hertz, time } = game.scheduler
  const { budget, census } = game.population
  const step = () => game.step(time.dt, inputAt(time.steps, hertz))
  return { arena: game.arena, hertz, budget, census, hash: game.hash, step }
}
