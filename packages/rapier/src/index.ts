export { type BodyDefinition, type BodyOptions, defineBody } from './body-definition'
export { createPhysics } from './create-physics'
export type { Contact, Impact, Physics, PhysicsOptions } from './physics'
