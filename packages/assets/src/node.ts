export { readModelFile, readWallsFile } from './gltf/model-file'
