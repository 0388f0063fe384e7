import {
  type Arena,
  brand,
  buildOnLease,
  checkRows,
  FarfieldError,
  type Points,
  type Spheres,
  type View,
} from '@farfield/base'
import { checkCapacity } from '../axes/options'
import type { Ladder } from '../ladder'
import type { Levels } from '../levels'
import { bytesForLevels } from '../levels-state'
import { CellLevels } from './cell-levels'
import { CELL } from './cells'

/** The axes that static levels can measure. */
export type StaticAxis = 'distance' | 'screenSize'

/** The options of `createStaticLevels`. */
export interface StaticLevelsOptions<Axis extends StaticAxis = StaticAxis> {
  /** A ladder of plain thresholds on one axis, whose name says what to measure. */
  ladder: Ladder<Axis>
  /** The things' positions, and their radii for screen size. They are copied, so later changes have no effect. */
  things: Axis extends 'screenSize' ? Spheres : Points
  /** How many things there are. A thing's id is its row. */
  count: number
  /** The arena that holds the columns. Default: a private one. */
  arena?: Arena
}

/** The levels of things that never move. All start out added, at the coarsest level. */
export interface StaticLevels<Axis extends string = StaticAxis>
  extends Omit<Levels<Axis>, 'choose' | 'request' | 'budget' | 'costs'> {
  /** Moves things to where the finest view puts them, and returns how many moved. A dwell or a fade needs `now`. */
  choose(views: readonly View[], now?: number): number
}

/** A sorted copy, its place in the order, its value and level while it is measured, and its share of the cells. */
const BYTES_PER_THING = 50

/**
 * Creates levels for things that never move. They give what `createLevels` and an axis would, but measure only the
 * cells in which something might change level.
 */
export function createStaticLevels<Axis extends StaticAxis>(options: StaticLevelsOptions<Axis>): StaticLevels<Axis> {
  const { ladder, things, count, arena } = options
  const { rule } = ladder as Ladder
  if ('branches' in rule || (rule.axis !== 'distance' && rule.axis !== 'screenSize')) {
    const found =
      'branches' in rule ? 'combines ladders' : typeof rule.axis === 'string' ? `reads "${rule.axis}"` : 'reads a score'
    throw new FarfieldError(
      `Static levels need a ladder whose axis is "distance" or "screenSize", but this one ${found}.`,
    )
  }
  const radius = rule.axis === 'distance' ? 0 : (things as Partial<Spheres>).radius
  if (radius === undefined) throw new FarfieldError('A ladder on "screenSize" needs things with a radius.')
  const spheres = { x: things.x, y: things.y, z: things.z, radius }
  checkRows(spheres, count, count)
  if (count > 0) checkCapacity(count)
  const bytes = bytesForLevels(ladder, count + CELL) + (count + CELL) * BYTES_PER_THING
  return buildOnLease('set of levels', arena, bytes, (lease) =>
    brand('levels', new CellLevels(lease, ladder, spheres, count)),
  ) as StaticLevels<string> as StaticLevels<Axis>
}
