import { addInspector } from '@farfield/devtools'
import { startLoop } from '@farfield/scheduler'
import { createRenderer, type Renderer } from '@farfield/webgl2'
import { element, isChecked, messageOf, onFiles, show, startExample, tell } from '../../shared/page'
import { createShell } from '../../shared/shell'
import { createForest, type Forest, type Input } from '../sim'
import { createPainter } from './painter'

const LONGEST_STEP = 0.25
const RADIANS_PER_SECOND = 1.2

/** Makes the proxies all around the camera, a few at a time, so that neither the first frame nor a turn waits for them. */
async function warmUp({ walk, view, proxies, pixels }: Forest, onProgress: (share: number) => unknown): Promise<void> {
  walk.select(view, pixels(), null)
  for (let i = 0, sliceStart = performance.now(); i < walk.proxies.count; i++) {
    proxies.proxyOf(walk.proxies.ids[i])
    if (performance.now() - sliceStart < 25) continue
    await onProgress(i / walk.proxies.count)
    sliceStart = performance.now()
  }
}

/** Shows a share of a task as done, and waits for the page to paint it. */
async function showProgress(task: string, share: number): Promise<void> {
  show('task', task)
  element<HTMLProgressElement>('progress').value = share
  element('busy').hidden = false
  await new Promise((resume) => setTimeout(resume, 20))
}

async function plant(renderer: Renderer): Promise<Forest> {
  const size = new URLSearchParams(location.search).get('size')
  const forest = await createForest({
    size: size === null ? undefined : Number(size),
    onProgress: (share) => showProgress('Planting the forest…', 0.8 * share),
  })
  renderer.fit(forest.view, 2)
  await warmUp(forest, (share) => showProgress('Baking its proxies…', 0.8 + 0.2 * share))
  element('busy').hidden = true
  return forest
}

startExample(async () => {
  let nameAt = (_x: number, _y: number): void => {}
  const { canvas, axis, onKey, takeMotion, hasSecond } = createShell({ onTap: (x, y) => nameAt(x, y) })
  const renderer = createRenderer(canvas)
  const planting = plant(renderer).then((forest) => ({ forest, painter: createPainter(renderer, forest) }))
  // Files wait their turn, behind the forest and each other.
  let queue: Promise<unknown> = planting
  onFiles(element('model'), (files) => {
    queue = queue.then(() => addModels(files)).catch((problem) => tell('status', messageOf(problem)))
  })
  const { forest, painter } = await planting
  const { view, walk, settings } = forest
  let now = 0
  /** Seconds of flight that the wheel has asked for. */
  let glide = 0

  async function addModels(files: File[]): Promise<void> {
    const { modelsAmong, readStand } = await import('./model')
    const models = modelsAmong(files)
    const notes: string[] = []
    for (const [i, model] of models.entries()) {
      const onStep = (task: string, share: number) =>
        showProgress(`${task} ${model.name}…`, (i + share) / models.length)
      try {
        const stand = await readStand(model, { files, forest, others: painter.guests(), onStep })
        await onStep('Uploading', 0.9)
        await renderer.load(stand.chain)
        painter.add(stand)
        notes.push(stand.note)
      } catch (problem) {
        notes.push(messageOf(problem))
      }
    }
    element('busy').hidden = true
    tell('status', notes.join(' '))
  }

  function readInput(dt: number): Input {
    const { x, y, wheel } = takeMotion()
    glide -= wheel / 500
    const gliding = Math.abs(glide) > dt ? Math.sign(glide) : 0
    glide = gliding && glide - gliding * dt
    return {
      ahead: hasSecond() ? 1 : axis('KeyS', 'KeyW') || gliding,
      right: axis('KeyA', 'KeyD'),
      up: axis('KeyQ', 'KeyE'),
      yaw: axis('ArrowRight', 'ArrowLeft') * RADIANS_PER_SECOND * dt + x / canvas.clientHeight,
      pitch: axis('ArrowDown', 'ArrowUp') * RADIANS_PER_SECOND * dt + y / canvas.clientHeight,
    }
  }

  nameAt = (x, y) =>
    tell('status', painter.nameAt((x * view.width) / canvas.clientWidth, (y * view.height) / canvas.clientHeight))
  onKey('KeyN', () => nameAt(canvas.clientWidth / 2, canvas.clientHeight / 2))
  show('things', forest.size)
  addInspector(forest)
  startLoop((elapsed) => {
    const dt = Math.min(elapsed, LONGEST_STEP)
    now += dt
    settings.isCulled = isChecked('cull')
    settings.error = element<HTMLInputElement>('error').valueAsNumber
    forest.fly(dt, readInput(dt))
    renderer.fit(view, 2)
    painter.draw(now, isChecked('tint'))
    element('hint').hidden = now > 20
    show('considered', walk.considered)
    show('proxies', walk.proxies.count)
    show('draws', renderer.stats.draws)
    show('triangles', renderer.stats.triangles)
    show('uploaded', renderer.stats.uploadedBytes)
  })
})
