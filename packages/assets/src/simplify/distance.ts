import type { Surface } from './surface'

/** About how many points are spread over the larger triangles of a surface. */
const SAMPLES = 40_000
const MAX_STEPS = 64

const nextCorner = (at: number): number => (at % 3 === 2 ? at - 2 : at + 1)

/** Squared, of the edge that leaves a corner. */
function lengthOf({ positions: p, corners }: Surface, at: number): number {
  const a = 3 * corners[at]
  const b = 3 * corners[nextCorner(at)]
  const x = p[a] - p[b]
  const y = p[a + 1] - p[b + 1]
  const z = p[a + 2] - p[b + 2]
  return x * x + y * y + z * z
}

function longestEdge(surface: Surface, triangle: number): number {
  const at = 3 * triangle
  const longer = lengthOf(surface, at) >= lengthOf(surface, at + 1) ? at : at + 1
  return lengthOf(surface, longer) >= lengthOf(surface, at + 2) ? longer : at + 2
}

/** Adds an even lattice of points on the triangles that are large enough to hold some. */
function addLattice(surface: Surface, add: (x: number, y: number, z: number) => void): void {
  const { positions: p, corners } = surface
  const sizes = new Float64Array(corners.length / 3).map((_, i) => lengthOf(surface, longestEdge(surface, i)))
  const cell = sizes.reduce((sum, size) => sum + size, 0) / (2 * SAMPLES)
  for (let triangle = 0; triangle < sizes.length; triangle++) {
    const steps = Math.min(Math.round(Math.sqrt(sizes[triangle] / cell)), MAX_STEPS)
    const a = 3 * corners[3 * triangle]
    const b = 3 * corners[3 * triangle + 1]
    const c = 3 * corners[3 * triangle + 2]
    for (let i = 0; i < steps; i++) {
      for (let j = i === 0 ? 1 : 0; j < steps && i + j <= steps; j++) {
        const s = i / steps
        const t = j / steps
        const r = 1 - s - t
        add(
          r * p[a] + s * p[b] + t * p[c],
          r * p[a + 1] + s * p[b + 1] + t * p[c + 1],
          r * p[a + 2] + s * p[b + 2] + t * p[c + 2],
        )
      }
    }
  }
}

/** Returns a function that gives a coarser surface's Hausdorff distance from this one, or `least` if that is more. */
export function gaugeOf(fine: Surface): (coarse: Surface, least: number) => number {
  const p = fine.positions
  const samples: number[] = []
  const isSampled = new Uint8Array(p.length / 3)
  for (const vertex of fine.corners) {
    if (!isSampled[vertex]) samples.push(p[3 * vertex], p[3 * vertex + 1], p[3 * vertex + 2])
    isSampled[vertex] = 1
  }
  addLattice(fine, (x, y, z) => samples.push(x, y, z))

  return (coarse, least) => {
    let most = least * least
    for (let i = 0; i < samples.length; i += 3) most = coarse.raise(most, samples[i], samples[i + 1], samples[i + 2])
    // The coarse vertices are fine ones. Between them, a triangle tends to stray most along its longest edge.
    for (let triangle = 0; triangle < coarse.corners.length / 3; triangle++) {
      const edge = longestEdge(coarse, triangle)
      const a = 3 * coarse.corners[edge]
      const b = 3 * coarse.corners[nextCorner(edge)]
      most = fine.raise(most, (p[a] + p[b]) / 2, (p[a + 1] + p[b + 1]) / 2, (p[a + 2] + p[b + 2]) / 2)
    }
    addLattice(coarse, (x, y, z) => {
      most = fine.raise(most, x, y, z)
    })
    return Math.sqrt(most)
  }
}
