export { createRenderer } from './create-renderer'
export type { Sky } from './frame'
export type {
  DrawMaterial,
  DrawStats,
  Hit,
  Rectangle,
  Region,
  Renderer,
  Shader,
  ShadowOptions,
  StaticInstances,
} from './renderer'
