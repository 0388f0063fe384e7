import { finishHash, type Mesh, type MeshPart, mixHash } from '@farfield/base'
import { cornersOf, gather, type Vertices, vertexCountOf } from '../vertices'

/** A mesh in which no two vertices are alike, and none is in two parts. */
export interface Welded {
  readonly vertices: Vertices
  readonly corners: Uint32Array
  /** By vertex. */
  readonly partOf: Uint32Array
}

export function weld(mesh: Mesh): Welded {
  const all = cornersOf(mesh)
  const count = vertexCountOf(mesh)
  const parts: readonly Pick<MeshPart, 'first' | 'count'>[] = mesh.parts ?? [{ first: 0, count: all.length }]
  const columns = [
    mesh.positions,
    mesh.normals,
    mesh.colors,
    mesh.uvs,
    mesh.uvs2,
    mesh.skin?.joints,
    mesh.skin?.weights,
  ]
    .filter((values) => values !== undefined)
    .map((values) => ({ values, width: values.length / count }))
  const float = new Float32Array(1)
  const bits = new Int32Array(float.buffer)
  const hashOf = (vertex: number, part: number): number => {
    let hash = part
    for (const { values, width } of columns) {
      for (let k = 0; k < width; k++) {
        // Adding zero turns −0 into 0.
        float[0] = values[width * vertex + k] + 0
        hash = mixHash(hash, bits[0])
      }
    }
    return finishHash(hash, 0)
  }
  const areAlike = (a: number, b: number): boolean =>
    columns.every(({ values, width }) => {
      for (let k = 0; k < width; k++) if (values[width * a + k] !== values[width * b + k]) return false
      return true
    })

  const corners = new Uint32Array(parts.reduce((sum, part) => sum + part.count, 0))
  const sources: number[] = []
  const partOf: number[] = []
  const table = new Int32Array(2 << (32 - Math.clz32(corners.length))).fill(-1)
  const latest = new Int32Array(count).fill(-1)
  const find = (source: number, part: number): number => {
    for (let slot = hashOf(source, part); ; slot++) {
      const found = table[slot & (table.length - 1)]
      if (found >= 0 && partOf[found] === part && areAlike(sources[found], source)) return found
      if (found >= 0) continue
      table[slot & (table.length - 1)] = sources.length
      partOf.push(part)
      return sources.push(source) - 1
    }
  }
  let at = 0
  for (const [part, { first, count }] of parts.entries()) {
    for (const source of all.subarray(first, first + count)) {
      if (latest[source] < 0 || partOf[latest[source]] !== part) latest[source] = find(source, part)
      corners[at++] = latest[source]
    }
  }
  return { vertices: gather(mesh, sources), corners, partOf: Uint32Array.from(partOf) }
}
