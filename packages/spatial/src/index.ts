export { type Culler, type CullerOptions, createCuller } from './cull'
export { createGrid, createOctree, loadIndex } from './spheres/create'
export type { Grid, GridOptions, IndexOptions, SpatialIndex } from './spheres/spatial-index'
