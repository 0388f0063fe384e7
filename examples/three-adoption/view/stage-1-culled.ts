// @farfield/spatial culls the game's own columns, and @farfield/three draws what is left in one call.
import { createView } from '@farfield/base'
import { createCuller } from '@farfield/spatial'
import { createPainter, writeView } from '@farfield/three'
import { entityExists } from 'bitecs'
import { SHEEP_RADIUS } from '../sim/meadow'
import { createPlainGame } from '../sim/plain'
import { SHEEP } from './models'
import type { CreateStage } from './stage'

export const createCulledStage: CreateStage = (scene, options) => {
  const game = createPlainGame(options)
  const { world, rows, Position, Orientation } = game
  const view = createView()
  const culler = createCuller({ capacity: rows })
  const painter = createPainter(scene)
  const chain = { levels: [SHEEP[0]] }
  const spheres = { ...Position, radius: SHEEP_RADIUS }
  const instances = { position: Position, orientation: Orientation }
  const list = { count: 0, ids: new Uint32Array(rows) }

  return {
    game,
    parts: { camera: view },
    show(camera, height) {
      writeView(camera, height, view)
      const seen = culler.cull(view, spheres, rows, list.ids)
      // A removed entity's row is still in the columns.
      list.count = 0
      for (let i = 0; i < seen; i++) if (entityExists(world, list.ids[i])) list.ids[list.count++] = list.ids[i]
      painter.begin(view)
      painter.draw(chain, instances, list)
      painter.end()
    },
    dispose() {
      painter.dispose()
      culler.dispose()
    },
  }
}
