export type { Address, Reference } from './address'
export {
  type Birth,
  type Collective,
  type CollectiveOptions,
  defineCollective,
  defineLeaf,
  type Leaf,
  type LeafOptions,
  type Newborn,
  type Pose,
} from './definitions'
export type { Effect } from './effects'
export type { ExitReason } from './events'
export type { LeafExplanation } from './explanation'
export type { Group } from './group'
export type { Snapshot } from './inspect'
export { Deviation } from './leaves'
export { Listed } from './listing'
export type { PopulationOptions, UnfoldRule } from './options'
export { type Census, createPopulation, type Population } from './population'
