// glTF-Transform assumes a valid file: given another, it reads a neighbour's bytes or fails without saying where.
import type { GLTF } from '@gltf-transform/core'
import { MAX_ITEMS, MAX_NUMBERS } from './limits'
import { quote, refuse } from './refusal'

export const DRACO = 'KHR_draco_mesh_compression'
export const MESHOPT = ['KHR_meshopt_compression', 'EXT_meshopt_compression']

/** Those that are read. Any other gets a warning. */
export const EXTENSIONS = [
  DRACO,
  ...MESHOPT,
  'KHR_texture_basisu',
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

const bytesOf = (path: string, type: number): number =>
  (typeof type === 'number' && COMPONENT_BYTES[type]) ||
  refuse(`${path}.componentType is ${quote(type)}, which glTF doesn't have.`)

function checkAccessors({ accessors = [] }: GLTF.IGLTF): void {
  let numbers = 0
  for (const [i, { type, count, componentType }] of accessors.entries()) {
    const path = `accessors[${i}]`
    if (typeof type !== 'string' || !Object.hasOwn(WIDTHS, type)) refuse(`${path}.type can't be ${quote(type)}.`)
    bytesOf(path, componentType)
    numbers += checkWhole(`${path}.count`, count) * WIDTHS[type]
    if (numbers > MAX_NUMBERS) refuse(`${path}.count is ${count}, which passes the limit of ${MAX_NUMBERS} numbers.`)
  }
}

/** Gives each view that an accessor reads, with how many of its bytes that needs. */
export function checkFits(path: string, accessor: GLTF.IAccessor, { bufferViews }: GLTF.IGLTF): [number, number][] {
  const fit = (
    place: string,
    at: { bufferView?: number; byteOffset?: number },
    count: number,
    size: number,
  ): [number, number] => {
    const { byteLength, byteStride = 0 } = follow(`${place}.bufferView`, at?.bufferView, bufferViews)
    const view = `bufferViews[${at.bufferView}]`
    // Some exporters write a stride of 0 for none.
    const stride = checkWhole(`${view}.byteStride`, byteStride) || size
    const end = checkWhole(`${place}.byteOffset`, at.byteOffset ?? 0) + (count && (count - 1) * stride + size)
    if (end > checkWhole(`${view}.byteLength`, byteLength))
      refuse(`${place} needs ${end} bytes for a count of ${count}, but its view has ${byteLength}.`)
    return [at.bufferView ?? 0, end]
  }
  const { type, componentType, count, bufferView, sparse } = accessor
  const size = WIDTHS[type] * COMPONENT_BYTES[componentType]
  const fits = bufferView === undefined ? [] : [fit(path, accessor, count, size)]
  if (sparse === undefined) return fits
  checkWhole(`${path}.sparse.count`, sparse.count, 0, count)
  const indexBytes = bytesOf(`${path}.sparse.indices`, sparse.indices?.componentType)
  return [
    ...fits,
    fit(`${path}.sparse.indices`, sparse.indices, sparse.count, indexBytes),
    fit(`${path}.sparse.values`, sparse.values, sparse.count, size),
  ]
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
  // Some exporters write −1 for none.
  if (material !== undefined && material !== -1) follow(`${path}.material`, material, json.materials)
  if (indices !== undefined) {
    const { type, componentType } = follow(`${path}.indices`, indices, json.accessors)
    if (type !== 'SCALAR' || ![5121, 5123, 5125].includes(componentType))
      refuse(`${path}.indices must be unsigned scalars.`)
  }
  checkObjects(`${path}.targets`, targets)
  for (const [i, set] of [attributes, ...targets].entries()) {
    const place = i === 0 ? `${path}.attributes` : `${path}.targets[${i - 1}]`
    for (const [name, index] of Object.entries(set)) if (typesOf(name)) checkAttribute(place, name, index, json)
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
  if (!/^2(\.\d+)*$/.test(quote(version).replaceAll('"', '')))
    refuse(`This is glTF version ${quote(version)}. Export it as glTF 2.0.`)
  listAt('extensionsUsed', json.extensionsUsed)
  listAt('extensionsRequired', json.extensionsRequired)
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
