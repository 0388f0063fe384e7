export { type Argument, type Arguments, argument, type ValuesOf } from './definitions/arguments'
export {
  type Action,
  type Actions,
  defineAction,
  defineProtocol,
  defineSteering,
  type Protocol,
  type Steered,
  type Steering,
  secret,
} from './definitions/protocol'
export type { OnlineGame, Receiver, Socket } from './definitions/socket'
export { createHost } from './host/create-host'
export type { Handlers, Host, HostMetrics, HostOptions, Player, Requester } from './host/host'
export { openRegion } from './region/open-region'
export type { Audit, Region, RegionMap, RegionMetrics, RegionOptions, RegionStore } from './region/region'
export { createReplica } from './replica/create-replica'
export type { Replica, ReplicaOptions } from './replica/replica'
