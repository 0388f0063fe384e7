export { createNetwork } from './create-network'
export type { Network, NetworkEvent, NetworkOptions, ServerSetup } from './network'
export type { Delay } from './timeline'
export type { Weather } from './weather'
