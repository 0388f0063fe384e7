// Puts right, in the JSON, what exporters get slightly wrong and other loaders let pass.
import type { Accessor, GLTF } from '@gltf-transform/core'
import { DRACO, EXTENSIONS, typesOf } from './check'
import { quote, refuse, type Warnings } from './refusal'
import { TRIANGLES } from './scene'

function* primitivesOf({ meshes = [] }: GLTF.IGLTF): Generator<[string, GLTF.IMeshPrimitive]> {
  for (const [i, { primitives = [] }] of meshes.entries()) {
    for (const [j, primitive] of primitives.entries()) {
      if (primitive.attributes?.POSITION !== undefined) yield [`meshes[${i}].primitives[${j}]`, primitive]
    }
  }
}

/** Leaves Draco only on the primitives that need it, each with a list of triangles to decode into. */
export function settleCompression(json: GLTF.IGLTF, warnings: Warnings): void {
  const { accessors = [], extensionsRequired = [] } = json
  // Accessors with no data of their own look alike, so tools merge those of different primitives.
  const claimed = new Set<number>()
  const claim = (index: number): number => {
    if (claimed.has(index)) return accessors.push({ ...accessors[index] }) - 1
    claimed.add(index)
    return index
  }
  for (const [path, primitive] of primitivesOf(json)) {
    const { attributes, extensions, mode = TRIANGLES } = primitive
    const { bufferView, sparse, count } = accessors[attributes.POSITION]
    if (!extensions) continue
    if (bufferView !== undefined && !extensionsRequired.includes(DRACO)) delete primitive.extensions
    else if (!extensions[DRACO]) {
      const unknown = extensionsRequired.find((name) => extensions[name] && !EXTENSIONS.includes(name))
      if (unknown && bufferView === undefined && !sparse) {
        refuse(`The vertices of ${path} are in ${quote(unknown)}, which Farfield doesn't read. Export it without.`)
      }
    } else if (mode < TRIANGLES) {
      warnings.add('Points and lines that Draco compresses are left out.')
      primitive.attributes = {}
    } else {
      primitive.mode = TRIANGLES
      primitive.indices ??= accessors.push({ type: 'SCALAR', componentType: 5125, count: 3 * count }) - 1
      primitive.indices = claim(primitive.indices)
      for (const name of Object.keys(attributes).filter(typesOf)) attributes[name] = claim(attributes[name])
    }
  }
}

/** It needs the true counts, which for Draco come from decoding. */
export function mendAttributes(json: GLTF.IGLTF, decoded: readonly Accessor[], warnings: Warnings): void {
  const { accessors = [] } = json
  for (const [path, { attributes, targets = [] }] of primitivesOf(json)) {
    const vertices = accessors[attributes.POSITION].count
    for (const set of [attributes, ...targets]) {
      for (const [name, index] of Object.entries(set)) {
        if (!typesOf(name)) continue
        const { count } = accessors[index]
        // Colours in bytes or shorts can only mean shares of 1.
        if (name === 'COLOR_0') decoded[index].setNormalized(true)
        if (count >= vertices) continue
        warnings.add(`${path} has a ${name} with ${count} values for ${vertices} vertices, which is left out.`)
        delete set[name]
      }
    }
  }
}
