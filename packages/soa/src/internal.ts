// What Farfield's other packages need of a world, and games don't.
export { type Moves, movesOf } from './moves'
export { type Terms, termsOf } from './terms'
