export { guestToken, joinWorld } from './client/join-world'
export type { JoinOptions } from './client/options'
