import { blend, foot, lengthOf, longestEdge, toTriangle } from '../triangle'
import type { LookGauge } from './distance'
import { LookSearch } from './look-search'
import type { Looks } from './looks'
import { GROWTH, Ring } from './ring'
import { verticesOf, visitEdges, visitLattice } from './samples'
import type { Surface } from './surface'

const SAMPLES = 4000

/**
 * Gauges how far paint, texture and shading have moved: the distance from a coarse point to where the fine mesh looks
 * like it. A patch that is narrower than that distance, such as a sliver that has turned, counts only as its width.
 * Whenever it finds more than `least`, it writes the place to `worst`.
 */
export function gaugeSlide(fine: Surface, looks: Looks, worst: Float64Array): LookGauge {
  const p = fine.positions
  const vertices = verticesOf(fine)
  const search = new LookSearch(fine, looks)
  const ring = new Ring()
  const [last, next] = Array.from({ length: 2 }, () => new Float64Array(3))

  /** Takes `next` as the last sample if it is more than half of `width` from it. */
  function hasMoved(width: number): boolean {
    let square = 0
    for (let k = 0; k < 3; k++) square += (next[k] - last[k]) * (next[k] - last[k])
    if (4 * square <= width * width) return false
    for (let k = 0; k < 3; k++) last[k] = next[k]
    return true
  }

  return (coarse, least, shape) => {
    let most = least

    function isAstray(triangle: number, s: number, t: number, radius: number): boolean {
      const { point, look, facing } = search
      blend(point, p, coarse.corners, triangle, s, t)
      looks.read(look, coarse.corners, triangle, s, t)
      for (let k = 0; k < 3; k++) facing[k] = look[k]
      looks.flatten(look, coarse.corners, triangle)
      return !search.isWithin(radius)
    }

    function isRimAstray(point: Float64Array): boolean {
      coarse.raise(0, point[0], point[1], point[2])
      toTriangle(coarse, coarse.nearest, point[0], point[1], point[2])
      return isAstray(coarse.nearest, foot[0], foot[1], most / 2)
    }

    function visit(triangle: number, s: number, t: number): void {
      // A triangle's corners are true, and none of its points is much farther from them than this.
      const ceiling = Math.sqrt(lengthOf(coarse, longestEdge(coarse, triangle))) / 2
      while (most < ceiling && isAstray(triangle, s, t, most)) {
        ring.place(coarse, triangle, s, t)
        if (!ring.every(most / 2, isRimAstray)) return
        most *= GROWTH
        worst.set(ring.centre)
      }
    }

    // A patch that counts is at least `most` wide, so a sample that is close to the last can be passed over.
    function sample(triangle: number, s: number, t: number): void {
      blend(next, p, coarse.corners, triangle, s, t)
      if (hasMoved(most)) visit(triangle, s, t)
    }

    last.fill(Number.POSITIVE_INFINITY)
    for (let triangle = 0; triangle < coarse.corners.length / 3; triangle++) sample(triangle, 1 / 3, 1 / 3)
    visitEdges(coarse, sample)
    visitLattice(coarse, SAMPLES, sample)
    // A detail that is lost may be smaller than the lattice, but it had a vertex.
    for (const vertex of vertices) {
      for (let k = 0; k < 3; k++) next[k] = p[3 * vertex + k]
      if (!hasMoved(most)) continue
      coarse.raise(shape * shape, next[0], next[1], next[2])
      toTriangle(coarse, coarse.nearest, next[0], next[1], next[2])
      visit(coarse.nearest, foot[0], foot[1])
    }
    return most
  }
}
