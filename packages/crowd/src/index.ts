export type { Body } from './body'
export { type Backend, type Crowd, createCrowd } from './create-crowd'
export type { Marks } from './marks'
export type { CrowdOptions, Figure, MarkOptions } from './options'
