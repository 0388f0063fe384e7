import { createView, setRotation } from '@farfield/base'
import { addInspector } from '@farfield/devtools'
import { startLoop } from '@farfield/scheduler'
import { createTrackScope } from '@farfield/spatial'
import { createRenderer } from '@farfield/webgl2'
import { element, isChecked, startExample } from '../../shared/page'
import { createShell } from '../../shared/shell'
import { createGame, createPlayer } from '../sim'
import { PLAYER } from '../sim/cars'
import { createGround, SKY } from './ground'
import { updateHud } from './hud'
import { createMap } from './map'
import { createTraffic, poseOf } from './traffic'
import { createWoods } from './woods'

const CAMERA_BEHIND = 8.5
/** The window hangs from this many sectors back, so that the road not taken stays in scope while it is in sight. */
const LAG = 10
const NO_ROOM = new Uint32Array(0)

startExample(() => {
  const laps = Number(new URLSearchParams(location.search).get('laps') ?? 3)
  const { canvas, drive } = createShell()
  const renderer = createRenderer(canvas)
  const game = createGame({ laps })
  const { course, cars } = game.race
  const scope = createTrackScope({ track: course.track, behind: 2, ahead: LAG + 32, arena: game.arena })
  const play = createPlayer(game)
  const ground = createGround(course)
  const drawWoods = createWoods(course, scope)
  const drawTraffic = createTraffic(game, scope)
  const drawMap = createMap(element('map'), game, scope)
  const camera = createView({ y: 3.8, near: 2, far: 5000 })
  const pose = poseOf(game, PLAYER, { x: 0, z: 0, yaw: 0 })
  let cameraYaw = pose.yaw
  let hasStarted = false
  let steer = 0

  function follow(dt: number): void {
    const { x, z, yaw } = poseOf(game, PLAYER, pose)
    cameraYaw += (yaw - cameraYaw) * Math.min(1, dt * 6)
    setRotation(camera, cameraYaw, -0.14)
    camera.x = x + Math.sin(cameraYaw) * CAMERA_BEHIND
    camera.z = z + Math.cos(cameraYaw) * CAMERA_BEHIND
    camera.fieldOfView = 1 + Math.abs(cars.speed[PLAYER]) * 0.003
    renderer.fit(camera, 2)
  }

  element('again').onclick = () => location.reload()
  addInspector({ ...game, camera, placeOf: { levels: (car) => poseOf(game, car, pose) } })
  startLoop((dt) => {
    const input = drive()
    steer += (input.steer - steer) * Math.min(1, dt * 10)
    // Past the finish, the car drives itself.
    const isPiloted = isChecked('autopilot') || game.tally.place > 0
    hasStarted ||= input.throttle !== 0 || isPiloted
    element('hint').hidden = hasStarted
    if (hasStarted && !isPiloted) game.step(dt, { ...input, steer })
    // A slow frame holds many steps, and the autopilot has to steer in each.
    for (let left = isPiloted ? Math.min(dt, 0.25) : 0; left > 0; left -= 0.02) {
      game.step(Math.min(left, 0.02), play())
    }

    let anchor = cars.sector[PLAYER]
    for (let i = 0; i < LAG; i++) anchor = course.track.previous(anchor)
    scope.moveTo(anchor)
    follow(dt)
    renderer.begin(camera, SKY)
    drawWoods(renderer, dt)
    ground.draw(renderer)
    drawTraffic(renderer)
    renderer.end()
    drawMap()
    updateHud(game, scope.list(NO_ROOM))
  })
})
