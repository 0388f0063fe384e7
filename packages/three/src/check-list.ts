import { checkInteger, checkNumber, type DrawList, FarfieldError, type Instances } from '@farfield/base'
import { lengthOf, rowsOf } from './placement'

function shortestOf(columns: object | undefined): number {
  let rows = lengthOf()
  for (const name in columns) rows = Math.min(rows, lengthOf(Reflect.get(columns, name)))
  return rows
}

/** Throws before anything is drawn, if any row that the list names can't be. */
export function checkList(instances: Instances, list: DrawList): void {
  const { count, ids, levels, hasSkeleton, now } = list
  const { animation, columns } = instances
  if (checkInteger("A draw list's count", count, 0, 0x1000000) === 0) return
  if (ids && count > ids.length) {
    throw new FarfieldError(`A draw list's count is ${count}, but it has only ${ids.length} ids.`)
  }
  if (animation) checkNumber('The now of a draw list with animated instances', now as number)
  const rows = Math.min(rowsOf(instances, list), shortestOf(animation), shortestOf(columns), lengthOf(hasSkeleton))
  for (let i = 0; i < count; i++) {
    const row = ids ? ids[i] : i
    if (row >>> 0 !== row || row >= rows) {
      throw new FarfieldError(`Entry ${i} of a draw list is row ${row}, but a column has only ${rows} values.`)
    }
    if (levels && levels[row] >>> 0 !== levels[row]) {
      throw new FarfieldError(`A level must be a whole number from 0, but that of row ${row} is ${levels[row]}.`)
    }
  }
}
