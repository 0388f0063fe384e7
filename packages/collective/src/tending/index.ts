// What `@farfield/living` is built on. Games have no need of it.
export { refuseIfDefinedAgain } from '../definitions/again'
export {
  type Conversion,
  type Keeper,
  type KeeperCensus,
  type Neighbours,
  type SharedKeeper,
  type TendedState,
  VACANT,
} from '../definitions/keeper'
export type { Keeps, KeptFrom } from '../definitions/kept'
export { type Herd, type HerdListener, herd, type Placing } from './herd'
export { type TendedField, type TendedOptions, tendedKind } from './kinds'
export { tend } from './tend'
export { AT_HOME, type LeafListener, type Seat, type TendedRoot, type Tending } from './tending'
