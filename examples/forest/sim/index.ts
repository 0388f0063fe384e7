export type { Input } from './flight'
export { createForest, type Forest } from './forest'
export { NearLevels, type Stand } from './near-levels'
