export type { TileAxes } from './box'
export { createGrowth, type Growth, type GrowthOptions } from './growth'
export { createTiling, type Tiling, type TilingOptions } from './tiling'
