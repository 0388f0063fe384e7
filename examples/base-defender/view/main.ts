import { createView } from '@farfield/base'
import { addInspector } from '@farfield/devtools'
import { startLoop } from '@farfield/scheduler'
import { createRenderer } from '@farfield/webgl2'
import { element, isChecked, startExample } from '../../shared/page'
import { createShell } from '../../shared/shell'
import { createGame } from '../sim'
import { createAim } from './aim'
import { createAircraftPainter } from './aircraft'
import { createEffects } from './effects'
import { createLandscape, SKY } from './landscape'
import { createLeadMarker } from './lead-marker'
import { createPanel } from './panel'
import { createRadar } from './radar'

/** The inspector's slider raises the budget up to eight times. */
const CAPACITY = 17_000

startExample(() => {
  const shell = createShell({ isAimed: true })
  const renderer = createRenderer(shell.canvas)
  const readInput = createAim(shell)
  const effects = createEffects()
  const drawLandscape = createLandscape()
  const drawAircraft = createAircraftPainter(effects)
  const drawRadar = createRadar(element('radar'))
  const placeLeadMarker = createLeadMarker(element('lead'))
  const panel = createPanel(restart)
  const camera = createView()
  let seed = 1
  let game = createGame({ seed, size: panel.size, capacity: CAPACITY })
  let stepMilliseconds = 0
  let isOver = false

  function restart(): void {
    game.dispose()
    game = createGame({ seed: ++seed, size: panel.size, capacity: CAPACITY })
    isOver = false
  }

  addInspector(() => ({ ...game, camera }))
  startLoop((dt) => {
    const input = readInput(dt)
    const start = performance.now()
    const steps = game.step(isOver ? 0 : dt, input)
    if (steps > 0) stepMilliseconds += ((performance.now() - start) / steps - stepMilliseconds) * Math.min(1, dt * 2)

    renderer.fit(Object.assign(camera, game.view), 2)
    camera.far = SKY.visibility * 2
    renderer.begin(camera, SKY)
    drawLandscape(renderer)
    drawAircraft(renderer, game, camera, isChecked('tint'))
    effects.draw(renderer, game, camera)
    renderer.end()
    drawRadar(game, input.yaw)
    placeLeadMarker(game)
    isOver = panel.update(game, stepMilliseconds)
    if (isOver && document.pointerLockElement) document.exitPointerLock()
  })
})
