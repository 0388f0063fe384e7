export type { Thing } from './definition'
export { defineGuide, type Guide } from './guide'
export type { Generated } from './inference'
export type { Place } from './regions'
