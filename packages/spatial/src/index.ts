export { type Culler, type CullerOptions, createCuller } from './cull'
export { createGrid, type Grid, type GridOptions } from './grid'
