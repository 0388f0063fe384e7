import { checkInteger } from '@farfield/base'
import { addInspector } from '@farfield/devtools'
import { WebGLRenderer } from 'three'
import { element, show, startExample } from '../../shared/page'
import { createShell } from '../../shared/shell'
import { type GameOptions, HERTZ } from '../sim/rules'
import { createScenery } from './scenery'
import { createPlainStage } from './stage-0-plain'
import { createCulledStage } from './stage-1-culled'
import { createLevelsStage } from './stage-2-levels'
import { createRatedStage } from './stage-3-rated'
import { createFoldedStage } from './stage-4-folded'

const STAGES = [createPlainStage, createCulledStage, createLevelsStage, createRatedStage, createFoldedStage]
const ROUND_STEPS = 60 * HERTZ
const MOST_STEPS_A_FRAME = 6

startExample(() => {
  const asked = new URLSearchParams(location.search).get('sheep') ?? 20_480
  const options = { seed: 1, size: checkInteger('The number of sheep', Number(asked), 1, 100_000) }
  const { canvas, size, drive } = createShell()
  const renderer = new WebGLRenderer({ canvas, antialias: true })
  const { scene, camera, follow } = createScenery()
  const buttons = [...element('stages').querySelectorAll('button')]
  const spent = { logic: 0, steps: 0, drawing: 0, frames: 0, since: 0 }
  let current = 0
  let stage = STAGES[current](scene, options)
  let stepsLeft = ROUND_STEPS
  let owed = 0
  let last = 0

  function start(index: number, round?: Pick<GameOptions, 'saucer' | 'caught'>): void {
    stage.dispose()
    stage.game.dispose?.()
    current = index
    stage = STAGES[index](scene, { ...options, saucer: round?.saucer, caught: round?.caught })
    if (!round) stepsLeft = ROUND_STEPS
    Object.assign(spent, { logic: 0, steps: 0, drawing: 0, frames: 0, since: Number.NEGATIVE_INFINITY })
    for (const [i, button] of buttons.entries()) button.ariaPressed = String(i === index)
  }

  function resize(): void {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2))
    const { width, height } = size()
    renderer.setSize(width, height, false)
    camera.aspect = width / height
    camera.updateProjectionMatrix()
  }

  function report(now: number): void {
    const { calls, triangles } = renderer.info.render
    show('draws', calls)
    show('triangles', triangles)
    if (spent.steps > 0) show('logic', `${(spent.logic / spent.steps).toFixed(2)} ms`)
    show('drawing', `${(spent.drawing / spent.frames).toFixed(2)} ms`)
    Object.assign(spent, { logic: 0, steps: 0, drawing: 0, frames: 0, since: now })
  }

  function frame(now: number): void {
    const { game } = stage
    const began = performance.now()
    owed = Math.min(owed + ((now - last) * HERTZ) / 1000, MOST_STEPS_A_FRAME)
    last = now
    // Rounding keeps a display of the same rate at one step a frame.
    for (; owed > 0.5 && stepsLeft > 0; owed--, spent.steps++) {
      const input = drive()
      game.step(input)
      if (!inspector.isPaused && (stepsLeft < ROUND_STEPS || input.throttle !== 0)) stepsLeft--
    }
    const stepped = performance.now()
    follow(game.saucer)
    stage.show(camera, size().height)
    renderer.render(scene, camera)
    spent.logic += stepped - began
    spent.drawing += performance.now() - stepped
    spent.frames++
    if (now - spent.since > 500) report(now)
    show('caught', game.saucer.score)
    show('seconds', Math.ceil(stepsLeft / HERTZ))
    element('ending').hidden = stepsLeft > 0
    element('hint').hidden = stepsLeft < ROUND_STEPS
  }

  const inspector = addInspector(() => ({ ...stage.game, ...stage.parts }))
  for (const [i, button] of buttons.entries()) button.onclick = () => start(i, stage.game)
  element('again').onclick = () => start(current)
  new ResizeObserver(resize).observe(canvas)
  resize()
  renderer.setAnimationLoop(frame)
})
