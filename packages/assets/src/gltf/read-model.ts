import { FarfieldError } from '@farfield/base'
import { type Accessor, type GLTF, WebIO } from '@gltf-transform/core'
import { checkGltf, EXTENSIONS, follow } from './check'
import { type Container, openContainer } from './container'
import { flatten, type Model } from './flatten'
import { type Look, Looks } from './materials'
import { quote, Refusal, refuse } from './refusal'
import { readResource, type SideFiles } from './resources'
import { type Placement, placementsOf } from './scene'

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

function warningsOf({ skins, animations, extensionsUsed = [] }: GLTF.IGLTF, placements: Placement[]): string[] {
  const undrawn = placements.filter((each) => each.isPointsOrLines).length
  const moves = skins?.length || animations?.length || placements.some(({ primitive }) => primitive.targets)
  const ignored = extensionsUsed.filter((name) => !EXTENSIONS.includes(name))
  return [
    undrawn > 0 && `Points and lines count in the bounds, but aren't drawn. Primitives of those: ${undrawn}.`,
    moves && "Skins, morph targets and animations aren't applied.",
    ignored.length > 0 && `Optional extensions are ignored: ${ignored.map(quote).join(', ')}.`,
  ].filter((warning) => typeof warning === 'string')
}

async function read(bytes: Uint8Array, sideFiles?: SideFiles): Promise<Model> {
  const container = openContainer(bytes)
  const { json } = container
  checkGltf(json)
  const placements = placementsOf(json)
  const buffers = await readBuffers(container, sideFiles)
  const looks = new Looks(json, async (owner, { uri, bufferView }) => {
    if (bufferView === undefined) return readResource(owner, uri, sideFiles)
    const { buffer, byteOffset = 0, byteLength } = follow(`${owner}.bufferView`, bufferView, json.bufferViews)
    return new Uint8Array(buffers[buffer].subarray(byteOffset, byteOffset + byteLength))
  })
  const groups = new Map<Look, Placement[]>()
  for (const placement of placements.filter(({ triangles }) => triangles > 0)) {
    const look = await looks.of(placement.primitive.material)
    const group = groups.get(look) ?? []
    group.push(placement)
    groups.set(look, group)
  }
  return {
    ...flatten(await decodeAccessors(json, buffers), placements, groups),
    warnings: warningsOf(json, placements),
  }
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
