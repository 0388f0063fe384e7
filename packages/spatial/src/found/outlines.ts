import type { Triangles } from '@farfield/base'
import type { Grid } from './survey'

/** A flat, convex polygon in voxels: the x, y and z of each corner. */
export type Outline = number[]

function clipped(outline: Outline, axis: number, limit: number, sign: number): Outline {
  let isInside = true
  for (let at = axis; at < outline.length; at += 3) isInside &&= (outline[at] - limit) * sign >= 0
  if (isInside) return outline
  const kept: Outline = []
  for (let a = outline.length - 3, b = 0; b < outline.length; a = b, b += 3) {
    const [before, after] = [(outline[a + axis] - limit) * sign, (outline[b + axis] - limit) * sign]
    if (before * after < 0)
      for (let i = 0; i < 3; i++)
        kept.push(outline[a + i] + ((outline[b + i] - outline[a + i]) * before) / (before - after))
    if (after >= 0) kept.push(outline[b], outline[b + 1], outline[b + 2])
  }
  return kept
}

export function within(outline: Outline, box: readonly number[]): Outline {
  let kept = outline
  for (let side = 0; side < 6; side++) kept = clipped(kept, side % 3, box[side], side < 3 ? 1 : -1)
  return kept
}

/** The signed area of an outline's shadow along an axis. */
export function shadowOf(outline: Outline, axis: number): number {
  const u = (axis + 1) % 3
  const v = (axis + 2) % 3
  let twice = 0
  for (let b = 3; b + 3 < outline.length; b += 3) {
    twice += (outline[b + u] - outline[u]) * (outline[b + 3 + v] - outline[v])
    twice -= (outline[b + v] - outline[v]) * (outline[b + 3 + u] - outline[u])
  }
  return twice / 2
}

/** Visits the part of each triangle that is in the grid. */
export function forEachOutline(
  { positions, indices }: Triangles,
  { origin, size, voxelSize }: Grid,
  visit: (outline: Outline) => void,
): void {
  const box = [0, 0, 0, ...size]
  for (let first = 0; first < indices.length; first += 3) {
    const outline: Outline = []
    for (let i = 0; i < 9; i++)
      outline.push((positions[3 * indices[first + Math.floor(i / 3)] + (i % 3)] - origin[i % 3]) / voxelSize)
    const kept = within(outline, box)
    if (kept.length >= 9) visit(kept)
  }
}
