export { createLapCounter, type LapCounter, type LapCounterOptions } from './laps'
export type { TrackBranch } from './network'
export { createTrackScope, type TrackScope, type TrackScopeOptions } from './scope'
export { createTrack, type Track, type TrackOptions } from './track'
