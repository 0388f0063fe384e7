import { FarfieldError, type Mesh } from '@farfield/base'
import type { GLTF } from '@gltf-transform/core'
import { readAccessors, warnOfStrays } from './accessors'
import { Bones } from './bones'
import { checkGltf, EXTENSIONS } from './check'
import { openContainer } from './container'
import { flatten } from './flatten'
import { type Look, Looks } from './materials'
import { skinOf } from './read-rig'
import { quote, Refusal, Warnings } from './refusal'
import { mendAttributes, settleCompression } from './repair'
import type { SideFiles } from './resources'
import { restPoseOf } from './rest-pose'
import { type Placement, placementsOf } from './scene'
import { Textures } from './textures'
import { motionsOf } from './tracks'
import { treeOf } from './tree'
import { Views } from './views'

/** The default scene of a glTF file. */
export interface Model {
  /** Every triangle, in the scene's space and its rest pose, with a part for each material. */
  readonly mesh: Mesh
  readonly triangles: number
  /** Of the vertices in use, those of points and lines included. */
  readonly bounds: { readonly min: readonly number[]; readonly max: readonly number[] }
  /** What the file has and the mesh leaves out, as sentences. */
  readonly warnings: readonly string[]
}

export interface ReadModelOptions {
  /** The name that errors start with. */
  file?: string
  /** Supplies the buffers and images that are in other files. */
  sideFiles?: SideFiles
}

function warnOfUndrawn(
  { extensionsUsed = [], extensionsRequired = [] }: GLTF.IGLTF,
  placements: Placement[],
  warnings: Warnings,
): void {
  const undrawn = placements.filter((each) => each.isPointsOrLines).length
  if (undrawn > 0)
    warnings.add(`Points and lines count in the bounds, but aren't drawn. Primitives of those: ${undrawn}.`)
  const ignored = [...new Set([...extensionsUsed, ...extensionsRequired])].filter((name) => !EXTENSIONS.includes(name))
  if (ignored.length > 0) warnings.add(`These extensions are ignored: ${ignored.map(quote).join(', ')}.`)
}

async function groupByLook(placements: readonly Placement[], looks: Looks): Promise<Map<Look, Placement[]>> {
  const groups = new Map<Look, Placement[]>()
  for (const placement of placements.filter(({ triangles }) => triangles > 0)) {
    const look = await looks.of(placement.primitive.material)
    const group = groups.get(look) ?? []
    group.push(placement)
    groups.set(look, group)
  }
  return groups
}

async function read(bytes: Uint8Array, sideFiles?: SideFiles): Promise<Model> {
  const container = openContainer(bytes)
  const { json } = container
  const warnings = new Warnings()
  checkGltf(json)
  settleCompression(json, warnings)
  const tree = treeOf(json, warnings)
  const views = new Views(container, sideFiles)
  const accessors = await readAccessors(json, views, placementsOf(json, tree))
  mendAttributes(json, accessors, warnings)
  // The counts that were stated passed the limits before anything was read. Now the true ones must.
  const placements = placementsOf(json, tree)
  warnOfUndrawn(json, placements, warnings)
  warnOfStrays(json, views, accessors, placements, warnings)
  const textures = new Textures(json, views, warnings)
  const groups = await groupByLook(placements, new Looks(json, textures, warnings))
  const motions = motionsOf(json, accessors, warnings)
  const pose = restPoseOf(json, tree, motions)
  const bones = new Bones(json, accessors, pose, warnings)
  const flattened = flatten({ accessors, pose, bones, placements, groups })
  const skin = skinOf({ json, tree, pose, bones, motions }, flattened, warnings)
  const { mesh, bounds } = flattened
  const triangles = (mesh.indices?.length ?? 0) / 3
  return { mesh: skin ? { ...mesh, skin } : mesh, triangles, bounds, warnings: warnings.list() }
}

/** Reads glTF 2.0 or GLB, and flattens its default scene into one mesh. It never uses the network. */
export async function readModel(bytes: Uint8Array, options: ReadModelOptions = {}): Promise<Model> {
  const { file = 'model', sideFiles } = options
  try {
    return await read(bytes, sideFiles)
  } catch (error) {
    if (error instanceof RangeError && /allocat/i.test(error.message))
      throw new FarfieldError(`${file}: This is too large for the memory that there is.`)
    throw error instanceof Refusal ? new FarfieldError(`${file}${error.place}: ${error.message}`) : error
  }
}
