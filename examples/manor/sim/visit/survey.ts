import type { LevelModel } from '@farfield/assets/gltf'
import { doorwayOf } from './doorways'
import { findFloors } from './floors'
import { layRounds } from './guests'

export type Survey = ReturnType<typeof surveyLevel>

/** Finds where people can walk in a level. Glass and railings stop them, so this takes all that is drawn. */
export function surveyLevel({ mesh, doors }: Pick<LevelModel, 'mesh' | 'doors'>, seed = 1) {
  const doorways = doors.map(({ name, mesh }) => doorwayOf(name, mesh.positions))
  const indices = Uint32Array.from(mesh.indices ?? Array(mesh.positions.length / 3).keys())
  const floors = findFloors({ positions: mesh.positions, indices })
  return { floors, doorways, rounds: layRounds(floors, doorways, seed) }
}
