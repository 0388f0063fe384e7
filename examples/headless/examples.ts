import type { Arena, Kernels } from '@farfield/base'
import type { Census } from '@farfield/collective'
import * as baseDefender from '../base-defender/sim'

export interface Settings {
  seed: number
  size?: number
  budget?: number
  kernels: Kernels
}

/** An example with its scripted player. */
export interface Playthrough {
  readonly arena: Arena
  readonly hertz: number
  readonly budget: number
  /** Plays one fixed step. */
  step(): void
  census(): Omit<Census, 'denied'>
  hash(): number
}

export const examples: Record<string, (settings: Settings) => Playthrough> = {
  'base-defender'(settings) {
    const game = baseDefender.createGame(settings)
    const play = baseDefender.createPlayer(game)
    const { hertz, time } = game.scheduler
    const { budget, census } = game.population
    return { arena: game.arena, hertz, budget, census, hash: game.hash, step: () => game.step(time.dt, play()) }
  },
}
