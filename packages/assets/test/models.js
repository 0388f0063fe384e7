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
