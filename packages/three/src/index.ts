export type { ThreeChain, ThreeLevel } from './chains'
export { createPainter, type Painter, type PainterOptions } from './painter'
export { createPool, type Pool, type PoolOptions, type PoolSource } from './pool'
export { writeView } from './view'
