export { createGame, type Game, type GameOptions } from './game'
export type { Input } from './physics'
export { createPlayer } from './player'
