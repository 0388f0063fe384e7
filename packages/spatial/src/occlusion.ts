export type { DepthPicture, Obstacle, Occluder, OccluderOptions } from './depth/occluder'
