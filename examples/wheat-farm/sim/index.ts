export { createGame, type Game, type GameOptions } from './game'
export type { Input } from './harvester'
export { createPlayer } from './player'
