import type { Mesh } from '@farfield/base'

export type Vertices = Pick<Mesh, 'positions' | 'normals' | 'colors' | 'uvs' | 'uvs2' | 'skin'>

export const vertexCountOf = ({ positions }: Vertices): number => positions.length / 3

export const cornersOf = (mesh: Mesh): Uint32Array =>
  mesh.indices ? Uint32Array.from(mesh.indices) : new Uint32Array(vertexCountOf(mesh)).map((_, i) => i)

/** WebGL 2 keeps index 65,535 for restarting strips. */
export const narrow = (indices: Uint32Array, vertices: number): Uint16Array | Uint32Array =>
  vertices <= 0xffff ? Uint16Array.from(indices) : indices

/** Copies the vertices that `sources` lists. */
export function gather(vertices: Vertices, sources: ArrayLike<number>): Vertices {
  const pick = <T extends Float32Array | Uint16Array>(Type: new (length: number) => T, values: T): T => {
    const width = values.length / vertexCountOf(vertices)
    const picked = new Type(width * sources.length)
    for (let i = 0; i < sources.length; i++) {
      for (let k = 0; k < width; k++) picked[width * i + k] = values[width * sources[i] + k]
    }
    return picked
  }
  const floats = (values: Float32Array): Float32Array => pick(Float32Array, values)
  const { positions, normals, colors, uvs, uvs2, skin } = vertices
  return {
    positions: floats(positions),
    normals: floats(normals),
    ...(colors && { colors: floats(colors) }),
    ...(uvs && { uvs: floats(uvs) }),
    ...(uvs2 && { uvs2: floats(uvs2) }),
    ...(skin && { skin: { rig: skin.rig, joints: pick(Uint16Array, skin.joints), weights: floats(skin.weights) } }),
  }
}

/** Writes (x, y, z) at unit length, or up if it has no direction. */
export function writeUnit(out: Float32Array, at: number, x: number, y: number, z: number): void {
  const length = Math.sqrt(x * x + y * y + z * z)
  const hasDirection = length > 0 && length < Number.POSITIVE_INFINITY
  out[at] = hasDirection ? x / length : 0
  out[at + 1] = hasDirection ? y / length : 1
  out[at + 2] = hasDirection ? z / length : 0
}

/** Writes the normal of the triangle whose vertices are a, b and c. */
export function writeFaceNormal(out: Float32Array, at: number, p: Float32Array, a: number, b: number, c: number): void {
  const ux = p[3 * b] - p[3 * a]
  const uy = p[3 * b + 1] - p[3 * a + 1]
  const uz = p[3 * b + 2] - p[3 * a + 2]
  const vx = p[3 * c] - p[3 * a]
  const vy = p[3 * c + 1] - p[3 * a + 1]
  const vz = p[3 * c + 2] - p[3 * a + 2]
  writeUnit(out, at, uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx)
}
