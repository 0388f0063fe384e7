import type { Playthrough, Settings } from '../headless/playthrough'
import { createFoldedGame } from './sim/folded'
import { createPlayer } from './sim/player'
import { HERTZ } from './sim/rules'

export function playThreeAdoption({ size = 20_480, ...settings }: Settings): Playthrough {
  const { arena, population, hash, step } = createFoldedGame({ ...settings, size })
  const play = createPlayer()
  return {
    arena,
    hertz: HERTZ,
    budget: population.budget,
    census: population.census,
    hash,
    step: () => step(play()),
  }
}
