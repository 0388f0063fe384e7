import type { Mesh, MeshPart } from '@farfield/base'
import { gather, narrow, vertexCountOf, writeFaceNormal } from '../vertices'
import type { Welded } from './weld'

/** The cosine of about a degree. */
const SAME_DIRECTION = 0.9998

const agrees = (face: Float32Array, normals: Float32Array, vertex: number): boolean =>
  face[0] * normals[3 * vertex] + face[1] * normals[3 * vertex + 1] + face[2] * normals[3 * vertex + 2] > SAME_DIRECTION

/** Marks the vertices of smoothly shaded triangles: those with different normals at their corners. */
export function findSmooth({ vertices, corners }: Welded): Uint8Array {
  const { normals } = vertices
  const isSmooth = new Uint8Array(vertexCountOf(vertices))
  for (let at = 0; at < corners.length; at++) {
    const a = corners[at]
    const b = corners[at % 3 === 2 ? at - 2 : at + 1]
    for (let k = 0; k < 3; k++) if (normals[3 * a + k] !== normals[3 * b + k]) isSmooth[a] = isSmooth[b] = 1
  }
  return isSmooth
}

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
    const isFlat = triangle.every((vertex) => !isSmooth[vertex])
    if (isFlat) writeFaceNormal(face, 0, vertices.positions, triangle[0], triangle[1], triangle[2])
    // What was flat-shaded stays so, which takes new vertices where a face has turned.
    const hasTurned = isFlat && triangle.some((vertex) => !agrees(face, vertices.normals, vertex))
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
