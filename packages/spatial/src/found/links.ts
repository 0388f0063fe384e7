// No voxel is solid. Triangles cut the links between the centres of neighbouring voxels, so a fence stays open.
import { FarfieldError, type Triangles, type Walls } from '@farfield/base'
import { partsOf, sheetOf } from './door-sheet'
import { IntList } from './int-list'
import { forEachOutline, type Outline, shadowOf } from './outlines'
import { type Grid, leafKindOf, paneKindOf, SEAM, WALL } from './survey'

/** A link is the x, y and z of the voxel at its high end, and then its kind times 4 plus its axis. */
export const LINK = 4
const MOST_LINKS = 24_000_000
/** In voxels. Triangles are grown by this, so that no link slips between two that meet. */
const OVERLAP = 1e-4
/** A gap of up to this many voxels around a door counts as a pane of it, so that a loose door still stops sound. */
const LOOSE_FIT = 0.5
/** How many voxels past a door its two sides are kept apart. */
const SEAM_WIDTH = 3

/** Each link once, with the kind that it was first given. */
class LinkSet {
  readonly list = new IntList()
  private slots: Int32Array

  constructor(expected: number) {
    this.list.values = new Int32Array(Math.ceil(expected * 1.1 + 1024) * LINK)
    this.slots = new Int32Array(1 << (33 - Math.clz32(expected + 1024)))
  }

  add(x: number, y: number, z: number, tag: number): void {
    const slot = this.slotOf(x, y, z, tag & 3)
    if (this.slots[slot] !== 0) return
    const at = this.list.extend(LINK)
    const { values, length } = this.list
    values[at] = x
    values[at + 1] = y
    values[at + 2] = z
    values[at + 3] = tag
    this.slots[slot] = length
    if (length / LINK < this.slots.length * 0.7) return
    this.slots = new Int32Array(this.slots.length * 2)
    for (let i = 0; i < length; i += LINK)
      this.slots[this.slotOf(values[i], values[i + 1], values[i + 2], values[i + 3] & 3)] = i + LINK
  }

  private slotOf(x: number, y: number, z: number, axis: number): number {
    const { slots } = this
    const { values } = this.list
    const mixed = Math.imul(x, 0x2c1b3c6d) + Math.imul(y, 0x297a2d39) + Math.imul(z, 0x61c88647) + axis
    for (
      let slot = Math.imul(mixed ^ (mixed >>> 15), 0x7feb352d) >>> Math.clz32(slots.length - 1);
      ;
      slot = (slot + 1) & (slots.length - 1)
    ) {
      const at = slots[slot] - LINK
      if (at < 0 || (values[at] === x && values[at + 1] === y && values[at + 2] === z && (values[at + 3] & 3) === axis))
        return slot
    }
  }
}

/** Adds each link along one axis that an outline cuts, a row at a time. */
function cutAlong(axis: number, outline: Outline, kind: number, size: readonly number[], links: LinkSet): void {
  const u = (axis + 1) % 3
  const v = (axis + 2) % 3
  const shadow = shadowOf(outline, axis)
  if (Math.abs(shadow) < 1e-9) return
  const riseU = -shadowOf(outline, u) / shadow
  const riseV = -shadowOf(outline, v) / shadow
  let [bottom, top, lowest, highest] = [size[v], 0, size[axis], 0]
  for (let at = 0; at < outline.length; at += 3) {
    bottom = Math.min(bottom, outline[at + v])
    top = Math.max(top, outline[at + v])
    lowest = Math.min(lowest, outline[at + axis])
    highest = Math.max(highest, outline[at + axis])
  }
  const tag = kind * 4 + axis
  for (let row = Math.ceil(bottom - 0.5 - OVERLAP); row + 0.5 <= top + OVERLAP; row++) {
    const level = Math.min(Math.max(row + 0.5, bottom), top)
    let left = size[u]
    let right = 0
    for (let a = outline.length - 3, b = 0; b < outline.length; a = b, b += 3) {
      const before = outline[a + v] - level
      const after = outline[b + v] - level
      if (before * after > 0 || before === after) continue
      const across = outline[a + u] + ((outline[b + u] - outline[a + u]) * before) / (before - after)
      left = Math.min(left, across)
      right = Math.max(right, across)
    }
    for (let column = Math.ceil(left - 0.5 - OVERLAP); column + 0.5 <= right + OVERLAP; column++) {
      const height = outline[axis] + riseU * (column + 0.5 - outline[u]) + riseV * (level - outline[v])
      const depth = Math.min(Math.max(height, lowest), highest) + 0.5
      const last = Math.min(Math.floor(depth + OVERLAP), size[axis] - 1)
      for (let plane = Math.max(Math.floor(depth - OVERLAP), 1); plane <= last; plane++) {
        if (axis === 0) links.add(plane, column, row, tag)
        else if (axis === 1) links.add(row, plane, column, tag)
        else links.add(column, row, plane, tag)
      }
    }
  }
}

/** About how many links the walls cut. It refuses a level that would take too long, before any of that work. */
function countLinks(meshes: readonly Triangles[], grid: Grid): number {
  let [links, rows] = [0, 0]
  for (const mesh of meshes) {
    forEachOutline(mesh, grid, (outline) => {
      for (let axis = 0; axis < 3; axis++) links += Math.abs(shadowOf(outline, axis))
      for (let at = 3; at < outline.length; at++) rows += Math.abs(outline[at] - outline[at % 3])
    })
  }
  const work = Math.max(links, rows / 4)
  if (work <= MOST_LINKS) return links
  const area = (count: number): number => Math.round(count * grid.voxelSize * grid.voxelSize)
  throw new FarfieldError(
    `The level's triangles count as ${area(work)} m² of surface, past the limit of ${area(MOST_LINKS)} m² for voxels of ${grid.voxelSize} m. Check that it is in metres, or pass smaller bounds or a larger voxelSize.`,
  )
}

/** Every link that is not plainly open. */
export function cutLinks(walls: Walls, grid: Grid, onProgress: (share: number) => void): Int32Array {
  const doors = walls.doors ?? []
  const links = new LinkSet(countLinks([walls, ...doors.flatMap(partsOf)], grid))
  let done = 0
  const cut = (kind: number) => (outline: Outline) => {
    for (let axis = 0; axis < 3; axis++) cutAlong(axis, outline, kind, grid.size, links)
    if (kind === WALL) onProgress((3 * ++done) / walls.indices.length)
  }
  forEachOutline(walls, grid, cut(WALL))
  for (const [i, door] of doors.entries()) forEachOutline(door, grid, cut(leafKindOf(i)))
  for (const [i, door] of doors.entries()) {
    if (door.panes) forEachOutline(door.panes, grid, cut(paneKindOf(i)))
    cut(paneKindOf(i))(sheetOf(door, grid, LOOSE_FIT))
  }
  for (const door of doors) cut(SEAM)(sheetOf(door, grid, SEAM_WIDTH))
  return links.list.values.subarray(0, links.list.length)
}

export function swapLinks(links: Int32Array, a: number, b: number): void {
  for (let i = 0; i < LINK; i++) {
    const kept = links[a + i]
    links[a + i] = links[b + i]
    links[b + i] = kept
  }
}

/** Moves the links that are below a plane to the start of a range, and returns where the rest begin. */
export function partLinks(links: Int32Array, start: number, end: number, axis: number, plane: number): number {
  let low = start
  for (let high = end - LINK; low <= high; ) {
    if (links[low + axis] < plane) low += LINK
    else if (links[high + axis] >= plane) high -= LINK
    else swapLinks(links, low, high)
  }
  return low
}
