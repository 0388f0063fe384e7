import type { Mesh, MeshPart } from '@farfield/base'
import { areaOf, nextCorner } from '../triangle'
import { gather, narrow, vertexCountOf, writeFaceNormal } from '../vertices'
import type { Welded } from './weld'

/** The cosines of about a degree, and of more than a bent quad's halves are from its normal. */
const SAME_DIRECTION = 0.9998
const OWN_DIRECTION = 0.9

const cosineOf = (face: Float32Array, normals: Float32Array, vertex: number): number =>
  face[0] * normals[3 * vertex] + face[1] * normals[3 * vertex + 1] + face[2] * normals[3 * vertex + 2]

/** Marks the vertices of triangles that aren't flat-shaded: their normals differ, or point another way, as grass's do. */
export function findSmooth({ vertices, corners }: Welded): Uint8Array {
  const { positions, normals } = vertices
  const isSmooth = new Uint8Array(vertexCountOf(vertices))
  const face = new Float32Array(3)
  const triangles = { positions, corners }
  for (let at = 0; at < corners.length; at++) {
    const a = corners[at]
    const b = corners[nextCorner(at)]
    for (let k = 0; k < 3; k++) if (normals[3 * a + k] !== normals[3 * b + k]) isSmooth[a] = isSmooth[b] = 1
    if (at % 3 === 0) writeFaceNormal(face, 0, positions, a, b, corners[at + 2])
    if (cosineOf(face, normals, a) < OWN_DIRECTION && areaOf(triangles, Math.floor(at / 3)) > 0) isSmooth[a] = 1
  }
  return isSmooth
}

export const isFlat = (isSmooth: Uint8Array, corners: Uint32Array, at: number): boolean =>
  !(isSmooth[corners[at]] || isSmooth[corners[at + 1]] || isSmooth[corners[at + 2]])

/** Makes a mesh of some triangles, sorted into parts, with only the vertices that they use. */
export function levelOf(welded: Welded, isSmooth: Uint8Array, corners: Uint32Array, parts?: readonly MeshPart[]): Mesh {
  const { vertices, partOf } = welded
  const byPart = Array.from({ length: parts?.length ?? 1 }, (): number[] => [])
  for (let at = 0; at < corners.length; at += 3) byPart[partOf[corners[at]]].push(at)

  const indices = new Uint32Array(corners.length)
  const sources: number[] = []
  const copies = new Int32Array(partOf.length).fill(-1)
  const facets: number[] = []
  const face = new Float32Array(3)
  let written = 0
  for (const at of byPart.flat()) {
    const triangle = corners.subarray(at, at + 3)
    const isFacet = isFlat(isSmooth, corners, at)
    if (isFacet) writeFaceNormal(face, 0, vertices.positions, triangle[0], triangle[1], triangle[2])
    // What was flat-shaded stays so, which takes new vertices where a face has turned.
    const hasTurned = isFacet && triangle.some((vertex) => cosineOf(face, vertices.normals, vertex) < SAME_DIRECTION)
    if (hasTurned) facets.push(sources.length)
    for (const vertex of triangle) {
      if (!hasTurned && copies[vertex] < 0) copies[vertex] = sources.push(vertex) - 1
      indices[written++] = hasTurned ? sources.push(vertex) - 1 : copies[vertex]
    }
  }
  const kept = gather(vertices, sources)
  for (const a of facets)
    for (let k = 0; k < 3; k++) writeFaceNormal(kept.normals, 3 * (a + k), kept.positions, a, a + 1, a + 2)

  let end = 0
  const runs = parts?.map(({ material }, part) => {
    const count = 3 * byPart[part].length
    end += count
    return { first: end - count, count, material }
  })
  return {
    ...kept,
    indices: narrow(indices, sources.length),
    ...(runs && { parts: runs.filter(({ count }) => count > 0) }),
  }
}
