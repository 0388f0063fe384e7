import type { Walls } from '@farfield/base'
import type { FoundCells } from '../found/found-cells'
import type { Pvs } from '../pvs/pvs'

/** All that occlusion needs of a level, with nothing left to work out. */
export interface BakedLevel {
  readonly cells: FoundCells
  /** Which of the cells can see which, unless the bake left that out. */
  readonly pvs: Pvs | undefined
  /** The triangles and doors that it was baked from, for `createOccluder`. Only the triangles' order has changed. */
  readonly walls: Required<Walls>
  /** Whether it was baked from these walls: the same triangles and doors, in any order. */
  matches(walls: Walls): boolean
  /** The bytes of a `.ffl` file, for `loadLevel`. Which doors are shut isn't in them. */
  save(): Uint8Array<ArrayBuffer>
}

export type LevelParts = Pick<BakedLevel, 'cells' | 'pvs' | 'walls'>
