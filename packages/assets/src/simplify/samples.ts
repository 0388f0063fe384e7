import { lengthOf, longestEdge, type Triangles } from '../triangle'

const MOST_STEPS = 64

/** A point of a triangle, by the shares of its second and third corners. */
export type Visit = (triangle: number, s: number, t: number) => void

/** Visits an even lattice of about `count` points, on the triangles that are large enough to hold some. */
export function visitLattice(triangles: Triangles, count: number, visit: Visit): void {
  const sizes = new Float64Array(triangles.corners.length / 3).map((_, i) =>
    lengthOf(triangles, longestEdge(triangles, i)),
  )
  const cell = sizes.reduce((sum, size) => sum + size, 0) / (2 * count)
  for (let triangle = 0; triangle < sizes.length; triangle++) {
    const steps = Math.min(Math.round(Math.sqrt(sizes[triangle] / cell)), MOST_STEPS)
    for (let i = 0; i < steps; i++) {
      for (let j = i === 0 ? 1 : 0; j < steps && i + j <= steps; j++) visit(triangle, i / steps, j / steps)
    }
  }
}

/** Visits the middle of each longest edge, where a coarse triangle tends to stray most. */
export function visitEdges(triangles: Triangles, visit: Visit): void {
  for (let triangle = 0; triangle < triangles.corners.length / 3; triangle++) {
    const edge = longestEdge(triangles, triangle) % 3
    visit(triangle, edge === 2 ? 0 : 0.5, edge === 0 ? 0 : 0.5)
  }
}

/** The vertices that the triangles use, each once, in their order. */
export function verticesOf({ positions, corners }: Triangles): Uint32Array {
  const isListed = new Uint8Array(positions.length / 3)
  return corners.filter((vertex) => {
    const isNew = !isListed[vertex]
    isListed[vertex] = 1
    return isNew
  })
}
