export { createRenderer } from './create-renderer'
export type {
  DrawArea,
  DrawMaterial,
  DrawStats,
  Hit,
  Rectangle,
  Renderer,
  Shader,
  ShadowOptions,
  StaticInstances,
} from './renderer'
export type { Sky } from './sky'
