import { checkNumber, type Mesh } from '@farfield/base'
import type { Span, Store, Viewer } from '@farfield/base/baked'

/** A mesh in a baked file, without its skin and its parts. */
export interface MeshRecord {
  readonly error?: number
  readonly positions: Span
  readonly normals: Span
  readonly colors?: Span
  readonly uvs?: Span
  readonly uvs2?: Span
  readonly indices16?: Span
  readonly indices32?: Span
}

export const storeMesh = (
  { error, positions, normals, colors, uvs, uvs2, indices }: Mesh,
  store: Store,
): MeshRecord => ({
  error,
  positions: store(positions),
  normals: store(normals),
  colors: colors && store(colors),
  uvs: uvs && store(uvs),
  uvs2: uvs2 && store(uvs2),
  ...(indices && { [indices.BYTES_PER_ELEMENT === 2 ? 'indices16' : 'indices32']: store(indices) }),
})

export function viewMesh(what: string, record: MeshRecord, view: Viewer): Mesh {
  const { error, positions, normals, colors, uvs, uvs2, indices16, indices32 } = record
  return {
    positions: view(Float32Array, positions),
    normals: view(Float32Array, normals),
    ...(colors && { colors: view(Float32Array, colors) }),
    ...(uvs && { uvs: view(Float32Array, uvs) }),
    ...(uvs2 && { uvs2: view(Float32Array, uvs2) }),
    ...(indices16 && { indices: view(Uint16Array, indices16) }),
    ...(indices32 && { indices: view(Uint32Array, indices32) }),
    ...(error !== undefined && { error: checkNumber(`The error of ${what}`, error, 0) }),
  }
}
