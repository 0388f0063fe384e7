export { type Dice, type Draw, drawFrom } from './draw'
export { exact, type Fidelity, fraction, within } from './fidelity'
export { defineMemento, type Members, type MementoCodec } from './memento'
export { seedOf, uniform } from './seed'
