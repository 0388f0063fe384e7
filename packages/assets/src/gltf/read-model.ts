import { FarfieldError, type Mesh } from '@farfield/base'
import { type Accessor, type GLTF, WebIO } from '@gltf-transform/core'
import { Bones } from './bones'
import { checkGltf, EXTENSIONS, follow } from './check'
import { type Container, openContainer } from './container'
import { flatten } from './flatten'
import { type Look, Looks } from './materials'
import { skinOf } from './read-rig'
import { quote, Refusal, refuse, Warnings } from './refusal'
import { readResource, type SideFiles } from './resources'
import { restPoseOf } from './rest-pose'
import { type Placement, placementsOf } from './scene'
import { Textures } from './textures'
import { motionsOf } from './tracks'
import { treeOf } from './tree'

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

async function readBuffers({ json, binary }: Container, sideFiles?: SideFiles): Promise<Uint8Array[]> {
  const buffers: Uint8Array[] = []
  const byUri = new Map([[undefined as string | undefined, binary]])
  for (const [i, { uri, byteLength }] of (json.buffers ?? []).entries()) {
    const owner = `buffers[${i}]`
    if (uri === undefined && !binary) refuse(`${owner} is missing: it has no uri, and there is no binary chunk.`)
    const bytes = byUri.get(uri) ?? (await readResource(owner, uri, sideFiles))
    const name = uri && !uri.startsWith('data:') ? `${owner}, ${quote(uri)},` : owner
    if (bytes.length < byteLength) refuse(`${name} is cut off: it has ${bytes.length} of its ${byteLength} bytes.`)
    byUri.set(uri, bytes)
    buffers.push(bytes)
  }
  return buffers
}

/** Only the geometry goes to glTF-Transform, so that a fault in what isn't drawn does no harm. */
async function decodeAccessors(
  { accessors = [], bufferViews }: GLTF.IGLTF,
  buffers: Uint8Array[],
): Promise<Accessor[]> {
  const json: GLTF.IGLTF = {
    asset: { version: '2.0' },
    buffers: buffers.map((bytes, i) => ({ uri: `${i}.bin`, byteLength: bytes.length })),
    bufferViews,
    // Left without offsets of their own, sparse lists would be given their accessor's.
    accessors: accessors.map(({ sparse, ...accessor }) => ({
      ...accessor,
      sparse: sparse && {
        ...sparse,
        indices: { byteOffset: 0, ...sparse.indices },
        values: { byteOffset: 0, ...sparse.values },
      },
    })),
  }
  const resources = Object.fromEntries(buffers.map((bytes, i) => [`${i}.bin`, bytes as Uint8Array<ArrayBuffer>]))
  return (await new WebIO().readJSON({ json, resources })).getRoot().listAccessors()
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
  const tree = treeOf(json, warnings)
  const placements = placementsOf(json, tree)
  warnOfUndrawn(json, placements, warnings)
  const buffers = await readBuffers(container, sideFiles)
  const accessors = await decodeAccessors(json, buffers)
  const textures = new Textures(
    json,
    async (owner, { uri, bufferView }) => {
      if (bufferView === undefined) return readResource(owner, uri, sideFiles)
      const { buffer, byteOffset = 0, byteLength } = follow(`${owner}.bufferView`, bufferView, json.bufferViews)
      return new Uint8Array(buffers[buffer].subarray(byteOffset, byteOffset + byteLength))
    },
    warnings,
  )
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
    throw error instanceof Refusal ? new FarfieldError(`${file}${error.place}: ${error.message}`) : error
  }
}
