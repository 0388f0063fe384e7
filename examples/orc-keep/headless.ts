import { fileURLToPath } from 'node:url'
import type { Library } from '@farfield/actors'
import { Problems, resolveDocuments } from '@farfield/actors/files'
import { readDocuments } from '@farfield/actors/node'
import type { Playthrough, Settings } from '../headless/playthrough'
import { createGame, createPlayer } from './sim'

// The path also holds from examples/dist, into which this is built.
export async function readData(folder = fileURLToPath(new URL('../orc-keep/data', import.meta.url))): Promise<Library> {
  const problems = new Problems()
  const library = resolveDocuments(await readDocuments([folder], problems), problems)
  problems.check()
  return library
}

export async function playOrcKeep(settings: Settings): Promise<Playthrough> {
  const game = createGame({ ...settings, library: await readData() })
  const play = createPlayer(game)
  const { arena, hash, population, scheduler } = game
  return {
    arena,
    budget: population.budget,
    hash,
    hertz: scheduler.hertz,
    step: () => game.step(scheduler.time.dt, play()),
    census: () => population.census(),
  }
}
