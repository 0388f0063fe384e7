export { createGame, type Game, type GameOptions } from './game'
export { createPlayer } from './player'
export type { Input } from './spy'
