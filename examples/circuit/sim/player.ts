import { PLAYER } from './cars'
import { createDriver } from './driver'
import type { Game } from './game'
import type { Input } from './physics'

/** A scripted player, which drives as the rivals do but faster. */
export function createPlayer({ race, levels }: Game): () => Input {
  const { decide } = createDriver(race)
  return () => decide(PLAYER, levels.members[0], levels.counts[0])
}
