export { type Axis, type AxisOptions, createDistanceAxis, createScreenSizeAxis } from './axis'
export { allot, type Budget, type Claim } from './budget'
export { defineLadder, type Ladder, type LadderOptions, nextLevel, type Threshold } from './ladder'
export { createLevels, type Levels, type LevelsOptions } from './levels'
