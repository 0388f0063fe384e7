export { createGame, type Game, type GameOptions } from './game'
export type { Input } from './input'
export { createPlayer } from './player'
