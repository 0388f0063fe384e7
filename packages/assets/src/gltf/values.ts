import { type Accessor, MathUtils } from '@gltf-transform/core'

/** An accessor's numbers, with normalized integers decoded. `sources` chooses elements, and the default is all. */
export function floatsOf(accessor: Accessor, sources?: ArrayLike<number>): Float32Array {
  const array = accessor.getArray() ?? []
  const width = accessor.getElementSize()
  const floats = new Float32Array(sources ? width * sources.length : array.length)
  if (!sources) floats.set(array)
  else
    for (let i = 0; i < sources.length; i++)
      for (let k = 0; k < width; k++) floats[width * i + k] = array[width * sources[i] + k]
  if (!accessor.getNormalized() || accessor.getComponentSize() > 2) return floats
  const type = accessor.getComponentType()
  for (let i = 0; i < floats.length; i++) floats[i] = MathUtils.decodeNormalizedInt(floats[i], type)
  return floats
}
