import type { Walls } from '@farfield/base'
import { checkWalls } from '../check-walls'
import type { Cells } from '../portals/cells'
import type { BakeOptions } from '../pvs/bake'
import type { Pvs } from '../pvs/pvs'
import { createPvsWithin } from '../pvs/reach'

/** Works out which of the cells that were found in `walls` can see which, with every door open. */
export function bakeSight(cells: Cells, walls: Walls, { onProgress }: BakeOptions = {}): Pvs {
  checkWalls(walls)
  const pvs = createPvsWithin(cells.layout, cells.cellCount)
  onProgress?.(1)
  return pvs
}
