import type { Playthrough, Settings } from '../headless/playthrough'
import { createTrip } from './sim'

export async function playEndlessCity(settings: Settings): Promise<Playthrough> {
  const { game, step, settle, faults } = await createTrip(settings)
  const { budget, census } = game.population
  return {
    arena: game.arena,
    hertz: game.scheduler.hertz,
    budget,
    census,
    hash: game.hash,
    step,
    settle,
    figures: faults,
  }
}
