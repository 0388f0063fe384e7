import type { Door, Walls } from '@farfield/base'
import { MOST_WALL_TRIANGLES } from '@farfield/base/internal'
import { flatten } from '../gltf/flatten'
import { type OpenScene, type Preview, type ReadModelOptions, readScene } from '../gltf/open-scene'
import { refuse } from '../gltf/refusal'
import type { Placement } from '../gltf/scene'
import { weld } from '../simplify/weld'
import { countOpaque, type Roles, rolesOf } from './roles'

/** What blocks sight in a glTF level. */
export interface LevelWalls extends Walls {
  readonly positions: Float32Array
  readonly indices: Uint32Array
  readonly doors: readonly Door[]
  /** What was wrong with the file, or may surprise its author, as sentences. */
  readonly warnings: readonly string[]
}

const PLAIN = { material: {}, coordinates: [] }

export const checkSize: Preview = (stated) => {
  const count = countOpaque(stated, stated.placements)
  if (count > MOST_WALL_TRIANGLES) {
    refuse(
      `The level has ${count} opaque triangles, and the limit is ${MOST_WALL_TRIANGLES}. Simplify it, or set extras.hides to false on its details.`,
    )
  }
}

/** Corners that a seam or a sharp edge kept apart are joined, since only their places matter. */
function trianglesOf(scene: OpenScene, placements: readonly Placement[]): Pick<LevelWalls, 'positions' | 'indices'> {
  if (placements.length === 0) return { positions: new Float32Array(), indices: new Uint32Array() }
  const { positions, indices } = flatten({ ...scene, placements, groups: new Map([[PLAIN, placements]]) }).mesh
  const { vertices, corners } = weld({ positions, normals: new Float32Array(), indices })
  return { positions: vertices.positions, indices: corners }
}

export function wallsOf(scene: OpenScene, { fixed, doors, hides }: Roles): Omit<LevelWalls, 'warnings'> {
  if (fixed.length + doors.length === 0) refuse('The default scene has no triangles.')
  const solid = trianglesOf(scene, fixed.filter(hides))
  const all = fixed.reduce((sum, { copies, triangles }) => sum + copies * triangles, 0)
  if (solid.indices.length === 0 && all > 0) {
    scene.warnings.add(
      'No wall hides anything, since every mesh is see-through or can move. Make the walls opaque, or set extras.hides to true on them.',
    )
  }
  return {
    ...solid,
    doors: doors.map(({ name, placements }) => {
      const panes = placements.filter((each) => !hides(each))
      const leaf = { name, ...trianglesOf(scene, placements.filter(hides)) }
      return panes.length > 0 ? { ...leaf, panes: trianglesOf(scene, panes) } : leaf
    }),
  }
}

/** Reads the walls and doors of a glTF or GLB level. It needs none of the level's images. */
export function readWalls(bytes: Uint8Array, options: ReadModelOptions = {}): Promise<LevelWalls> {
  const read = (scene: OpenScene): LevelWalls => ({
    ...wallsOf(scene, rolesOf(scene)),
    warnings: scene.warnings.list(),
  })
  return readScene(bytes, options, read, checkSize)
}
