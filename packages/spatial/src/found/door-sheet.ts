import type { Door, Triangles } from '@farfield/base'
import { forEachOutline, type Outline, shadowOf, within } from './outlines'
import type { Grid } from './survey'

export const partsOf = (door: Door): Triangles[] => (door.panes ? [door, door.panes] : [door])

/** The box around a door in voxels, with a margin, as far as the grid goes. */
export function boxOfDoor(door: Door, grid: Grid, margin: number): number[] {
  const box = [...grid.size, 0, 0, 0]
  for (const part of partsOf(door)) {
    forEachOutline(part, grid, (outline) => {
      for (const [at, value] of outline.entries()) {
        const axis = at % 3
        box[axis] = Math.max(0, Math.min(box[axis], value - margin))
        box[axis + 3] = Math.min(grid.size[axis], Math.max(box[axis + 3], value + margin))
      }
    })
  }
  return box
}

/** The plane of a door's largest triangle, out to a margin past the door. */
export function sheetOf(door: Door, grid: Grid, margin: number): Outline {
  let largest: Outline = []
  let most = 0
  for (const part of partsOf(door)) {
    forEachOutline(part, grid, (outline) => {
      const area = [0, 1, 2].reduce((sum, axis) => sum + Math.abs(shadowOf(outline, axis)), 0)
      if (area > most) [largest, most] = [outline, area]
    })
  }
  if (most === 0) return []
  const box = boxOfDoor(door, grid, margin)
  const normal = [0, 1, 2].map((axis) => shadowOf(largest, axis))
  const axis = normal.map(Math.abs).indexOf(Math.max(...normal.map(Math.abs)))
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3]
  const sheet = [0, 1, 3, 2].flatMap((corner) => {
    const point = [0, 0, 0]
    point[u] = box[u + 3 * (corner & 1)]
    point[v] = box[v + 3 * (corner >> 1)]
    point[axis] =
      largest[axis] - (normal[u] * (point[u] - largest[u]) + normal[v] * (point[v] - largest[v])) / normal[axis]
    return point
  })
  return within(sheet, box)
}
