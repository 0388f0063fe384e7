export type { TileLayer, TileMap, Tileset } from '../library'
export { pointsOf, Tiled, TiledShape, TiledText } from './component'
export { FLIP, type TileField, tileFieldOf } from './field'
export { parseTiled, type TiledOptions } from './map'
