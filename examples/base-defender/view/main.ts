import { createView } from '@farfield/base'
import { addInspector } from '@farfield/devtools'
import { startLoop } from '@farfield/scheduler'
import { createRenderer } from '@farfield/webgl2'
import { element, startExample } from '../../shared/page'
import { createGame } from '../sim'
import { createAircraftPainter } from './aircraft'
import { createControls } from './controls'
import { createEffects } from './effects'
import { createLandscape, SKY } from './landscape'
import { createLeadMarker } from './lead-marker'
import { createPanel } from './panel'
import { createRadar } from './radar'

startExample(() => {
  const canvas = element<HTMLCanvasElement>('scene')
  const renderer = createRenderer(canvas)
  const controls = createControls(canvas)
  const effects = createEffects()
  const drawLandscape = createLandscape()
  const drawAircraft = createAircraftPainter(effects)
  const drawRadar = createRadar(element('radar'))
  const placeLeadMarker = createLeadMarker(element('lead'))
  const panel = createPanel(restart)
  const camera = createView()
  let seed = 1
  let game = createGame({ seed, size: panel.size })
  let stepMilliseconds = 0
  let isOver = false

  function restart(): void {
    game.dispose()
    game = createGame({ seed: ++seed, size: panel.size })
    isOver = false
  }

  addInspector(() => ({ ...game, camera }))
  startLoop((dt) => {
    controls.update(dt)
    const start = performance.now()
    const steps = game.step(isOver ? 0 : dt, controls.input)
    if (steps > 0) stepMilliseconds += ((performance.now() - start) / steps - stepMilliseconds) * Math.min(1, dt * 2)

    // Logic sees CSS pixels, so that a sharper screen plays the same game.
    Object.assign(camera, game.view)
    camera.width *= Math.min(devicePixelRatio, 2)
    camera.height *= Math.min(devicePixelRatio, 2)
    camera.far = SKY.visibility * 2
    renderer.begin(camera, SKY)
    drawLandscape(renderer)
    drawAircraft(renderer, game, camera, panel.isTinted)
    effects.draw(renderer, game, camera)
    renderer.end()
    drawRadar(game, controls.input.yaw)
    placeLeadMarker(game)
    isOver = panel.update(game, stepMilliseconds)
    if (isOver && document.pointerLockElement) document.exitPointerLock()
  })
})
