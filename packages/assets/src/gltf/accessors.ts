/*! The build includes parts of glTF-Transform, property-graph and ktx-parse, copyright Don McCurdy, under the MIT License. */
// They are compiled in because glTF-Transform imports node:fs for a class that isn't used here, which stops esbuild in a page.
import { type Accessor, type GLTF, WebIO } from '@gltf-transform/core'
import { checkFits, DRACO, typesOf } from './check'
import type { Warnings } from './refusal'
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

/** Neither Draco nor meshopt has a checksum, so damage may show only as vertices far from where the JSON says they are. */
export function warnOfStrays(
  json: GLTF.IGLTF,
  views: Views,
  decoded: readonly Accessor[],
  placements: readonly Placement[],
  warnings: Warnings,
): void {
  const seen = new Set<number>()
  for (const { path, primitive } of placements) {
    const index = primitive.attributes.POSITION
    const { min, max, normalized, bufferView } = json.accessors?.[index] ?? {}
    if (seen.has(index) || !(primitive.extensions?.[DRACO] || views.isPacked(bufferView))) continue
    seen.add(index)
    if (!Array.isArray(min) || !Array.isArray(max) || ![...min, ...max].every(Number.isFinite)) continue
    // The bounds of normalized integers should be integers, but some exporters give what those stand for.
    const isDecoded =
      normalized && decoded[index].getComponentSize() <= 2 && [...min, ...max].every((bound) => Math.abs(bound) <= 1)
    const low = isDecoded ? decoded[index].getMinNormalized([]) : decoded[index].getMin([])
    const high = isDecoded ? decoded[index].getMaxNormalized([]) : decoded[index].getMax([])
    const slack = Math.max(...[0, 1, 2].map((k) => max[k] - min[k])) / 20
    if ([0, 1, 2].some((k) => low[k] < min[k] - slack || high[k] > max[k] + slack)) {
      warnings.add(`The compressed data of ${path} may be damaged: it has vertices outside its stated bounds.`)
    }
  }
}
