import type { View } from '@farfield/base'
import { type Crowd, createCrowd } from '@farfield/crowd'
import { createRenderer } from '@farfield/webgl2'
import type { Game } from '../sim/game'
import { dress, FLOCKS } from './flocks'
import { follow } from './follow'
import { GRASS, SHEPHERD } from './scenery'

const SKY = { visibility: 170 }
const ONE = { count: 1 }

/** Returns a function that draws the game, and leaves in `camera` the view that it drew. */
export function createPainter(canvas: HTMLCanvasElement, game: Game, camera: View): () => void {
  const renderer = createRenderer(canvas)
  const flocks: Crowd = createCrowd(game.sheep, { ...FLOCKS, dress: (figure) => dress(figure, flocks) })
  const player = { x: 0, y: 0, z: 0 }

  return () => {
    renderer.fit(Object.assign(camera, game.view))
    follow(game, player, camera)
    flocks.update(camera, game.scheduler.time.displayed)

    const here = { position: { x: [player.x], y: [player.y], z: [player.z] } }
    camera.far = 1000
    renderer.begin(camera, SKY)
    renderer.draw(GRASS, here, ONE)
    renderer.draw(SHEPHERD, here, ONE)
    flocks.draw(renderer)
    renderer.end()
  }
}
