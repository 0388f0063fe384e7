export type { Input } from './driver'
export { createGame, type Game, type GameOptions } from './game'
export { createPlayer } from './player'
export { createTrip } from './trip'
