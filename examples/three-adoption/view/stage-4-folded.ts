// Live sheep borrow an Object3D from a pool. The rest are listed straight from their flocks, and instanced.
import { createArena, createView } from '@farfield/base'
import { Listed } from '@farfield/collective'
import { createLevels, defineLadder } from '@farfield/lod'
import { createScreenSizeAxis } from '@farfield/lod/screen-size'
import { columnsOf, createTable, Orientation, Position } from '@farfield/soa'
import { createCuller } from '@farfield/spatial'
import { createPainter, createPool, writeView } from '@farfield/three'
import { Looks } from '../sim/flocks'
import { createFoldedGame } from '../sim/folded'
import { face, SHEEP_RADIUS } from '../sim/meadow'
import { MESH_PIXELS, SHEEP } from './models'
import type { CreateStage } from './stage'

const MOST_LISTED = 16_384
// Rows are listed afresh for each frame, so there is no earlier level for a band to hold.
const MESH_LEVELS = defineLadder({ finer: 'above', thresholds: MESH_PIXELS, band: 0 })

export const createFoldedStage: CreateStage = (scene, options) => {
  const game = createFoldedGame(options)
  const { world, population, time } = game
  const live = { position: columnsOf(world, Position) }
  const turn = { y: new Float32Array(1), w: new Float32Array(1) }
  const pool = createPool(population, {
    parent: scene,
    create: () => SHEEP[0].clone(),
    onAcquire(mesh, entity) {
      face(turn, 0, columnsOf(world, Looks).facing[entity])
      mesh.quaternion.set(0, turn.y[0], 0, turn.w[0])
    },
  })

  const room = { capacity: MOST_LISTED, arena: createArena() }
  const table = createTable([Position, Orientation, Listed, Looks], room)
  const culler = createCuller(room)
  const screenSize = createScreenSizeAxis(room)
  const levels = createLevels({ ...room, ladder: MESH_LEVELS })
  const painter = createPainter(scene)
  const view = createView()
  const views = [view]
  const chain = { levels: SHEEP }
  const { entity } = columnsOf(table, Listed)
  const { facing } = columnsOf(table, Looks)
  const instances = { position: columnsOf(table, Position), orientation: columnsOf(table, Orientation) }
  const spheres = { ...instances.position, radius: SHEEP_RADIUS }
  const list = { count: 0, ids: new Uint32Array(MOST_LISTED), levels: levels.level }

  return {
    game,
    parts: { camera: view },
    show(camera, height) {
      pool.place(live)
      writeView(camera, height, view)
      population.list(view, time.now, table)
      levels.resize(table.count)
      levels.choose(screenSize.measure(views, spheres, table.count))
      const seen = culler.cull(view, spheres, table.count, list.ids)
      list.count = 0
      for (let i = 0; i < seen; i++) {
        const row = list.ids[i]
        if (entity[row] !== 0) continue
        face(instances.orientation, row, facing[row])
        list.ids[list.count++] = row
      }
      painter.begin(view)
      painter.draw(chain, instances, list)
      painter.end()
    },
    dispose() {
      for (const part of [pool, painter, room.arena]) part.dispose()
    },
  }
}
