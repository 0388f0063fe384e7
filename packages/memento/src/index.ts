export { type Dice, type Draw, drawFrom } from './draw'
export { createDrawBatch, type DrawBatch, type DrawBatchOptions } from './draw-batch'
export {
  type AnyFidelity,
  exact,
  type Fidelity,
  fraction,
  type ListFidelity,
  listOf,
  type TextFidelity,
  text,
  within,
} from './fidelity'
export { defineMemento, loadMemento, type MementoCodec, type MementoMember, type MementoValues } from './memento'
export { seedOf, uniform } from './seed'
export { createMementoStore, type MementoStore, type MementoStoreOptions } from './store'
export type { StoredMemento } from './stored-memento'
