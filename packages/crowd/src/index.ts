export { type Backend, type Crowd, createCrowd } from './create-crowd'
export type { Marks } from './marks'
export type { CrowdModel } from './model'
export type { CrowdOptions, Figure, MarkOptions } from './options'
