import { uniform } from '@farfield/memento'
import type { Game } from './game'
import { MENU } from './ladders'
import type { Input } from './visit'

/** Browses and trades at five presses a second, sees each deal through, and now and then leaves for a week. */
export function createPlayer({ menu, visit }: Game): () => Input | undefined {
  return () => {
    const { clock } = visit.state
    if (clock % 10 !== 0 || menu.level === MENU.haggling) return undefined
    const roll = uniform(1, clock)
    return { forward: roll < 0.5, back: roll > 0.4 && roll < 0.6, down: roll > 0.6, rest: roll > 0.995 }
  }
}
