export type { Sky } from './frame'
export { createRenderer, type DrawStats, type Material, type Renderer } from './renderer'
