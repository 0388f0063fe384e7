// Joins pieces into cells, the cheapest join first. Sight is free within a cell, so a join costs whatever wall it takes in.
import FlatQueue from 'flatqueue'
import type { Division } from './divide'
import {
  areaOf,
  enclose,
  FACE,
  type Grid,
  HIGH_SIDE,
  KIND,
  LOW_SIDE,
  MOST_VOXELS_ACROSS,
  measureCells,
  OPEN,
  WALL,
} from './survey'

/** What a cell may lack of its box, as a depth in voxels over the box's surface. */
const MOST_DENT = 0.6
/** No join makes a cell longer than this many voxels, since a large cell has a large PVS. */
const MOST_SPAN = 32
/** Past this many cells, both limits are loosened. Slopes would otherwise make a cell of every square metre or two. */
const ENOUGH_CELLS = 20_000
/** A voxel's face of wall that stands inside a cell counts as this many missing voxels. */
const WALL_WEIGHT = 4
/** However large two cells are, a join takes in no more wall than it opens, give or take this many faces. So a doorway stays a portal. */
const SPARE_WALL = 32
/** A sealed cell of fewer voxels, such as the inside of a post, is given to a neighbour. */
const LEAST_SEALED = 64

/** All the faces between two cells. */
interface Border {
  a: number
  b: number
  open: number
  wall: number
  /** Whether a door is in it. */
  isFixed: boolean
}

/** How much of a box's surface is the grid's own, where there are no faces. */
function rimOf(boxes: Int32Array, at: number, { size }: Grid): number {
  const spanOf = (axis: number): number => boxes[at + (axis % 3) + 3] - boxes[at + (axis % 3)]
  let area = 0
  for (let axis = 0; axis < 3; axis++)
    area +=
      (Number(boxes[at + axis] === 0) + Number(boxes[at + axis + 3] === size[axis])) *
      spanOf(axis + 1) *
      spanOf(axis + 2)
  return area
}

/** Returns each piece's cell, as the number of one of the pieces in that. */
export function mergePieces(
  { pieceCount, tree, faces }: Division,
  slits: Int32Array,
  grid: Grid,
  onProgress: (share: number) => void,
): Int32Array {
  const { boxes, volumes } = measureCells(tree, grid, pieceCount)
  /** The faces around each cell. A wall that stands inside it counts twice. */
  const surfaces = volumes.map((_, piece) => rimOf(boxes, piece * 6, grid))
  const owners = Int32Array.from(volumes, (_, piece) => piece)
  const bordersOf = Array.from(volumes, () => new Map<number, Border>())
  const borders: Border[] = []
  const queue = new FlatQueue<Border>()
  let joins = 0
  let looseness = 1

  for (let at = 0; at < faces.length; at += FACE) {
    const a = faces[at + LOW_SIDE]
    const b = faces[at + HIGH_SIDE]
    let border = bordersOf[a].get(b)
    if (!border) {
      border = { a, b, open: 0, wall: 0, isFixed: false }
      bordersOf[a].set(b, border)
      bordersOf[b].set(a, border)
      borders.push(border)
    }
    surfaces[a] += areaOf(faces, at)
    surfaces[b] += areaOf(faces, at)
    if (faces[at + KIND] === OPEN) border.open += areaOf(faces, at)
    else if (faces[at + KIND] === WALL) border.wall += areaOf(faces, at)
    else border.isFixed = true
  }

  const spanOf = (a: number, b: number): number => Math.max(boxes[a + 3], boxes[b + 3]) - Math.min(boxes[a], boxes[b])

  /** Of the box around two cells. */
  function surfaceOfBox(a: number, b: number): number {
    const x = spanOf(a * 6, b * 6)
    const y = spanOf(a * 6 + 1, b * 6 + 1)
    const z = spanOf(a * 6 + 2, b * 6 + 2)
    return 2 * (x * y + y * z + z * x)
  }

  /** A cell has more surface than its box only where something stands inside it. */
  const wallInside = (cell: number): number => Math.max(surfaces[cell] - surfaceOfBox(cell, cell), 0) / 2

  function costOf({ a, b, open, isFixed }: Border): number {
    if (open === 0 || isFixed) return Number.POSITIVE_INFINITY
    const surface = surfaceOfBox(a, b)
    const wall = Math.max(surfaces[a] + surfaces[b] - 2 * open - surface, 0) / 2
    if (wall - wallInside(a) - wallInside(b) > open + SPARE_WALL) return Number.POSITIVE_INFINITY
    const x = spanOf(a * 6, b * 6)
    const y = spanOf(a * 6 + 1, b * 6 + 1)
    const z = spanOf(a * 6 + 2, b * 6 + 2)
    if (Math.max(x, y, z) > MOST_SPAN * looseness) return Number.POSITIVE_INFINITY
    return (x * y * z - volumes[a] - volumes[b] + WALL_WEIGHT * wall) / surface
  }

  function offer(border: Border): void {
    const cost = costOf(border)
    if (cost <= MOST_DENT * looseness) queue.push(border, cost)
  }

  function join(between: Border): void {
    const { a, b } = between
    const kept = bordersOf[a].size >= bordersOf[b].size ? a : b
    const gone = a + b - kept
    owners[gone] = kept
    volumes[kept] += volumes[gone]
    surfaces[kept] += surfaces[gone] - 2 * between.open
    enclose(boxes, kept * 6, boxes, gone * 6)
    between.open = 0
    for (const [other, border] of bordersOf[gone]) {
      bordersOf[other].delete(gone)
      if (other === kept) continue
      const twin = bordersOf[kept].get(other)
      if (twin) {
        twin.open += border.open
        twin.wall += border.wall
        twin.isFixed ||= border.isFixed
        border.open = 0
      } else {
        border.a = kept
        border.b = other
        bordersOf[kept].set(other, border)
        bordersOf[other].set(kept, border)
      }
      offer(twin ?? border)
    }
    bordersOf[gone].clear()
    onProgress(++joins / pieceCount)
  }

  // A join changes the cost of every border of its cell. One that has risen is queued again, and one that has fallen waits for the next round.
  for (let before = -1; looseness < MOST_VOXELS_ACROSS; ) {
    if (before === joins && pieceCount - joins <= ENOUGH_CELLS) break
    if (before === joins) looseness *= 2
    before = joins
    for (const border of borders) offer(border)
    while (queue.length > 0) {
      const queued = queue.peekValue() as number
      const border = queue.pop() as Border
      if (costOf(border) <= queued) join(border)
      else offer(border)
    }
  }

  function ownerOf(piece: number): number {
    let owner = piece
    while (owners[owner] !== owner) owner = owners[owner] = owners[owners[owner]]
    return owner
  }

  const hasSlit = new Uint8Array(pieceCount)
  for (let at = 0; at < slits.length; at += FACE)
    hasSlit[ownerOf(slits[at + LOW_SIDE])] = hasSlit[ownerOf(slits[at + HIGH_SIDE])] = 1
  for (let piece = 0; piece < pieceCount; piece++) {
    if (owners[piece] !== piece || hasSlit[piece] || volumes[piece] >= LEAST_SEALED) continue
    const own = [...bordersOf[piece].values()]
    if (own.length > 0 && own.every(({ open, isFixed }) => open === 0 && !isFixed))
      join(own.reduce((widest, border) => (border.wall > widest.wall ? border : widest)))
  }
  return owners.map((_, piece) => ownerOf(piece))
}
