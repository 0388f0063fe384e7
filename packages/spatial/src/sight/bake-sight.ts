import { FarfieldError } from '@farfield/base'
import type { Exits } from '../found/exits'
import { exitsOf } from '../found/find'
import type { FoundCells } from '../found/found-cells'
import type { BakeOptions } from '../pvs/bake'
import { BitMatrix, MOST_PVS_CELLS, type Pvs } from '../pvs/pvs'
import { Beams } from './beams'
import { FANS, Fan } from './fan'
import { Lines } from './lines'

/** The length, width and height of the box around a cell's portals, added up. */
function girthOf({ starts, boxes }: Exits, cell: number): number {
  let girth = 0
  for (let axis = 0; axis < 3; axis++) {
    let [low, high] = [0x3fffffff, 0]
    for (let exit = starts[cell * 6]; exit < starts[cell * 6 + 6]; exit++) {
      low = Math.min(low, boxes[exit * 6 + axis])
      high = Math.max(high, boxes[exit * 6 + axis + 3])
    }
    girth += Math.max(high - low, 0)
  }
  return girth
}

/** Works out which found cells can see which, with every door open. */
export function bakeSight(cells: FoundCells, { onProgress }: BakeOptions = {}): Pvs {
  const exits = exitsOf(cells)
  const { cellCount } = cells
  if (cellCount > MOST_PVS_CELLS) {
    throw new FarfieldError(
      `The level has ${cellCount} cells, and a PVS holds up to ${MOST_PVS_CELLS}. Leave the PVS out, or give smaller bounds or a larger voxelSize.`,
    )
  }
  const matrix = new BitMatrix(cellCount)
  const fan = new Fan(exits, cellCount)
  const beams = new Beams(fan)
  const lines = new Lines(exits, matrix)
  const girths = Array.from({ length: cellCount }, (_, cell) => girthOf(exits, cell))
  // A pair is settled from its smaller cell, whose beams are the fewer and the thinner.
  const order = [...girths.keys()].sort((a, b) => girths[a] - girths[b] || a - b)
  const isDone = new Uint8Array(cellCount)
  // The last is the outside of the bounds, from which no line comes back.
  const isBarred = new Uint8Array(cellCount + 1).fill(1, cellCount)
  for (const [doneCount, source] of order.entries()) {
    // No line from the source passes a cell that can't see it.
    for (let cell = 0; cell < cellCount; cell++) isBarred[cell] = isDone[cell] & ~Number(matrix.canSee(source, cell))
    isBarred[source] = isDone[source] = 1
    lines.castFrom(source, isBarred)
    for (let each = 0; each < FANS; each++) {
      fan.gather(source, each, isBarred)
      for (let i = 0; i < fan.cellCount; i++) beams.isInDoubt[i] = Number(!matrix.canSee(source, fan.cells[i]))
      beams.search()
      for (let i = 0; i < fan.cellCount; i++) if (!beams.isInDoubt[i]) matrix.add(source, fan.cells[i])
    }
    onProgress?.((doneCount + 1) / cellCount)
  }
  return matrix
}
