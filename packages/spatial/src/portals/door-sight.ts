import { brand, checkInteger } from '@farfield/base'
import type { Pvs } from '../pvs/pvs'
import { createAwakeCells } from '../pvs/reach'
import { type Cells, insideOf } from './cells'

/** A PVS, less what lies only behind shut doors. It follows the doors by itself. */
export interface DoorSight {
  /** False if either is not a cell. */
  canSee(from: number, to: number): boolean
  /** Writes a cell's set, from the fewest portals away to the most. Returns how many, even if `out` is short. */
  visibleFrom(cell: number, out: Uint32Array): number
}

export function createDoorSight({ cells, pvs }: { cells: Cells; pvs: Pvs }): DoorSight {
  const doors = insideOf(cells)
  const awake = createAwakeCells({ pvs, graph: cells.layout, isOpen: doors.isOpen })
  const viewer = Int32Array.of(-1)
  let doorChanges = 0

  function lookFrom(cell: number): void {
    if (cell === viewer[0] && doorChanges === doors.doorChanges) return
    viewer[0] = cell
    doorChanges = doors.doorChanges
    awake.update(viewer)
  }

  return brand<DoorSight>('doorSight', {
    canSee(from, to) {
      if (!pvs.canSee(from, to)) return false
      lookFrom(from)
      return awake.isAwake[to] === 1
    },
    visibleFrom(cell, out) {
      lookFrom(checkInteger('A cell', cell, 0, cells.cellCount - 1))
      for (let i = 0; i < awake.count; i++) out[i] = awake.cells[i]
      return awake.count
    },
  })
}
