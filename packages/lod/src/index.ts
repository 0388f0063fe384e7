export { allot, type Claim, type Quota } from './allot'
export type { AxisOptions } from './axes/options'
export { type Budget, type BudgetOptions, createBudget } from './budget'
export type { AxisColumns } from './columns'
export { createLevels } from './create-levels'
export type { Explanation } from './explanation'
export { createGovernor, type Governor, type GovernorOptions } from './governor'
export {
  allOf,
  anyOf,
  defineLadder,
  type Ladder,
  type LadderOptions,
  type Threshold,
  type Weight,
} from './ladder'
export type { Levels, LevelsOptions } from './levels'
export { defineMeshLadder, type MeshLadderOptions } from './mesh-ladder'
export { type AxisValues, nextLevel, significanceOf } from './rule'
export { createSingleLevel, type SingleLevel } from './single-level'
