export { createRenderer } from '@farfield/webgl2'
export * from '../sim'
export { createScene } from '../view/scene'
