export type { JoinOptions } from './join-options'
