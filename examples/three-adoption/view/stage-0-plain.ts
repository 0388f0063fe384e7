// Plain three.js: a mesh for each entity.
import { observe, onRemove, query } from 'bitecs'
import { Group, type Mesh } from 'three'
import { createPlainGame } from '../sim/plain'
import { SHEEP } from './models'
import type { CreateStage } from './stage'

export const createPlainStage: CreateStage = (scene, options) => {
  const game = createPlainGame(options)
  const { world, Position, Orientation } = game
  const herd = new Group()
  const meshes: Mesh[] = []
  for (const entity of query(world, [Position])) {
    meshes[entity] = SHEEP[0].clone()
    meshes[entity].quaternion.set(0, Orientation.y[entity], 0, Orientation.w[entity])
    herd.add(meshes[entity])
  }
  observe(world, onRemove(Position), (entity) => herd.remove(meshes[entity]))
  scene.add(herd)

  return {
    game,
    show() {
      for (const entity of query(world, [Position])) {
        meshes[entity].position.set(Position.x[entity], 0, Position.z[entity])
      }
    },
    dispose: () => scene.remove(herd),
  }
}
