export type { Input } from './fighting'
export { createGame, type Game, type GameOptions } from './game'
export { createPlayer } from './player'
