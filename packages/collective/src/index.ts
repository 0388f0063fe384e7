export type { Address } from './address/address'
export { createPopulation } from './create-population'
export { alongPath, lattice, scattered } from './definitions/arrangements'
export {
  type Birth,
  type Collective,
  type CollectiveOptions,
  defineCollective,
  type Newborn,
  type Refill,
} from './definitions/collective'
export { defineEffect, type Effect } from './definitions/effect'
export type { Kept } from './definitions/kept'
export { defineLeaf, type KeptOf, type Leaf, type LeafBirth, type LeafOptions, type Parts } from './definitions/leaf'
export type { Motion, Pose } from './definitions/pose'
export type { Entity, Reference } from './definitions/reference'
export { createRound, followRound, type Round, type RoundOptions, type RoundStop } from './definitions/round'
export type { Snapshot } from './live/events'
export type { LegalOptions } from './motion/legal'
export { Deviation } from './motion/placement'
export type { Sighting } from './observer/eye'
export type { ExitReason, Observer, ObserverOptions } from './observer/observer'
export {
  allOf,
  anyOf,
  attended,
  largerThan,
  nearerThan,
  ofKind,
  onAxis,
  type Rule,
  seenWithin,
} from './observer/rules'
export { inSightPast, inSightThrough } from './observer/sight-rules'
export type { UnfoldOptions } from './observer/tuning'
export type { ChunkOptions } from './paging/grid'
export type { Population, PopulationOptions } from './population'
export type { Census } from './queries/census'
export type { LeafExplanation } from './queries/explanation'
export type { Group } from './queries/group'
export { Listed } from './queries/listing'
export type { Account } from './record/ledger'
export { savedFields } from './saves/saved-fields'
export { createSaves, type Saves } from './saves/saves'
export type { SavesOptions } from './saves/sections'
export type { Migration } from './stored/migration'
