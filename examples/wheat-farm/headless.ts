import type { Playthrough, Settings } from '../headless/playthrough'
import { createGame, createPlayer } from './sim'

function countZeros(stamps: ArrayLike<number>): number {
  let count = 0
  for (let tile = 0; tile < stamps.length; tile++) if (stamps[tile] === 0) count++
  return count
}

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
      implicit: countZeros(field.crop.stamps),
      folded: harvester.tally.touched,
      mementoBytes: harvester.tally.touched * field.crop.stamps.BYTES_PER_ELEMENT,
    }),
  }
}
