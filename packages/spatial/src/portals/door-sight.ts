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

/** Each has a bit of a word. An eye by a wall is in several found cells, which are asked about in turn. */
const REMEMBERED = 32

/** Makes a PVS that leaves out what shut doors hide now. It follows the doors by itself. */
export function createDoorSight({ cells, pvs }: { cells: Cells; pvs: Pvs }): DoorSight {
  const doors = insideOf(cells)
  const awake = createAwakeCells({ pvs, graph: cells.layout, isOpen: doors.isOpen })
  const viewer = Int32Array.of(-1)
  /** The cell whose set each slot holds, and by cell the slot that it last had. */
  const viewers = new Int32Array(REMEMBERED).fill(-1)
  const slots = new Uint8Array(cells.cellCount)
  /** By cell, a bit for each slot whose set has it. */
  const seenBy = new Int32Array(cells.cellCount)
  let nextSlot = 0
  let doorChanges = 0

  function forgetIfDoorsMoved(): void {
    if (doorChanges === doors.doorChanges) return
    doorChanges = doors.doorChanges
    viewer[0] = -1
    viewers.fill(-1)
  }

  function lookFrom(cell: number): void {
    if (cell === viewer[0]) return
    viewer[0] = cell
    awake.update(viewer)
  }

  function slotOf(cell: number): number {
    if (viewers[slots[cell]] === cell) return slots[cell]
    const slot = nextSlot
    nextSlot = (slot + 1) % REMEMBERED
    lookFrom(cell)
    for (let other = 0; other < seenBy.length; other++)
      seenBy[other] = (seenBy[other] & ~(1 << slot)) | (awake.isAwake[other] << slot)
    viewers[slot] = cell
    slots[cell] = slot
    return slot
  }

  return brand<DoorSight>('doorSight', {
    canSee(from, to) {
      if (!pvs.canSee(from, to)) return false
      forgetIfDoorsMoved()
      const slot = slotOf(from)
      return ((seenBy[to] >> slot) & 1) === 1
    },
    visibleFrom(cell, out) {
      forgetIfDoorsMoved()
      lookFrom(checkInteger('A cell', cell, 0, cells.cellCount - 1))
      for (let i = 0; i < awake.count; i++) out[i] = awake.cells[i]
      return awake.count
    },
  })
}
