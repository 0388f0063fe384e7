import * as embedded from 'decoder:draco'
import { type Accessor, Document, type GLTF, WebIO } from '@gltf-transform/core'
import { KHRDracoMeshCompression } from '@gltf-transform/extensions'
import { checkWhole, follow, typesOf } from './check'
import { type Decoder, startDecoder } from './emscripten'
import { MAX_UNPACKED_BYTES } from './limits'
import { refuse } from './refusal'
import type { Placement } from './scene'
import type { Views } from './views'

interface Api {
  Decoder: { prototype: Record<string, (...parameters: unknown[]) => unknown> }
}

const NAME = KHRDracoMeshCompression.EXTENSION_NAME

/** glTF-Transform doesn't check these, and would give whatever the decoder's memory held as an attribute. */
function checkAttributes({ Decoder: { prototype } }: Api): void {
  for (const method of ['GetAttributeByUniqueId', 'GetAttributeDataArrayForAllPoints']) {
    const original = prototype[method]
    prototype[method] = function (...parameters) {
      const result = original.apply(this, parameters)
      if (!result || (result as { ptr?: number }).ptr === 0) throw new Error('An attribute is missing.')
      return result
    }
  }
}

/** Gives the decoded accessors by their places in the file. */
async function decode(decoder: Decoder<Api>, json: GLTF.IGLTF, views: Views, { path, primitive }: Placement) {
  const place = `${path}.extensions.${NAME}`
  const { bufferView, attributes: ids = {} }: { bufferView?: number; attributes?: Record<string, number> } =
    primitive.extensions?.[NAME] ?? {}
  const bytes = await views.bytesOf(`${place}.bufferView`, bufferView)
  const names = Object.keys(ids).filter((name) => typesOf(name) && primitive.attributes[name] !== undefined)
  if (!names.includes('POSITION')) refuse(`${place}.attributes has no POSITION.`)
  for (const name of names) checkWhole(`${place}.attributes.${name}`, ids[name])
  const places = [...names.map((name) => primitive.attributes[name]), primitive.indices ?? -1]
  const stated = places.map((index) => follow(place, index, json.accessors))
  const numbers = stated.reduce((sum, { count, type }) => sum + count * (Number(type.at(-1)) || 1), 0)
  decoder.mostBytes = Math.min(
    MAX_UNPACKED_BYTES,
    32e6 + 4 * bytes.length + Math.min(64 * numbers, 100e6 + 5000 * bytes.length),
  )
  const attributes = Object.fromEntries(names.map((name, i) => [name, i]))
  const extensions = {
    [NAME]: { bufferView: 0, attributes: Object.fromEntries(names.map((name) => [name, ids[name]])) },
  }
  const alone: GLTF.IGLTF = {
    asset: { version: '2.0' },
    extensionsUsed: [NAME],
    buffers: [{ uri: 'draco', byteLength: bytes.length }],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    accessors: stated.map(({ type, componentType, normalized }) => ({ type, componentType, normalized, count: 0 })),
    meshes: [{ primitives: [{ attributes, indices: names.length, extensions }] }],
  }
  const document = await new WebIO()
    .registerExtensions([KHRDracoMeshCompression])
    .registerDependencies({ 'draco3d.decoder': decoder.api })
    .readJSON({ json: alone, resources: { draco: bytes as Uint8Array<ArrayBuffer> } })
    .catch(() =>
      refuse(
        decoder.isStarved
          ? `The Draco data of ${path} is damaged or too large: its ${bytes.length} bytes ask for more memory than they can have.`
          : `The Draco data of ${path} is damaged.`,
      ),
    )
  const accessors = document.getRoot().listAccessors()
  const vertices = accessors[attributes.POSITION].getCount()
  for (const [i, accessor] of accessors.entries()) {
    const count = accessor.getCount()
    // Draco splits and merges vertices, and some exporters state the counts from before that.
    if (count > 6 * stated[i].count)
      refuse(`The Draco data of ${path} has ${count} values, but accessors[${places[i]}].count is ${stated[i].count}.`)
    if (i < names.length && count !== vertices)
      refuse(`The Draco data of ${path} has a ${names[i]} that isn't ${stated[i].type}.`)
  }
  return accessors.map((accessor, i) => [places[i], accessor] as const)
}

export async function decodeDraco(
  json: GLTF.IGLTF,
  views: Views,
  placements: readonly Placement[],
): Promise<Map<number, Accessor>> {
  const decoder = await startDecoder<Api>('Draco', embedded)
  checkAttributes(decoder.api)
  const decoded = new Map<number, Accessor>()
  try {
    for (const placement of placements) {
      if (decoded.has(placement.primitive.attributes.POSITION)) continue
      for (const [index, accessor] of await decode(decoder, json, views, placement)) decoded.set(index, accessor)
    }
    return decoded
  } finally {
    // The extension keeps the last decoder that it was given, and with it all of that decoder's memory.
    new Document().createExtension(KHRDracoMeshCompression).install('draco3d.decoder', {})
  }
}
