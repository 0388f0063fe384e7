export { readModelFile } from './gltf/model-file'
