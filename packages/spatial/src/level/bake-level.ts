import type { Walls } from '@farfield/base'
import { findCells } from '../found/find'
import type { FindCellsOptions } from '../found/found-cells'
import { bakeSight } from '../sight/bake-sight'
import { copyWalls } from './copy-walls'
import type { BakedLevel } from './level'
import { levelOf } from './saved-level'

/** A bake first finds the cells, and then which of them can see which. */
export type BakeStage = 'cells' | 'pvs'

export interface BakeLevelOptions extends Omit<FindCellsOptions, 'onProgress'> {
  /** Whether to work out which cells can see which. That takes most of the time. Default true. */
  pvs?: boolean
  /** Takes the share of the whole bake that is done, which rises from 0 to 1, and the stage that it is in. */
  onProgress?: (share: number, stage: BakeStage) => void
}

/** About how much of a whole bake's time goes on finding the cells. */
const CELLS_SHARE = 0.2

/** Finds a level's cells, and which of them can see which. */
export function bakeLevel(given: Walls, options: BakeLevelOptions = {}): BakedLevel {
  const { pvs: hasPvs = true, onProgress, ...forCells } = options
  const walls = copyWalls(given)
  const split = hasPvs ? CELLS_SHARE : 1
  let reported = -1
  // A thousand steps are enough for any bar, and few enough to post from a worker.
  function report(share: number, stage: BakeStage): void {
    const steps = Math.floor(1000 * share)
    if (steps <= reported) return
    reported = steps
    onProgress?.(steps / 1000, stage)
  }
  report(0, 'cells')
  const cells = findCells(walls, { ...forCells, onProgress: (share) => report(split * share, 'cells') })
  const pvs = hasPvs
    ? bakeSight(cells, { onProgress: (share) => report(split + (1 - split) * share, 'pvs') })
    : undefined
  report(1, hasPvs ? 'pvs' : 'cells')
  return levelOf({ cells, pvs, walls })
}
