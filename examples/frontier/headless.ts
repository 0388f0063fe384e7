import type { Playthrough, Settings } from '../headless/playthrough'
import { Band, Caravan, createGame, createPlayer, Refugees } from './sim'

export function playFrontier(settings: Settings): Playthrough {
  const game = createGame(settings)
  const play = createPlayer(game)
  const { hertz, time } = game.scheduler
  const { budget, census } = game.population
  const notes: Record<string, number> = {}
  game.living.onEvent((event) => {
    if (event.type === 'note') notes[event.what] = (notes[event.what] ?? 0) + 1
  })
  return {
    arena: game.arena,
    hertz,
    budget,
    census,
    hash: game.hash,
    step: () => game.step(time.dt, play()),
    get figures() {
      const [villages, caravans, refugees, bands] = [game.Village, Caravan, Refugees, Band].map(
        (kind) =>
          Array.from(game.living.rollsOf(kind as typeof Caravan)[0].living).filter((living) => living > 0).length,
      )
      return { simulatedSeconds: Math.round(time.now), villages, caravans, refugees, bands, ...notes }
    },
  }
}
