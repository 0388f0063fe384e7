export type { Model } from './gltf/flatten'
export { type ReadModelOptions, readModel } from './gltf/read-model'
