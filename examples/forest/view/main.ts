import { addInspector } from '@farfield/devtools'
import { startLoop } from '@farfield/scheduler'
import { createRenderer } from '@farfield/webgl2'
import { element, startExample } from '../../shared/page'
import { createForest, type Forest } from '../sim'
import { createControls } from './controls'
import { createPainter } from './painter'

const LONGEST_STEP = 0.25

function show(id: string, figure: number): void {
  element(id).textContent = figure.toLocaleString('en')
}

function say(text: string): void {
  element('status').textContent = text
}

/** Makes the proxies all around the camera, a few at a time, so that neither the first frame nor a turn waits for them. */
async function warmUp({ walk, view, proxies, pixels }: Forest, onProgress: (share: number) => void): Promise<void> {
  walk.select(view, pixels(), null)
  for (let i = 0, sliceStart = performance.now(); i < walk.proxies.count; i++) {
    proxies.proxyOf(walk.proxies.ids[i])
    if (performance.now() - sliceStart < 25) continue
    onProgress(i / walk.proxies.count)
    await new Promise((resume) => setTimeout(resume))
    sliceStart = performance.now()
  }
}

async function start(): Promise<void> {
  const canvas = element<HTMLCanvasElement>('scene')
  const progress = element<HTMLProgressElement>('progress')
  const [tint, cull, error, model] = ['tint', 'cull', 'error', 'model'].map((id) => element<HTMLInputElement>(id))
  const size = new URLSearchParams(location.search).get('size')
  const renderer = createRenderer(canvas)
  const showProgress = (from: number, to: number) => (share: number) => {
    progress.value = from + (to - from) * share
  }
  // Or a file that is dropped too early would replace the page.
  for (const type of ['dragover', 'drop']) addEventListener(type, (event) => event.preventDefault())

  const forest = await createForest({
    size: size === null ? undefined : Number(size),
    onProgress: showProgress(0, 0.8),
  })
  const { view, walk, settings } = forest
  renderer.fit(view, 2)
  await warmUp(forest, showProgress(0.8, 1))
  const painter = createPainter(renderer, forest)
  const readControls = createControls(canvas, {
    toggles: { KeyT: tint, KeyC: cull },
    onClick: (x, y) =>
      say(painter.nameAt((x * view.width) / canvas.clientWidth, (y * view.height) / canvas.clientHeight)),
  })

  async function addModel(files: File[]): Promise<void> {
    if (files.length === 0) return
    try {
      say('Reading…')
      const stand = await (await import('./model')).readStand(files, forest)
      await renderer.load(stand.chain)
      painter.add(stand)
      say(stand.note)
    } catch (problem) {
      say(problem instanceof Error ? problem.message : String(problem))
    }
  }
  addEventListener('drop', ({ dataTransfer }) => addModel([...(dataTransfer?.files ?? [])]))
  model.onchange = () => {
    addModel([...(model.files ?? [])])
    model.value = ''
  }

  progress.hidden = true
  show('things', forest.size)
  let now = 0
  addInspector(forest)
  startLoop((elapsed) => {
    const dt = Math.min(elapsed, LONGEST_STEP)
    now += dt
    settings.isCulled = cull.checked
    settings.error = error.valueAsNumber
    forest.fly(dt, readControls(dt))
    renderer.fit(view, 2)
    painter.draw(now, tint.checked)
    show('considered', walk.considered)
    show('proxies', walk.proxies.count)
    show('draws', renderer.stats.draws)
    show('triangles', renderer.stats.triangles)
    show('uploaded', renderer.stats.uploadedBytes)
  })
}

start().catch((problem) =>
  startExample(() => {
    throw problem
  }),
)
