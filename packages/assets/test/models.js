import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { readData } from '../../../test/support/data.js'

const COMPONENTS = { Int8Array: 5120, Uint8Array: 5121, Int16Array: 5122, Uint16Array: 5123, Float32Array: 5126 }

/** A 1 by 1 PNG. */
export const PNG = Uint8Array.from(
  Buffer.from(
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
    'base64',
  ),
)

export const bytesOf = (json) => new TextEncoder().encode(JSON.stringify(json))

/** Writes glTF with one node and one primitive. Each attribute is `[width, array, more of the accessor]`. */
export function gltfOf({ indices, mode, ...attributes }, more = {}) {
  const json = { asset: { version: '2.0' }, buffers: [], bufferViews: [], accessors: [] }
  const add = ([width, array, rest]) => {
    const { byteLength } = array
    const uri = `data:application/octet-stream;base64,${Buffer.from(array.buffer).toString('base64')}`
    const buffer = json.buffers.push({ uri, byteLength }) - 1
    const bufferView = json.bufferViews.push({ buffer, byteLength }) - 1
    const type = width === 1 ? 'SCALAR' : `VEC${width}`
    const componentType = COMPONENTS[array.constructor.name]
    return json.accessors.push({ bufferView, type, componentType, count: array.length / width, ...rest }) - 1
  }
  const primitive = {
    attributes: Object.fromEntries(Object.entries(attributes).map(([name, data]) => [name, add(data)])),
    indices: indices && add([1, Uint16Array.from(indices)]),
    material: more.materials && 0,
    mode,
  }
  return { ...json, meshes: [{ primitives: [primitive] }], nodes: [{ mesh: 0 }], scenes: [{ nodes: [0] }], ...more }
}

/** The outside models, with what is expected of each. */
export const samplesOf = (context) =>
  Object.entries(JSON.parse(readData(context, 'gltf/expected.json')).files).map(([name, expected]) => ({
    name,
    path: join(process.env.FARFIELD_DATA, 'gltf', name),
    expected,
  }))

/** One of the outside models that are as people ship them. */
export function modelBytes(context, name) {
  context.skip(!process.env.FARFIELD_DATA, 'these tests need outside data. Set FARFIELD_DATA to its folder.')
  return readFileSync(join(process.env.FARFIELD_DATA, 'models', name))
}

export function glbOf(json, binary) {
  const text = Buffer.from(JSON.stringify(json))
  const padded = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')])
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer)
  const chunks = Buffer.concat([words(padded.length, 0x4e4f534a), padded, words(binary.length, 0x004e4942), binary])
  return Buffer.concat([words(0x46546c67, 2, 12 + chunks.length), chunks])
}

/** Copies of a GLB's JSON and its buffer. */
export function partsOf(glb) {
  const end = 20 + glb.readUInt32LE(12)
  return { json: JSON.parse(glb.subarray(20, end)), binary: Buffer.from(glb.subarray(end + 8)) }
}

/** 32 by 16 pixels with mipmaps, whose quarters are red, green, blue and a faint white. `kind` is etc1s or uastc. */
export const ktx2Of = (kind) => readFileSync(new URL(`quarters-${kind}.ktx2`, import.meta.url))

/** A triangle whose base colour is an image, which an extension names. */
export function paintedWith(image, extension = 'KHR_texture_basisu') {
  return gltfOf(
    { POSITION: [3, Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0)], TEXCOORD_0: [2, Float32Array.of(0, 0, 1, 0, 0, 1)] },
    {
      extensionsUsed: [extension],
      extensionsRequired: [extension],
      materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
      textures: [{ extensions: { [extension]: { source: 0 } } }],
      images: [{ uri: `data:;base64,${Buffer.from(image).toString('base64')}` }],
    },
  )
}
