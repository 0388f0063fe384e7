import type { Surface } from './surface'

/** About how many points are tried inside a surface's triangles, if that is more than a few in each. */
const SAMPLES = 100_000
const MAX_STEPS = 24

/** The larger of `floor` and the squared distance to `to` from the farthest sample of `from`. */
function farthest({ positions: p, corners }: Surface, to: Surface, floor: number): number {
  let most = floor
  const isTried = new Uint8Array(p.length / 3)
  for (const vertex of corners) {
    if (!isTried[vertex]) most = to.raise(most, p[3 * vertex], p[3 * vertex + 1], p[3 * vertex + 2])
    isTried[vertex] = 1
  }
  // A lattice that takes in the edges, with an even number of steps so that it has their middles.
  const steps = Math.min(2 * Math.ceil(Math.sqrt((1.5 * SAMPLES) / corners.length)), MAX_STEPS)
  for (let at = 0; at < corners.length; at += 3) {
    const a = 3 * corners[at]
    const b = 3 * corners[at + 1]
    const c = 3 * corners[at + 2]
    for (let i = 0; i < steps; i++) {
      for (let j = i === 0 ? 1 : 0; j < steps && i + j <= steps; j++) {
        const s = i / steps
        const t = j / steps
        const r = 1 - s - t
        const x = r * p[a] + s * p[b] + t * p[c]
        const y = r * p[a + 1] + s * p[b + 1] + t * p[c + 1]
        most = to.raise(most, x, y, r * p[a + 2] + s * p[b + 2] + t * p[c + 2])
      }
    }
  }
  return most
}

/** The Hausdorff distance, sampled both ways, or `least` if that is more. */
export const distanceBetween = (fine: Surface, coarse: Surface, least: number): number =>
  Math.sqrt(farthest(coarse, fine, farthest(fine, coarse, least * least)))
