export type { Input } from './flight'
export { createForest, type Forest } from './forest'
export { FADE, NearLevels, type Stand } from './near-levels'
