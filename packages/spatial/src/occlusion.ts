export { createOccluder } from './depth/create-occluder'
export type { DepthPicture, Obstacle, Occluder, OccluderOptions } from './depth/occluder'
export { bakeSight } from './sight/bake-sight'
