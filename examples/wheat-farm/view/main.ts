import { createView, setRotation } from '@farfield/base'
import { addInspector } from '@farfield/devtools'
import { startLoop } from '@farfield/scheduler'
import { Position, queryOf } from '@farfield/soa'
import { createRenderer } from '@farfield/webgl2'
import { Batch } from '../../shared/batch'
import { element, show, startExample } from '../../shared/page'
import { createShell } from '../../shared/shell'
import { createGame } from '../sim'
import { CUTTER } from '../sim/harvester'
import { createCountryside, SKY } from './countryside'
import { HARVESTER, REEL } from './models'
import { createWheatPainter } from './wheat'

startExample(() => {
  const shell = createShell()
  const height = element<HTMLInputElement>('height')
  const renderer = createRenderer(shell.canvas)
  const game = createGame()
  const { entity, position, drive, tally } = game.harvester
  const { time } = game.scheduler
  const camera = createView({ far: 9000, fieldOfView: 0.85 })
  const drawWheat = createWheatPainter(game, camera)
  const drawCountryside = createCountryside(game.field)
  const body = new Batch(HARVESTER, 1)
  const reel = new Batch(REEL, 1)
  let spin = 0
  let cameraYaw = 0

  addInspector({ ...game, camera })
  startLoop((dt) => {
    const rise = shell.axis('KeyQ', 'KeyE') * dt * 0.5 + shell.takeMotion().wheel / 1500
    if (rise !== 0) height.valueAsNumber += rise
    game.step(dt, shell.drive())
    // Drawn a part of a step behind, so that motion is smooth at any frame rate.
    const yaw = drive.yaw[entity]
    const lag = drive.speed[entity] * (time.now - time.displayed)
    const x = position.x[entity] + Math.sin(yaw) * lag
    const z = position.z[entity] + Math.cos(yaw) * lag
    spin -= drive.speed[entity] * dt * 0.6
    cameraYaw += (yaw - cameraYaw) * Math.min(1, dt * 3)

    const behind = 15 * 60 ** height.valueAsNumber
    camera.x = x + Math.sin(cameraYaw) * behind
    camera.y = behind * 0.42
    camera.z = z + Math.cos(cameraYaw) * behind
    camera.near = behind / 8
    renderer.fit(camera, 2)
    setRotation(camera, cameraYaw, -0.2 - 0.15 * height.valueAsNumber)

    renderer.begin(camera, SKY)
    body.add(x, 0, z).turn(yaw)
    reel.add(x - Math.sin(yaw) * CUTTER.ahead, 1.1, z - Math.cos(yaw) * CUTTER.ahead).turn(yaw, spin)
    body.flush(renderer)
    reel.flush(renderer)
    drawWheat(renderer, cameraYaw)
    drawCountryside(renderer)
    renderer.end()

    element('hint').hidden = tally.harvests > 200
    show('harvested', tally.harvests)
    show('tiles', game.field.size)
    show('entities', queryOf(game.world, [Position]).count)
    show('drawn', renderer.stats.instances)
  })
})
