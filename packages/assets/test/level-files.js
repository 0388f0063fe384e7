import { bytesOf, gltfOf } from './models.js'

export const MATERIALS = {
  stone: {},
  glass: { alphaMode: 'BLEND' },
  leaves: { alphaMode: 'MASK' },
  crystal: { extensions: { KHR_materials_transmission: { transmissionFactor: 0.9 } } },
  dull: { extensions: { KHR_materials_transmission: {} } },
  tinted: { alphaMode: 'BLEND', extras: { hides: 1 } },
}

/** Adds numbers to a file, and gives their accessor. */
export function addNumbers(json, type, numbers) {
  const { buffer, byteLength } = Float32Array.from(numbers)
  const uri = `data:;base64,${Buffer.from(buffer).toString('base64')}`
  const view = { buffer: json.buffers.push({ uri, byteLength }) - 1, byteLength }
  const count = numbers.length / (type === 'SCALAR' ? 1 : Number(type[3]))
  return json.accessors.push({ bufferView: json.bufferViews.push(view) - 1, type, componentType: 5126, count }) - 1
}

/** glTF whose nodes are unit squares in the plane z = 0. Each names its material in `of`, or has no mesh if that is null. */
export function squaresOf(nodes, change = () => {}) {
  const names = Object.keys(MATERIALS)
  const corners = Float32Array.of(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0)
  const json = gltfOf({ POSITION: [3, corners], indices: [0, 1, 2, 0, 2, 3] }, { materials: Object.values(MATERIALS) })
  const [primitive] = json.meshes[0].primitives
  json.meshes = names.map((_, material) => ({ primitives: [{ ...primitive, material }] }))
  json.nodes = nodes.map(({ of = 'stone', ...node }) => ({ ...(of && { mesh: names.indexOf(of) }), ...node }))
  const children = new Set(nodes.flatMap((node) => node.children ?? []))
  json.scenes = [{ nodes: [...nodes.keys()].filter((node) => !children.has(node)) }]
  change(json)
  return bytesOf(json)
}
