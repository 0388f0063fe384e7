// The game is made on this thread while a worker surveys the same land for the map.
import { createWorkerPool } from '@farfield/stream'
import { element, show } from '../../shared/page'
import type { Survey } from './atlas/survey'

async function announce(stage: string, share: number): Promise<void> {
  show('stage', stage)
  element<HTMLProgressElement>('progress').value = share
  // Long enough for the words to be painted, in a hidden tab too.
  await new Promise((resolve) => setTimeout(resolve, 40))
}

export async function load<Game>(
  options: { seed: number; size: number },
  createGame: () => Game,
): Promise<{ game: Game; survey: Survey }> {
  const pool = createWorkerPool<typeof options, Survey>({
    spawn: () => new Worker(new URL('./atlas/survey-worker.ts', import.meta.url), { type: 'module' }),
    size: 1,
  })
  const surveyed = pool.run(options).finally(() => pool.dispose())
  const lettered = Promise.allSettled(['1em Alegreya', 'italic 1em Alegreya'].map((font) => document.fonts.load(font)))
  await announce(`Settling ${options.size.toLocaleString('en')} people…`, 0.15)
  const game = createGame()
  await announce('Surveying the coast…', 0.65)
  const [survey] = await Promise.all([surveyed, lettered])
  await announce('Inking the map…', 0.9)
  return { game, survey }
}
