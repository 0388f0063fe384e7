export type { ReadModelOptions } from './gltf/open-scene'
export { type Model, readModel } from './gltf/read-model'
export { type DoorModel, type LevelModel, readLevel } from './level/read-level'
export { type LevelWalls, readWalls } from './level/read-walls'
