// @farfield/lod gives each sheep a mesh that suits its size on the screen.
import { createView } from '@farfield/base'
import { createLevels, defineLadder } from '@farfield/lod'
import { createScreenSizeAxis } from '@farfield/lod/screen-size'
import { createCuller } from '@farfield/spatial'
import { createPainter, writeView } from '@farfield/three'
import { entityExists } from 'bitecs'
import type { Scene } from 'three'
import { SHEEP_RADIUS } from '../sim/meadow'
import { createPlainGame, type PlainGame } from '../sim/plain'
import { MESH_PIXELS, SHEEP } from './models'
import type { CreateStage, Stage } from './stage'

export const createLevelsStage: CreateStage = (scene, options) => showWithLevels(scene, createPlainGame(options))

export function showWithLevels(scene: Scene, game: PlainGame): Stage {
  const { world, rows, Position, Orientation } = game
  const view = createView()
  const views = [view]
  const culler = createCuller({ capacity: rows })
  const screenSize = createScreenSizeAxis({ capacity: rows })
  const levels = createLevels({ capacity: rows, ladder: defineLadder({ finer: 'above', thresholds: MESH_PIXELS }) })
  const painter = createPainter(scene)
  const chain = { levels: SHEEP }
  const spheres = { ...Position, radius: SHEEP_RADIUS }
  const instances = { position: Position, orientation: Orientation }
  const list = { count: 0, ids: new Uint32Array(rows), levels: levels.level }
  const placeOf = (id: number) => ({ x: Position.x[id], z: Position.z[id], radius: SHEEP_RADIUS })
  levels.resize(rows)

  return {
    game,
    parts: { camera: view, meshes: levels, placeOf: { meshes: placeOf } },
    show(camera, height) {
      writeView(camera, height, view)
      levels.choose(screenSize.measure(views, spheres, rows))
      const seen = culler.cull(view, spheres, rows, list.ids)
      list.count = 0
      for (let i = 0; i < seen; i++) if (entityExists(world, list.ids[i])) list.ids[list.count++] = list.ids[i]
      painter.begin(view)
      painter.draw(chain, instances, list)
      painter.end()
    },
    dispose() {
      for (const part of [painter, culler, screenSize, levels]) part.dispose()
    },
  }
}
