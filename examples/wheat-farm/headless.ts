import type { Playthrough, Settings } from '../headless/playthrough'
import { createGame, createPlayer } from './sim'

export function playWheatFarm(settings: Settings): Playthrough {
  const game = createGame(settings)
  const player = createPlayer(game)
  const { arena, budget, field, harvester, hash, scheduler } = game
  return {
    arena,
    otherArenaBytes: field.crop.stamps.byteLength,
    budget,
    hash,
    hertz: scheduler.hertz,
    step: () => game.step(scheduler.time.dt, player()),
    // A cut tile's stamp is its memento. It gets one without ever being an entity, and is sown again at once.
    census: () => ({
      total: field.size,
      implicit: field.crop.stamps.filter((stamp) => stamp === 0).length,
      folded: harvester.tally.touched,
      mementoBytes: harvester.tally.touched * field.crop.stamps.BYTES_PER_ELEMENT,
    }),
  }
}
