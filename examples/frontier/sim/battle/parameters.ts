import type { BattleParameters } from '@farfield/living'

export const PARAMETERS: BattleParameters = {
  frontage: 25,
  widening: 0.5,
  surrounding: 0.1,
  thinning: 0.1,
  opening: 0.8,
  ramp: 5,
  depth: 1.1,
  luck: 0.1,
}
