import { checkInteger } from '@farfield/base'
import { MOST_CELLS } from './layout'
import { type CellTracker, insideOfTracker } from './tracker'

export interface PortalCountOptions {
  tracker: CellTracker
  /** The ids to count from. Change the array between updates. The nearest counts. */
  players: readonly number[]
  /** Anything farther counts as infinity, so this bounds the search. Default 8. */
  max?: number
  /** Whether a way may go through shut doors. Default true. */
  passesShutDoors?: boolean
}

/** The fewest portals between a player and each cell or tracked thing, or infinity. */
export interface PortalCount {
  /** For each cell, the fewest portals between it and a player. */
  readonly byCell: Float32Array
  /** A thing that spans cells has the least of theirs. */
  readonly byThing: Float32Array
  /** Counts again, from the players and the doors as they are now. */
  update(): void
  /** Updates and returns `byThing`, which makes this an axis for `lodPlugin`. */
  measure(now: number, count: number): Float32Array
}

/** Counts how many portals each cell and each tracked thing is from the nearest player. */
export function createPortalCount(options: PortalCountOptions): PortalCount {
  const { players, max = 8, passesShutDoors = true } = options
  const tracker = insideOfTracker(options.tracker)
  const { capacity, occupants } = tracker
  const { cellCount, exits } = tracker.cells
  checkInteger("A portal count's max", max, 0, MOST_CELLS)
  const byCell = new Float32Array(cellCount).fill(Number.POSITIVE_INFINITY)
  const byThing = new Float32Array(capacity).fill(Number.POSITIVE_INFINITY)
  const cells = new Uint32Array(cellCount)
  const things = new Uint32Array(capacity)
  let cellsReached = 0
  let thingsReached = 0

  function reach(cell: number, steps: number): void {
    if (cell < 0 || byCell[cell] <= steps) return
    byCell[cell] = steps
    cells[cellsReached++] = cell
    for (let link = occupants.first[cell]; link >= 0; link = occupants.next[link]) {
      const id = occupants.thingOf[link]
      if (byThing[id] <= steps) continue
      byThing[id] = steps
      things[thingsReached++] = id
    }
  }

  function update(): void {
    for (let i = 0; i < players.length; i++) checkInteger("A player's id", players[i], 0, capacity - 1)
    while (cellsReached > 0) byCell[cells[--cellsReached]] = Number.POSITIVE_INFINITY
    while (thingsReached > 0) byThing[things[--thingsReached]] = Number.POSITIVE_INFINITY
    for (let i = 0; i < players.length; i++) reach(tracker.cell[players[i]], 0)
    for (let head = 0; head < cellsReached && byCell[cells[head]] < max; head++) {
      const own = exits[cells[head]]
      for (let i = 0; i < own.length; i++) {
        if (passesShutDoors || own[i].isClear) reach(own[i].target, byCell[cells[head]] + 1)
      }
    }
  }

  return {
    byCell,
    byThing,
    update,
    measure(_now, count) {
      tracker.checkCount(count)
      update()
      return byThing
    },
  }
}
