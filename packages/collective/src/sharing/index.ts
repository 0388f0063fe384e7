// What `@farfield/net` is built on. Games have no need of it.
export type { Kind } from '../definitions/collective'
export type { TendedState } from '../definitions/keeper'
export { type Course, isLoose, routeThrough } from '../motion/course'
export { type Lookout, Lookouts } from '../observer/lookouts'
export { ByteReader, ByteWriter, type Value } from '../record/bytes'
export { type Changes, DEAD, ELSEWHERE, HOME, NOBODY, PRESENT, RETIRED } from '../record/record'
export { blankState } from './describe'
export { share } from './share'
export type {
  AddressBook,
  Contents,
  Dialect,
  Letter,
  Locator,
  Looker,
  SharedCell,
  Sharing,
  SharingOptions,
  Sight,
  State,
  Territory,
} from './sharing'
