export { type Model, type ReadModelOptions, readModel } from './gltf/read-model'
