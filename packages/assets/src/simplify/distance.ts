import { blend } from '../triangle'
import { type Visit, verticesOf, visitEdges, visitLattice } from './samples'
import type { Surface } from './surface'

/** Gives one kind of error for a coarser surface, or `least` if that is more. */
export type Gauge = (coarse: Surface, least: number) => number
/** The same, given the error of the shape at rest. */
export type LookGauge = (coarse: Surface, least: number, shape: number) => number

/** Gauges the Hausdorff distance, at every vertex and at about `count` other points of each surface. */
export function gaugeShape(fine: Surface, count: number): Gauge {
  const p = fine.positions
  const point = new Float64Array(3)
  const samples: number[] = []
  for (const vertex of verticesOf(fine)) samples.push(p[3 * vertex], p[3 * vertex + 1], p[3 * vertex + 2])
  visitLattice(fine, count, (triangle, s, t) => {
    blend(point, p, fine.corners, triangle, s, t)
    samples.push(point[0], point[1], point[2])
  })

  return (coarse, least) => {
    let most = least * least
    for (let i = 0; i < samples.length; i += 3) most = coarse.raise(most, samples[i], samples[i + 1], samples[i + 2])
    // The coarse vertices are fine ones, so only the points between them can stray.
    const visit: Visit = (triangle, s, t) => {
      blend(point, p, coarse.corners, triangle, s, t)
      most = fine.raise(most, point[0], point[1], point[2])
    }
    visitEdges(coarse, visit)
    visitLattice(coarse, count, visit)
    return Math.sqrt(most)
  }
}
