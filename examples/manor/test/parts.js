export * from '../sim'
export { createScene } from '../view/scene'
