// Loaded with the first level. Reading it, finding its floors and baking it are all done on workers.
import { bakeLevelOnWorker } from '@farfield/spatial/occlusion'
import { createWorkerPool } from '@farfield/stream'
import type { Renderer } from '@farfield/webgl2'
import { element, show, tell } from '../../../shared/page'
import { createVisit } from '../../sim/visit/visit'
import type { Mode } from '../mode'
import { createVisitMode } from './mode'
import type { Surveyed } from './survey-worker'

/** With no share, the bar only says that something is going on. */
function announce(stage: string, share?: number): void {
  show('stage', stage)
  if (share === undefined) element('progress').removeAttribute('value')
  else element<HTMLProgressElement>('progress').value = share
}

/** The first file is the level. `signal` ends the work, and the promise is then rejected. */
export async function openVisit(renderer: Renderer, files: File[], signal: AbortSignal): Promise<Mode> {
  const { name } = files[0]
  const pool = createWorkerPool<File[], Surveyed>({
    spawn: () => new Worker(new URL('./survey-worker.ts', import.meta.url), { type: 'module' }),
    size: 1,
  })
  announce(`Finding the floors of ${name}…`)
  const { model, survey } = await pool.run(files, { signal }).finally(() => pool.dispose())
  const baker = new Worker(new URL('./bake-worker.ts', import.meta.url), { type: 'module' })
  // A PVS would take most of the bake's time, and one observer can afford to ask the depth buffer.
  const level = await bakeLevelOnWorker(baker, model.walls, {
    pvs: false,
    signal,
    onProgress: (share) => announce(`Finding the cells of ${name}…`, share),
  })
  tell('warnings', model.warnings.join(' '))
  return createVisitMode(renderer, model, createVisit(level, survey))
}
