export type { Address, Reference } from './address'
export type { Census } from './census'
export type { ChunkOptions } from './chunks/grid'
export { createPopulation } from './create-population'
export {
  type Birth,
  type Collective,
  type CollectiveOptions,
  defineCollective,
  type Newborn,
  type Pose,
  type Refill,
} from './definitions'
export { defineEffect, type Effect } from './effects'
export type { ExitReason } from './events'
export type { LeafExplanation } from './explanation'
export type { Snapshot } from './inspect'
export { defineLeaf, type Kept, type KeptOf, type Leaf, type LeafOptions, type Parts } from './leaf'
export { Deviation } from './leaves'
export type { Account } from './ledger'
export { Listed } from './listing'
export type { Motion } from './nodes/anchor'
export type { Group } from './nodes/group'
export type { PopulationOptions, UnfoldRule } from './options'
export type { Population } from './population'
export type { Migration } from './saves/migration'
export { savedFields } from './saves/saved-fields'
export { createSaves, type Saves, type SavesOptions } from './saves/saves'
