import type { Arena } from '@farfield/base'
import { createLevels, defineLadder } from '@farfield/lod'
import { type CellTracker, createHearing } from '@farfield/spatial'
import type { House } from './house'
import { WALKER } from './walker'

/** In decibels lost on the way. The levels are clear, muffled and silent. */
const LADDER = defineLadder({ axis: 'loss', finer: 'below', thresholds: [20, 50] })
export const MOST_LOSS = 60

/** Audibility as an axis. Gramophone i stands in `places[i]`, and is thing i + 1 of the tracker. */
export function createMusic({ rooms }: House, places: readonly number[], tracker: CellTracker, arena: Arena) {
  const hearing = createHearing({ tracker, listeners: [WALKER], lossPerMetre: 1.5, shutLoss: 20, maxLoss: MOST_LOSS })
  const loss = hearing.loss.subarray(1)
  const levels = createLevels({ ladder: LADDER, capacity: places.length, arena })
  levels.resize(places.length)
  for (const [i, room] of places.entries()) tracker.place(i + 1, rooms[room].centre.x, 1.3, rooms[room].centre.z, 0)

  function listen(): void {
    hearing.update()
    levels.choose(loss)
  }

  return { places, loss, levels, listen }
}
