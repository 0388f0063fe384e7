import { checkPositive, FarfieldError } from '@farfield/base'
import { exitsOf } from '../found/find'
import type { FoundCells } from '../found/found-cells'
import type { BakeOptions } from '../pvs/bake'
import { BitMatrix, MOST_PVS_CELLS, type Pvs } from '../pvs/pvs'
import { Beams } from './beams'
import { FANS, Fan } from './fan'
import { Lines } from './lines'
import { limitReach } from './reach'

export interface SightBakeOptions extends BakeOptions {
  /**
   * The metres for which lines are followed. Cells that are farther apart see each other if each has a view that long in about
   * the other's direction, so a shorter reach bakes faster and rejects less. By default it is endless, unless the level is so wide
   * and open that the bake would take more than about a minute, and 12 ms for each cell.
   */
  reach?: number
}

/** A pair is settled from its smaller cell, whose beams are the fewer and the thinner. */
function smallestFirst(outlines: Float64Array): number[] {
  const girths = Array.from({ length: outlines.length / 6 }, (_, cell) =>
    [0, 1, 2].reduce((sum, axis) => sum + outlines[cell * 6 + axis + 3] - outlines[cell * 6 + axis], 0),
  )
  return [...girths.keys()].sort((a, b) => girths[a] - girths[b] || a - b)
}

/** Works out which found cells can see which, with every door open. It takes up to 32,768 cells. */
export function bakeSight(cells: FoundCells, { reach, onProgress }: SightBakeOptions = {}): Pvs {
  const exits = exitsOf(cells)
  const { cellCount } = cells
  if (cellCount > MOST_PVS_CELLS) {
    throw new FarfieldError(
      `The level has ${cellCount} cells, and a PVS holds up to ${MOST_PVS_CELLS}. Leave the PVS out, or give smaller bounds or a larger voxelSize.`,
    )
  }
  const fan = new Fan(exits, cellCount)
  if (reach === undefined) limitReach(fan)
  else if (reach !== Number.POSITIVE_INFINITY)
    fan.reach = checkPositive('The reach of bakeSight', reach) / cells.voxelSize
  const matrix = new BitMatrix(cellCount)
  const beams = new Beams(fan)
  const lines = new Lines(exits, matrix, fan.reach)
  const order = smallestFirst(fan.outlines)
  /** By cell, a bit for each fan in which it sees past the reach. */
  const longViews = new Int32Array(cellCount)
  // The last is the outside of the bounds, from which no line comes back.
  const isBarred = new Uint8Array(cellCount + 1).fill(1, cellCount)

  const hasLongView = (from: number, to: number): boolean =>
    longViews[from] !== 0 && (longViews[from] & fan.fansToward(from, to)) !== 0

  function lookAlong(source: number, each: number): void {
    fan.gather(source, each, isBarred)
    for (let i = 0; i < fan.cellCount; i++) beams.isInDoubt[i] = Number(!matrix.canSee(source, fan.cells[i]))
    beams.search()
    for (let i = 0; i < fan.cellCount; i++) {
      if (beams.isInDoubt[i]) continue
      if (fan.cells[i] === fan.beyond) longViews[source] |= 1 << each
      else matrix.add(source, fan.cells[i])
    }
  }

  for (const [done, source] of order.entries()) {
    // No line from the source passes a cell that has been found not to see it.
    for (let i = 0; i < done; i++)
      isBarred[order[i]] = Number(!matrix.canSee(source, order[i]) && !hasLongView(order[i], source))
    isBarred[source] = 1
    lines.castFrom(source, isBarred)
    for (let each = 0; each < FANS; each++) lookAlong(source, each)
    for (let i = 0; i < done; i++)
      if (!isBarred[order[i]] && hasLongView(source, order[i])) matrix.add(source, order[i])
    onProgress?.((done + 1) / cellCount)
  }
  return matrix
}
