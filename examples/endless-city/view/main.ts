import { createView } from '@farfield/base'
import { addInspector } from '@farfield/devtools'
import { addSystem, startLoop } from '@farfield/scheduler'
import { createRenderer } from '@farfield/webgl2'
import { ask, element, isChecked, show, startExample } from '../../shared/page'
import { createShell } from '../../shared/shell'
import { createGame, type Input } from '../sim'
import { veilAt } from '../sim/calendar'
import { ACTS, type Act, follow, TOP_SPEED } from '../sim/driver'
import { clamp, SKYLINE_RADIUS, wrap } from '../sim/grid'
import { isIndoors } from '../sim/skyline'
import { createJourney } from './journey'
import { createMap } from './map'
import { createMovers } from './movers'
import { updatePanel } from './panel'
import { openCity, reportProblem } from './saving'
import { createScenery } from './scenery'
import { CITY } from './shaders'
import { drawRain, lightAt } from './sky'

const SEED = 1
/** How fast a key turns the wheel, so that a tap is a nudge. */
const TURNS_PER_SECOND = 6
const MOON_WARNING = 'A blood moon erases every car, cone and dent that you have left, from your save too.'

startExample(async () => {
  const { canvas, stick, across, ahead, size } = createShell({ hasStick: true })
  const renderer = createRenderer(canvas)
  const city = createScenery(renderer, SEED)
  const scenery = { ...city.scenery, onProblem: reportProblem }
  const { game, autosave, note } = await openCity((slot) => createGame({ seed: SEED, scenery, slot }))
  const { driver, stream, scheduler } = game
  const { time } = scheduler
  const movers = createMovers()
  const drawMap = createMap(element('map'))
  const camera = createView({ near: 0.5, far: SKYLINE_RADIUS })
  const previous = { ...driver }
  addSystem(scheduler, () => Object.assign(previous, driver), { name: 'remember', phase: 'input' })
  const journey = createJourney(game, note)
  let stalls = 0
  let wheel = 0
  const acts: Act[] = []

  function readInput(dt: number): Input {
    wheel += clamp(across() - wheel, -TURNS_PER_SECOND * dt, TURNS_PER_SECOND * dt)
    return { ahead: ahead() + stick.y, right: wheel + stick.x / 2, act: acts.shift(), ...size() }
  }

  function draw(): void {
    const shown = { ...driver }
    for (const key of ['x', 'z', 'boom', 'speed'] as const)
      shown[key] -= (driver[key] - previous[key]) * (1 - time.blend)
    for (const key of ['yaw', 'look'] as const) shown[key] -= wrap(driver[key] - previous[key]) * (1 - time.blend)
    const veil = veilAt(game.moon, time.displayed)
    const { sky, night, rain } = lightAt(SEED, time.displayed, veil)
    renderer.fit(camera, 2)
    follow(camera, shown)
    // Never wider than what logic sees, or something could be retired in view.
    camera.fieldOfView = game.view.fieldOfView * (0.88 + (0.12 * Math.abs(shown.speed)) / TOP_SPEED)
    const reach = Number(shown.isDriving)
    const uBeam = [shown.x - camera.x, shown.z - camera.z, -reach * Math.sin(shown.yaw), -reach * Math.cos(shown.yaw)]

    const hider = isChecked('occlusion') && !isIndoors(game.walls, camera) ? city.occluder : undefined
    hider?.draw(camera)
    show('movers', movers.gather(game, camera, shown, night, hider))
    renderer.castShadows(camera, sky, { reach: 110 }, (sun) => {
      city.draw(sun)
      movers.castShadows(renderer)
    })
    renderer.begin(camera, sky)
    movers.flush(renderer)
    show('drawn', city.draw(camera, { shader: CITY, uniforms: { uNight: night, uWet: rain, uBeam } }, hider))
    drawRain(renderer, camera, time.displayed, rain, sky.skyLight)
    renderer.end()
    element('veil').style.opacity = String(veil ** 4)
  }

  for (const act of ACTS) {
    element(act).onclick = async () => (act !== 'moon' || (await ask(MOON_WARNING, 'Erase them'))) && acts.push(act)
  }
  const firstStep = time.steps
  const inspector = addInspector({ ...game, camera, occluder: city.occluder })
  startLoop((dt) => {
    const wasStalled = time.isStalled
    if (game.step(dt, { ...readInput(dt), place: journey.place() }) > 0) journey.afterStep()
    const hasStarted = time.steps > firstStep
    if (hasStarted && time.isStalled && !wasStalled && !inspector.isPaused) stalls++
    stream.present()
    if (hasStarted) draw()
    element('loading').hidden = hasStarted
    drawMap(game, movers.remembered)
    updatePanel(game, movers.remembered)
    show('shown', city.shown.size)
    show('stalls', stalls)
    autosave()
  })
})
