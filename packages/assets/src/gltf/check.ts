// glTF-Transform assumes a valid file: given another, it reads a neighbour's bytes or fails without saying where.
import type { GLTF } from '@gltf-transform/core'
import { MAX_ITEMS, MAX_NUMBERS } from './limits'
import { quote, refuse } from './refusal'

export const EXTENSIONS = [
  'EXT_mesh_gpu_instancing',
  'EXT_texture_avif',
  'KHR_animation_pointer',
  'KHR_materials_emissive_strength',
  'KHR_materials_pbrSpecularGlossiness',
  'KHR_node_visibility',
  'EXT_texture_webp',
  'KHR_materials_unlit',
  'KHR_mesh_quantization',
  'KHR_texture_transform',
]

const COMPONENT_BYTES: Record<number, number> = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 }
const WIDTHS: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 }
const LISTS =
  'accessors animations buffers bufferViews images materials meshes nodes samplers scenes skins textures'.split(' ')

export function checkWhole(path: string, value: unknown, min = 0, max = 0xffffffff): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) return value
  refuse(`${path} must be a whole number from ${min} to ${max}, but is ${quote(value)}.`)
}

export function checkNumbers(path: string, value: unknown, length: number): void {
  if (value === undefined || (Array.isArray(value) && value.length === length && value.every(Number.isFinite))) return
  refuse(`${path} must be ${length} numbers, but is ${quote(value)}.`)
}

export function listAt<T>(path: string, list: readonly T[] = []): readonly T[] {
  if (!Array.isArray(list)) refuse(`${path} must be a list, but is ${quote(list)}.`)
  if (list.length > MAX_ITEMS) refuse(`${path} has ${list.length} items, and the limit is ${MAX_ITEMS}.`)
  return list
}

export function checkObjects(path: string, list: readonly unknown[] | undefined): void {
  for (const [i, item] of listAt(path, list).entries()) {
    if (typeof item !== 'object' || item === null) refuse(`${path}[${i}] must be an object, but is ${quote(item)}.`)
  }
}

export function follow<T>(path: string, index: unknown, list: readonly T[] = []): T {
  return list[checkWhole(path, index)] ?? refuse(`${path} is ${index}, but the file has ${list.length} of those.`)
}

function checkAccessors({ accessors = [], bufferViews = [], buffers }: GLTF.IGLTF): void {
  for (const [i, { buffer, byteOffset = 0, byteLength, byteStride }] of bufferViews.entries()) {
    const path = `bufferViews[${i}]`
    const room = checkWhole(`buffers[${buffer}].byteLength`, follow(`${path}.buffer`, buffer, buffers).byteLength)
    const end = checkWhole(`${path}.byteOffset`, byteOffset) + checkWhole(`${path}.byteLength`, byteLength)
    if (end > room) refuse(`${path} ends at byte ${end}, but its buffer has ${room}.`)
    if (byteStride !== undefined) checkWhole(`${path}.byteStride`, byteStride, 1, 252)
  }
  const checkFit = (path: string, at: { bufferView?: number; byteOffset?: number }, count: number, size: number) => {
    const { byteLength, byteStride = size } = follow(`${path}.bufferView`, at?.bufferView, bufferViews)
    const end = checkWhole(`${path}.byteOffset`, at.byteOffset ?? 0) + (count - 1) * byteStride + size
    if (end > byteLength) refuse(`${path} needs ${end} bytes for a count of ${count}, but its view has ${byteLength}.`)
  }
  const bytesOf = (path: string, type: number): number =>
    COMPONENT_BYTES[type] ?? refuse(`${path}.componentType is ${quote(type)}, which glTF doesn't have.`)
  let numbers = 0
  for (const [i, accessor] of accessors.entries()) {
    const path = `accessors[${i}]`
    const { type, sparse } = accessor
    const width = Object.hasOwn(WIDTHS, type) ? WIDTHS[type] : refuse(`${path}.type can't be ${quote(type)}.`)
    const size = width * bytesOf(path, accessor.componentType)
    const count = checkWhole(`${path}.count`, accessor.count)
    if (accessor.bufferView !== undefined) checkFit(path, accessor, count, size)
    numbers += count * width
    if (numbers > MAX_NUMBERS) refuse(`${path}.count is ${count}, which passes the limit of ${MAX_NUMBERS} numbers.`)
    if (!sparse) continue
    checkWhole(`${path}.sparse.count`, sparse.count, 0, count)
    const indexBytes = bytesOf(`${path}.sparse.indices`, sparse.indices?.componentType)
    checkFit(`${path}.sparse.indices`, sparse.indices, sparse.count, indexBytes)
    checkFit(`${path}.sparse.values`, sparse.values, sparse.count, size)
  }
}

/** What an attribute of vertices or of instances may be, if it is one that is read. */
export function typesOf(name: string): string[] | undefined {
  if (/^(POSITION|NORMAL|TRANSLATION|SCALE)$/.test(name)) return ['VEC3']
  if (/^(JOINTS_[0-3]|WEIGHTS_[0-3]|ROTATION)$/.test(name)) return ['VEC4']
  if (/^_?COLOR_0$/.test(name)) return ['VEC3', 'VEC4']
  return /^TEXCOORD_/.test(name) ? ['VEC2'] : undefined
}

export function checkAttribute(path: string, name: string, index: unknown, json: GLTF.IGLTF): GLTF.IAccessor {
  const accessor = follow(`${path}.${name}`, index, json.accessors)
  const allowed = typesOf(name) ?? [accessor.type]
  if (!allowed.includes(accessor.type))
    refuse(`${path}.${name} must be ${allowed.join(' or ')}, but is ${accessor.type}.`)
  return accessor
}

function checkPrimitive(path: string, primitive: GLTF.IMeshPrimitive, json: GLTF.IGLTF): void {
  const { attributes = {}, indices, material, mode = 4, targets = [] } = primitive
  checkWhole(`${path}.mode`, mode, 0, 6)
  if (material !== undefined) follow(`${path}.material`, material, json.materials)
  if (indices !== undefined) {
    const { type, componentType } = follow(`${path}.indices`, indices, json.accessors)
    if (type !== 'SCALAR' || ![5121, 5123, 5125].includes(componentType))
      refuse(`${path}.indices must be unsigned scalars.`)
  }
  const vertices = json.accessors?.[attributes.POSITION]?.count ?? 0
  checkObjects(`${path}.targets`, targets)
  for (const [i, set] of [attributes, ...targets].entries()) {
    const place = i === 0 ? `${path}.attributes` : `${path}.targets[${i - 1}]`
    for (const [name, index] of Object.entries(set)) {
      if (!typesOf(name)) continue
      const { count } = checkAttribute(place, name, index, json)
      if (count < vertices) refuse(`${place}.${name} has ${count} values for ${vertices} vertices.`)
    }
  }
}

function checkNodes({ nodes = [], meshes, scenes = [], scene }: GLTF.IGLTF): void {
  for (const [i, node] of nodes.entries()) {
    checkNumbers(`nodes[${i}].matrix`, node.matrix, 16)
    checkNumbers(`nodes[${i}].translation`, node.translation, 3)
    checkNumbers(`nodes[${i}].rotation`, node.rotation, 4)
    checkNumbers(`nodes[${i}].scale`, node.scale, 3)
    if (node.mesh !== undefined) follow(`nodes[${i}].mesh`, node.mesh, meshes)
    for (const child of listAt(`nodes[${i}].children`, node.children)) follow(`A child of nodes[${i}]`, child, nodes)
  }
  if (scene !== undefined && scenes.length > 0) follow('scene', scene, scenes)
  for (const [i, { nodes: roots }] of scenes.entries()) {
    for (const root of listAt(`scenes[${i}].nodes`, roots)) follow(`A node of scenes[${i}]`, root, nodes)
  }
}

export function checkGltf(json: GLTF.IGLTF): void {
  const version = json.asset?.version
  if (version === undefined) refuse("This isn't glTF: it has no asset.version.")
  if (!/^2\.\d+$/.test(version)) refuse(`This is glTF version ${quote(version)}. Export it as glTF 2.0.`)
  listAt('extensionsUsed', json.extensionsUsed)
  const lacking = listAt('extensionsRequired', json.extensionsRequired).filter((name) => /_compression$/.test(name))
  if (lacking.length > 0) {
    refuse(`This requires ${lacking.map(quote).join(' and ')}, which Farfield doesn't support. Export it without.`)
  }
  const lists = new Map<string, unknown[] | undefined>(Object.entries(json))
  for (const name of LISTS) checkObjects(name, lists.get(name))
  checkAccessors(json)
  for (const [i, { primitives }] of (json.meshes ?? []).entries()) {
    checkObjects(`meshes[${i}].primitives`, primitives)
    for (const [j, primitive] of (primitives ?? []).entries())
      checkPrimitive(`meshes[${i}].primitives[${j}]`, primitive, json)
  }
  checkNodes(json)
}
