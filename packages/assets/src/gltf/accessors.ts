import { type Accessor, type GLTF, WebIO } from '@gltf-transform/core'
import { checkFits, DRACO, typesOf } from './check'
import type { Placement } from './scene'
import type { Views } from './views'

/** The accessors that the scene, the skins and the clips read. Faults in the others do no harm. */
function usedBy({ skins = [], animations = [] }: GLTF.IGLTF, placements: readonly Placement[]): Set<unknown> {
  const used = new Set<unknown>(skins.map((skin) => skin.inverseBindMatrices))
  for (const { samplers } of animations) {
    for (const sampler of Array.isArray(samplers) ? samplers : []) used.add(sampler?.input).add(sampler?.output)
  }
  for (const { primitive, weights, instances = {} } of placements) {
    const morphs = primitive.targets?.filter((_, i) => weights[i]) ?? []
    for (const [name, index] of [primitive.attributes, instances, ...morphs].flatMap(Object.entries))
      if (typesOf(name)) used.add(index)
    used.add(primitive.indices)
  }
  return used
}

/**
 * Decodes the accessors that are used, and leaves the rest empty. It corrects the counts in `json` that Draco contradicts.
 * glTF-Transform gets nothing but accessors, since it would decompose nodes' matrices and fail on faults in what isn't drawn.
 */
export async function readAccessors(
  json: GLTF.IGLTF,
  views: Views,
  placements: readonly Placement[],
): Promise<Accessor[]> {
  const { accessors = [], bufferViews = [] } = json
  const packed = placements.filter(({ primitive }) => primitive.extensions?.[DRACO])
  const unpacked =
    packed.length > 0 ? await (await import('./draco')).decodeDraco(json, views, packed) : new Map<number, Accessor>()
  const used = usedBy(json, placements)
  const needs = new Map<number, number>()
  const kept = accessors.map((accessor, i): GLTF.IAccessor => {
    const { type, componentType, normalized, count, bufferView, byteOffset, sparse } = accessor
    if (!used.has(i) || unpacked.has(i)) return { type, componentType, count: 0 }
    for (const [view, end] of checkFits(`accessors[${i}]`, accessor, json))
      needs.set(view, Math.max(end, needs.get(view) ?? 0))
    // Left without offsets of their own, sparse lists would be given their accessor's.
    const lists = sparse && {
      count: sparse.count,
      indices: {
        bufferView: sparse.indices.bufferView,
        byteOffset: sparse.indices.byteOffset ?? 0,
        componentType: sparse.indices.componentType,
      },
      values: { bufferView: sparse.values.bufferView, byteOffset: sparse.values.byteOffset ?? 0 },
    }
    return { type, componentType, normalized, count, bufferView, byteOffset, sparse: lists }
  })
  const resources: Record<string, Uint8Array> = {}
  for (const i of bufferViews.keys())
    resources[i] = needs.has(i) ? await views.bytesOf('', i, needs.get(i)) : new Uint8Array()
  const document = await new WebIO().readJSON({
    json: {
      asset: { version: '2.0' },
      buffers: bufferViews.map((_, i) => ({ uri: `${i}`, byteLength: resources[i].length })),
      bufferViews: bufferViews.map(({ byteStride }, i) => ({
        buffer: i,
        byteStride: byteStride || undefined,
        byteLength: resources[i].length,
      })),
      accessors: kept,
    },
    resources: resources as Record<string, Uint8Array<ArrayBuffer>>,
  })
  for (const [i, accessor] of unpacked) accessors[i].count = accessor.getCount()
  return document
    .getRoot()
    .listAccessors()
    .map((accessor, i) => unpacked.get(i) ?? accessor)
}
