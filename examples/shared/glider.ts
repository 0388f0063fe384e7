import { createView, type DrawList, type Instances, setRotation } from '@farfield/base'
import { startLoop } from '@farfield/scheduler'
import { createRenderer } from '@farfield/webgl2'
import { Batch } from './batch'
import { startExample } from './page'
import { Shape } from './shape'
import { createShell, toUnit } from './shell'

const METRES_PER_SECOND = { cruise: 20, boost: 90 }
const RADIANS_PER_SECOND = 1.3
/** It stays within this many metres of the start, along each axis. */
const RANGE = 4500
const CHASE = 60
const SKY = { visibility: 650, horizon: 0xe4ecf0, zenith: 0x5b96d8, skyLight: 0xa8b4c8, groundLight: 0x80806c }
const GROUND = { levels: [new Shape().column(0xb4c48a, [0, -1, 0], 24, [0, 4000], [1, 4000]).mesh()] }
const TREE = {
  levels: [
    new Shape()
      .column(0x706058, [0, 0, 0], 3, [0, 0.5], [2, 0.4])
      .column(0xffffff, [0, 1.5, 0], 5, [0, 0], [1.6, 2.6], [7.5, 0])
      .mesh(),
  ],
}
const PAPER = {
  levels: [
    new Shape()
      .sheet(0xffffff, [0, 0, -5], [-4, 0.8, 3], [-0.4, 0, 3])
      .sheet(0xffffff, [0, 0, -5], [0.4, 0, 3], [4, 0.8, 3])
      .sheet(0xe0583a, [0, 0, -5], [-0.4, 0, 3], [0.4, 0, 3])
      .mesh(),
  ],
}

type DrawTrees = (instances: Instances, list: DrawList) => void

/** A paper plane that keys or a drag steer, the camera that chases it, and a tree to draw. It chooses no levels. */
export function createGlider() {
  const view = createView({ y: 48, near: 1, far: 1000 })
  const glider = { x: 0, y: 14, z: 0 }

  function start(frame: (dt: number, drawTrees: DrawTrees) => void): void {
    const { canvas, stick, across, ahead, size } = createShell({ hasStick: true })
    const renderer = createRenderer(canvas)
    const camera = createView()
    const [ground, paper] = [new Batch(GROUND, 1), new Batch(PAPER, 1)]
    let [yaw, turn, speed] = [0, 0, METRES_PER_SECOND.cruise]

    const drawTrees: DrawTrees = (instances, list) => {
      renderer.fit(Object.assign(camera, view, { far: 5000 }))
      renderer.begin(camera, SKY)
      ground.add(glider.x, 0, glider.z).flush(renderer)
      paper.add(glider.x, glider.y, glider.z).turn(yaw + turn * 0.3, 0, turn * 0.7)
      paper.flush(renderer)
      renderer.draw(TREE, instances, list)
      renderer.end()
    }

    startLoop((elapsed) => {
      const dt = Math.min(elapsed, 0.1)
      const push = toUnit(ahead() + stick.y)
      turn += (toUnit(-across() - stick.x) - turn) * dt * 6
      speed += (METRES_PER_SECOND.cruise + push * METRES_PER_SECOND.boost - speed) * dt * 3
      yaw += turn * RADIANS_PER_SECOND * dt
      glider.x = RANGE * toUnit((glider.x - Math.sin(yaw) * speed * dt) / RANGE)
      glider.z = RANGE * toUnit((glider.z - Math.cos(yaw) * speed * dt) / RANGE)
      view.x = glider.x + Math.sin(yaw) * CHASE
      view.z = glider.z + Math.cos(yaw) * CHASE
      setRotation(view, yaw, -0.38, 0)
      Object.assign(view, size())
      frame(dt, drawTrees)
    })
  }

  return { view, glider, fly: (frame: Parameters<typeof start>[0]) => startExample(() => start(frame)) }
}
