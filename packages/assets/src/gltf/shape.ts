import type { Accessor } from '@gltf-transform/core'
import { refuse } from './refusal'
import { type Placement, STRIP, TRIANGLES } from './scene'
import { floatsOf } from './values'

/** A primitive as a list of triangles in its own space, with only the vertices that it uses. */
export interface Shape {
  /** For each vertex, its place in the file's accessors. */
  readonly sources: Uint32Array
  readonly corners: Uint32Array
  /** An attribute of each vertex, with the morph targets applied. */
  read(name: string): Float32Array | undefined
}

/** Where in a primitive's indices a corner of a triangle is. */
function placeOf(mode: number, triangle: number, corner: number): number {
  if (mode === TRIANGLES) return 3 * triangle + corner
  if (mode === STRIP) return triangle + (triangle % 2 === 1 && corner > 0 ? 3 - corner : corner)
  return corner === 2 ? 0 : triangle + corner + 1
}

export function shapeOf(placement: Placement, accessors: readonly Accessor[]): Shape {
  const { path, primitive, weights, triangles, isPointsOrLines } = placement
  const { attributes, targets = [], mode = TRIANGLES } = primitive
  const indices = accessors[primitive.indices ?? -1]?.getArray()
  const stored = accessors[attributes.POSITION].getCount()
  const corners = new Uint32Array(isPointsOrLines ? (indices?.length ?? stored) : 3 * triangles)
  const isShared = attributes.NORMAL !== undefined && !isPointsOrLines
  const found = new Uint32Array(isShared ? placement.vertices : corners.length)
  // A small primitive may use a few vertices of a large accessor, so a table of them all would cost too much.
  const table = isShared && stored <= 16 * corners.length ? new Int32Array(stored).fill(-1) : undefined
  const map = new Map<number, number>()
  let vertices = 0
  for (let i = 0; i < corners.length; i++) {
    const place = isPointsOrLines ? i : placeOf(mode, Math.floor(i / 3), i % 3)
    const source = indices ? indices[place] : place
    if (!(source < stored)) refuse(`${path} uses vertex ${source}, but has only ${stored}.`)
    const known = table ? table[source] : (map.get(source) ?? -1)
    corners[i] = known < 0 ? vertices : known
    if (known >= 0) continue
    if (table) table[source] = vertices
    else if (isShared) map.set(source, vertices)
    found[vertices++] = source
  }
  const sources = found.subarray(0, vertices)

  function read(name: string): Float32Array | undefined {
    if (attributes[name] === undefined) return undefined
    const values = floatsOf(accessors[attributes[name]], sources)
    const width = values.length / vertices
    for (const [i, target] of targets.entries()) {
      if (!weights[i] || target[name] === undefined) continue
      const offsets = floatsOf(accessors[target[name]], sources)
      const given = offsets.length / vertices
      for (let vertex = 0; vertex < vertices; vertex++) {
        for (let k = Math.min(width, given); k-- > 0; )
          values[width * vertex + k] += weights[i] * offsets[given * vertex + k]
      }
    }
    return values
  }

  return { sources, corners, read }
}
