import type { Mesh, Point } from '@farfield/base'
import { type Bounds, flatten, matrixOf } from '../gltf/flatten'
import type { Look } from '../gltf/materials'
import { type OpenScene, type ReadModelOptions, readScene } from '../gltf/open-scene'
import { groupByLook, looksOf, type Model, modelOf } from '../gltf/read-model'
import type { Placement } from '../gltf/scene'
import { checkSize, type LevelWalls, wallsOf } from './read-walls'
import { type DoorParts, rolesOf } from './roles'

/** A door to draw. */
export interface DoorModel {
  readonly name: string
  /** In the scene's space, where the door stands while it is shut. */
  readonly mesh: Mesh
  readonly bounds: Bounds
  /** The origin of the door's node, which modellers put at the hinge. */
  readonly pivot: Point
}

/** A level to draw. Its `mesh` has all but the doors, and its `triangles` and `bounds` count the doors too. */
export interface LevelModel extends Model {
  /** In the order of `walls.doors`. */
  readonly doors: readonly DoorModel[]
  readonly walls: LevelWalls
}

function pivotOf(scene: OpenScene, { node, placements }: DoorParts): Point {
  const own = placements.find((each) => each.node === node)
  const matrix = own ? matrixOf(scene, own, 0) : scene.pose[node].matrix
  return { x: matrix[12], y: matrix[13], z: matrix[14] }
}

async function levelOf(scene: OpenScene): Promise<LevelModel> {
  const roles = rolesOf(scene)
  const walls = wallsOf(scene, roles)
  const looks = looksOf(scene)
  const twoSided = new Map<Look, Look>()
  // Walls hide from both sides, so one that was drawn from only one would hide things behind thin air.
  const groupsOf = async (placements: readonly Placement[]): Promise<Map<Look, Placement[]>> =>
    new Map(
      [...(await groupByLook(placements, looks))].map(([look, group]) => {
        if (!twoSided.has(look)) twoSided.set(look, { ...look, material: { ...look.material, isDoubleSided: true } })
        return [(group.some(roles.hides) && twoSided.get(look)) || look, group]
      }),
    )
  const { mesh, bounds: fixedBounds } = modelOf(scene, await groupsOf(roles.fixed))
  const doors: DoorModel[] = []
  for (const door of roles.doors) {
    const { name, placements } = door
    const { mesh, bounds } = flatten({ ...scene, placements, groups: await groupsOf(placements) })
    doors.push({ name, mesh, bounds, pivot: pivotOf(scene, door) })
  }
  const all = [fixedBounds, ...doors.map(({ bounds }) => bounds)]
  const bounds = {
    min: [0, 1, 2].map((k) => Math.min(...all.map(({ min }) => min[k]))),
    max: [0, 1, 2].map((k) => Math.max(...all.map(({ max }) => max[k]))),
  }
  const triangles = scene.placements.reduce((sum, each) => sum + each.copies * each.triangles, 0)
  const warnings = scene.warnings.list()
  return { mesh, triangles, bounds, doors, walls: { ...walls, warnings }, warnings }
}

/** Reads a glTF or GLB level once, for drawing and for occlusion. */
export function readLevel(bytes: Uint8Array, options: ReadModelOptions = {}): Promise<LevelModel> {
  return readScene(bytes, options, levelOf, checkSize)
}
