export { createOccluder } from './depth/create-occluder'
export type { DepthPicture, Obstacle, Occluder, OccluderOptions } from './depth/occluder'
export type { Bounds, FindCellsOptions, FoundCells } from './found/found-cells'
export { bakeSight } from './sight/bake-sight'
