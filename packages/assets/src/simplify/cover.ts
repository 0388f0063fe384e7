import { MeshoptSimplifier } from 'meshoptimizer/simplifier'
import { foot, inradiusOf, nextCorner, toTriangle } from '../triangle'
import type { LookGauge } from './distance'
import type { Looks } from './looks'
import { GROWTH, Ring } from './ring'
import type { Surface } from './surface'

const SAMPLES = 4000
/** How far above and below the surface a look reaches, in errors of shape. */
const DEPTH = 2

/** For each vertex, a number that it shares with all that triangles join it to. */
function findPieces({ positions, corners }: Surface): Uint32Array {
  const pieces = MeshoptSimplifier.generatePositionRemap(positions, 3)
  const rootOf = (vertex: number): number => {
    let root = vertex
    while (pieces[root] !== root) root = pieces[root] = pieces[pieces[root]]
    return root
  }
  for (let at = 0; at < corners.length; at++) pieces[rootOf(corners[at])] = rootOf(corners[nextCorner(at)])
  return pieces.map((_, vertex) => rootOf(vertex))
}

/** One triangle for each equal share of the pieces' sizes, so that a label of two triangles has a sample too. */
function sampleTriangles(fine: Surface, pieces: Uint32Array): number[] {
  const sizes = new Float64Array(fine.corners.length / 3).map((_, triangle) => inradiusOf(fine, triangle))
  const step = sizes.reduce((sum, size) => sum + size, 0) / SAMPLES
  const owed = new Float64Array(pieces.length)
  const triangles: number[] = []
  for (const [triangle, size] of sizes.entries()) {
    const piece = pieces[fine.corners[3 * triangle]]
    owed[piece] -= size
    if (owed[piece] >= 0) continue
    owed[piece] = Math.max(0, owed[piece] + step)
    triangles.push(triangle)
  }
  return triangles
}

/**
 * Gauges loose pieces that lie on others, such as labels and eyes. One that vanishes or sinks has hardly moved, but all of
 * it changes colour. The error is the radius of the patch in which something else now shows.
 * Whenever it finds more than `least`, it writes the place to `worst`.
 */
export function gaugeCover(fine: Surface, looks: Looks, worst: Float64Array): LookGauge {
  const pieces = findPieces(fine)
  const triangles = pieces.some((piece) => piece !== pieces[0]) ? sampleTriangles(fine, pieces) : []
  const [from, to] = Array.from({ length: 2 }, () => new Float64Array(3))
  const [before, after] = Array.from({ length: 2 }, () => new Float64Array(looks.width))
  const ring = new Ring()

  function pieceSeen(surface: Surface, point: Float64Array, look: Float64Array): number {
    const hit = surface.cast(from, to)
    if (hit < 0) return -1
    toTriangle(surface, hit, point[0], point[1], point[2])
    looks.read(look, surface.corners, hit, foot[0], foot[1])
    return pieces[surface.corners[3 * hit]]
  }

  return (coarse, least, shape) => {
    let most = least
    for (const triangle of triangles) {
      const piece = pieces[fine.corners[3 * triangle]]
      const hasChanged = (point: Float64Array): boolean => {
        for (let k = 0; k < 3; k++) {
          from[k] = point[k] + DEPTH * shape * ring.normal[k]
          to[k] = point[k] - DEPTH * shape * ring.normal[k]
        }
        const now = pieceSeen(coarse, point, after)
        return (
          now >= 0 && now !== piece && pieceSeen(fine, point, before) === piece && looks.differInPaint(before, after)
        )
      }
      ring.place(fine, triangle, 1 / 3, 1 / 3)
      if (!hasChanged(ring.centre)) continue
      for (; ring.every(most, hasChanged); most *= GROWTH) worst.set(ring.centre)
    }
    return most
  }
}
