import type { Material, Mesh, Pixels, Texture } from '@farfield/base'
import { areaOf } from '../triangle'
import { cornersOf } from '../vertices'
import type { Painted } from './kind'
import { LINEAR, PAINT } from './surface'
import { averageTexels } from './texels'

/** Of a mesh's textures, about. */
const SAMPLES = 1 << 20

/** How much of what is behind it a point with some alpha hides. */
function coverOf(
  { cutoff, opacity = 1, isBlended = opacity < 1 && cutoff === undefined }: Material,
  alpha: number,
): number {
  if (alpha * opacity < (cutoff ?? 0)) return 0
  return isBlended ? alpha * opacity : 1
}

/** Moves the colours of a mesh's materials and textures into its vertices. Triangles that never show are left out. */
export async function paint(mesh: Mesh, decode: (image: Texture['image']) => Promise<Pixels>): Promise<Painted> {
  const { positions, normals, colors: own } = mesh
  const corners = cornersOf(mesh)
  const count = positions.length / 3
  const stride = own ? own.length / count : 0
  const ownOf = (vertex: number, channel: number): number =>
    own && channel < stride ? own[stride * vertex + channel] : 1
  const budget = Math.ceil(SAMPLES / (corners.length / 3))
  const sums = new Float64Array(PAINT * count)
  const weights = new Float64Array(count)
  const indices: number[] = []
  const covers: number[] = []
  const mean = new Float64Array(4)

  for (const part of mesh.parts ?? [{ first: 0, count: corners.length, material: {} as Material }]) {
    const { material } = part
    const { color = 0xffffff, texture, isTinted = true } = material
    const pixels = texture && (await decode(texture.image))
    const uvs = texture?.uvSet === 1 ? mesh.uvs2 : mesh.uvs
    for (let at = part.first; at < part.first + part.count; at += 3) {
      const triangle = [corners[at], corners[at + 1], corners[at + 2]]
      const alpha = triangle.reduce((sum, vertex) => sum + ownOf(vertex, 3), 0) / 3
      if (texture && pixels) {
        const coordinates = triangle.flatMap((vertex) => [uvs?.[2 * vertex] ?? 0, uvs?.[2 * vertex + 1] ?? 0])
        averageTexels(mean, texture, pixels, coordinates, (texel) => coverOf(material, alpha * texel), budget)
      } else mean.fill(1)[3] = coverOf(material, alpha)
      if (!(mean[3] > 0)) continue
      indices.push(...triangle)
      covers.push(mean[3])
      // A vertex takes the mean of its triangles. The texel at the corner of a leaf's card is one that is cut out.
      const weight = mean[3] * (areaOf({ positions, corners }, at / 3) || 1e-30)
      for (const vertex of triangle) {
        weights[vertex] += weight
        for (let k = 0; k < 3; k++) {
          const value = mean[k] * LINEAR[(color >> (16 - 8 * k)) & 255] * ownOf(vertex, k)
          sums[PAINT * vertex + (isTinted ? k : 3 + k)] += weight * value
        }
      }
    }
  }
  const colors = Float32Array.from(sums, (sum, i) => sum / (weights[Math.floor(i / PAINT)] || 1))
  return {
    surface: { positions, normals, colors, indices: Uint32Array.from(indices) },
    covers: Float32Array.from(covers),
  }
}
