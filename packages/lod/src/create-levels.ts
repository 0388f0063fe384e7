import { brand, buildOnLease } from '@farfield/base'
import { checkCapacity } from './axes/options'
import { ColumnLevels } from './column-levels'
import type { Levels, LevelsOptions } from './levels'
import { bytesForLevels } from './levels-state'

/** Creates a set of levels, which keeps each thing's level on one ladder. It compares values as f32. */
export function createLevels<Axis extends string>(options: LevelsOptions<Axis>): Levels<Axis> {
  const bytes = bytesForLevels(options.ladder, checkCapacity(options.capacity))
  return buildOnLease('set of levels', options.arena, bytes, (lease) =>
    brand('levels', new ColumnLevels(lease, options)),
  ) as Levels as Levels<Axis>
}
