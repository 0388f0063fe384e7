import type { BattleParameters } from '@farfield/living'

/** As `npm run sim -- frontier --calibrate` prints them. Fit them again after any change to the melee. */
export const PARAMETERS: BattleParameters = {
  frontage: 23.95,
  widening: 0.5004,
  surrounding: 0.0769,
  thinning: 0.1399,
  opening: 1.036,
  ramp: 10,
  depth: 1.1,
  luck: 0.4,
}
