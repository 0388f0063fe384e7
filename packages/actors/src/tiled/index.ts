export { Tiled } from './component'
export { parseTiled, type TiledOptions } from './map'
