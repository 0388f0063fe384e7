export { type Argument, argument, type Shape, type ValuesOf } from './definitions/arguments'
export {
  type Action,
  type Actions,
  defineAction,
  defineProtocol,
  defineSteering,
  type Protocol,
  type Secret,
  type Steered,
  type Steering,
  secret,
} from './definitions/protocol'
export type { Game, Receiver, Socket } from './definitions/socket'
export { createHost } from './host/create-host'
export type { Actor, Handlers, Host, HostMetrics, HostOptions, Player } from './host/host'
export { openRegion } from './region/open-region'
export type { Audit, Region, RegionMap, RegionMetrics, RegionOptions, RegionStore } from './region/region'
export { createReplica } from './replica/create-replica'
export type { Replica, ReplicaOptions } from './replica/replica'
