import type { Mesh } from '@farfield/base'
import { EXTENSIONS } from './check'
import { flatten } from './flatten'
import { type Look, Looks } from './materials'
import { type OpenScene, type ReadModelOptions, readScene } from './open-scene'
import { skinOf } from './read-rig'
import { quote, refuse } from './refusal'
import type { Placement } from './scene'
import { Textures } from './textures'

/** The default scene of a glTF file. */
export interface Model {
  /** Every triangle, in the scene's space and its rest pose, with a part for each material. */
  readonly mesh: Mesh
  /** How many triangles the mesh has. */
  readonly triangles: number
  /** The box around the vertices in use, those of points and lines included. */
  readonly bounds: { readonly min: readonly number[]; readonly max: readonly number[] }
  /** What the file has and the mesh leaves out, as sentences. */
  readonly warnings: readonly string[]
}

/** Starts on a scene that is to be drawn, with warnings of what won't be. */
export function looksOf({ json, views, placements, warnings }: OpenScene): Looks {
  const { extensionsUsed = [], extensionsRequired = [] } = json
  const undrawn = placements.filter((each) => each.isPointsOrLines).length
  if (undrawn > 0)
    warnings.add(`Points and lines count in the bounds, but aren't drawn. Primitives of those: ${undrawn}.`)
  const ignored = [...new Set([...extensionsUsed, ...extensionsRequired])].filter((name) => !EXTENSIONS.includes(name))
  if (ignored.length > 0) warnings.add(`These extensions are ignored: ${ignored.map(quote).join(', ')}.`)
  return new Looks(json, new Textures(json, views, warnings), warnings)
}

export async function groupByLook(placements: readonly Placement[], looks: Looks): Promise<Map<Look, Placement[]>> {
  const groups = new Map<Look, Placement[]>()
  for (const placement of placements.filter(({ triangles }) => triangles > 0)) {
    const look = await looks.of(placement.primitive.material)
    const group = groups.get(look) ?? []
    group.push(placement)
    groups.set(look, group)
  }
  return groups
}

/** One mesh of the groups, with a rig if any of them moves. */
export function modelOf(scene: OpenScene, groups: ReadonlyMap<Look, readonly Placement[]>): Omit<Model, 'warnings'> {
  const flattened = flatten({ ...scene, groups })
  const skin = skinOf(scene, flattened, scene.warnings)
  const { mesh, bounds } = flattened
  return { mesh: skin ? { ...mesh, skin } : mesh, triangles: (mesh.indices?.length ?? 0) / 3, bounds }
}

/** Reads glTF 2.0 or GLB, and flattens its default scene into one mesh. It never uses the network. */
export function readModel(bytes: Uint8Array, options: ReadModelOptions = {}): Promise<Model> {
  return readScene(bytes, options, async (scene) => {
    const model = modelOf(scene, await groupByLook(scene.placements, looksOf(scene)))
    if (model.bounds.min[0] > model.bounds.max[0]) refuse('The default scene has no mesh.')
    return { ...model, warnings: scene.warnings.list() }
  })
}
