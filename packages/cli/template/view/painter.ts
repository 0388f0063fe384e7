import type { View } from '@farfield/base'
import { Listed } from '@farfield/collective'
import { columnsOf, createTable, Orientation, Position, Renderable, Scale } from '@farfield/soa'
import { createRenderer } from '@farfield/webgl2'
import type { Game } from '../sim/game'
import { Fleece } from '../sim/sheep'
import { GRASS, SHEEP, SHEPHERD } from './models'

const SKY = { visibility: 170 }
const ONE = { count: 1 }

/** Returns a function that draws every sheep in view, whether or not it is an entity. */
export function createPainter(canvas: HTMLCanvasElement, camera: View): (game: Game) => void {
  const renderer = createRenderer(canvas)
  const shown = createTable([Position, Orientation, Listed, Fleece, Renderable, Scale], { capacity: 20_000 })
  const { wool } = columnsOf(shown, Fleece)
  const flocks = {
    position: columnsOf(shown, Position),
    orientation: columnsOf(shown, Orientation),
    scale: columnsOf(shown, Scale).value,
    color: columnsOf(shown, Renderable).color,
  }
  const player = { position: { x: [0], y: [0], z: [0] } }

  return ({ view, sheep, shepherd, stepAgo, scheduler: { time } }) => {
    // Logic keeps its own view, so the game plays the same on every screen.
    renderer.fit(Object.assign(camera, view))
    // A frame falls between two steps.
    const x = (stepAgo.x - shepherd.x) * (1 - time.blend)
    const z = (stepAgo.z - shepherd.z) * (1 - time.blend)
    camera.x += x
    camera.z += z
    player.position.x[0] = shepherd.x + x
    player.position.z[0] = shepherd.z + z

    sheep.list(camera, time.displayed, shown)
    for (let row = 0; row < shown.count; row++) {
      flocks.scale[row] = wool[row] ? 1 : 0.75
      flocks.color[row] = wool[row] ? 0xffffff : 0xf09a96
    }

    camera.far = 1000
    renderer.begin(camera, SKY)
    renderer.draw(GRASS, player, ONE)
    renderer.draw(SHEPHERD, player, ONE)
    renderer.draw(SHEEP, flocks, shown)
    renderer.end()
  }
}
