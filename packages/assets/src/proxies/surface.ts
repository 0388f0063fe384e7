import { type Mesh, pow } from '@farfield/base'

/** Indexed triangles whose whole look is in their vertices. */
export interface Surface {
  readonly positions: Float32Array
  readonly normals: Float32Array
  /** Linear red, green and blue. */
  readonly colors: Float32Array
  readonly indices: Uint32Array
}

/** By sRGB byte. */
export const LINEAR = /* @__PURE__ */ Float32Array.from({ length: 256 }, (_, byte) =>
  byte <= 10 ? byte / 255 / 12.92 : pow((byte / 255 + 0.055) / 1.055, 2.4),
)

const texelOf = (coordinate: number, size: number): number =>
  Math.min(size - 1, Math.floor((coordinate - Math.floor(coordinate)) * size))

/** Moves the colours of a mesh's materials, and of their decoded textures, into its vertices. */
export function surfaceOf({ positions, normals, colors: own, uvs, indices: given, parts = [] }: Mesh): Surface {
  const count = positions.length / 3
  const indices = given ? Uint32Array.from(given) : Uint32Array.from({ length: count }, (_, i) => i)
  const stride = own ? own.length / count : 0
  const plain = Float32Array.from(positions, (_, i) => own?.[Math.floor(i / 3) * stride + (i % 3)] ?? 1)
  const colors = plain.slice()
  for (const { first, count: corners, material } of parts) {
    const { color = 0xffffff, texture } = material
    const image = texture && 'data' in texture.image ? texture.image : null
    for (const vertex of indices.subarray(first, first + corners)) {
      for (let channel = 0; channel < 3; channel++) {
        let tint = LINEAR[(color >> (16 - 8 * channel)) & 255]
        if (image && uvs) {
          const texel = texelOf(uvs[2 * vertex + 1], image.height) * image.width + texelOf(uvs[2 * vertex], image.width)
          tint *= LINEAR[image.data[4 * texel + channel]]
        }
        colors[3 * vertex + channel] = plain[3 * vertex + channel] * tint
      }
    }
  }
  return { positions, normals, colors, indices }
}
