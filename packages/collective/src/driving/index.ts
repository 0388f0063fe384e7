// What `@farfield/rapier` is built on. Games have no need of it.
export { type Driving, drive, type Lead, type Whereabouts } from './drive'
