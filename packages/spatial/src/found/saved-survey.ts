// docs/formats.md gives the layout.
import { FarfieldError, hashBytes } from '@farfield/base'
import { MOST_CELLS } from '../portals/layout'
import { IntList } from './int-list'
import {
  AXIS,
  BOX,
  DOOR,
  FACE,
  FARTHEST,
  forEachNode,
  type Grid,
  HIGH_SIDE,
  KIND,
  LEAF,
  LOW_SIDE,
  MOST_DEPTH,
  MOST_VOXELS_ACROSS,
  measureCells,
  OPEN,
  type Survey,
} from './survey'

const MAGIC = 0x4c434646
const VERSION = 1
const HEADER_BYTES = 48
/** A leaf is most often in one of the last few cells. */
const RECENT = 30
/** A node's number is its value times 4 plus its axis. A leaf's value is a place among the recent cells, or one of these. */
const [NEW_CELL, OLD_CELL] = [RECENT, RECENT + 1]

const zigzag = (value: number): number => (value < 0 ? -2 * value - 1 : 2 * value)
const unzigzag = (value: number): number => (value & 1 ? -(value + 1) / 2 : value / 2)

function remember(recent: number[], cell: number): void {
  const place = recent.indexOf(cell)
  recent.splice(place < 0 ? RECENT - 1 : place, 1)
  recent.unshift(cell)
}

/** Writes the box that two cells' boxes share, which most often is their portal. */
function writeOverlap(boxes: Int32Array, a: number, b: number, out: Int32Array): void {
  for (let side = 0; side < 6; side++)
    out[side] = (side < 3 ? Math.max : Math.min)(boxes[a * 6 + side], boxes[b * 6 + side])
}

export function writeSurvey({ grid, cellCount, tree, portals, doors }: Survey): Uint8Array {
  const body = new IntList()
  function write(value: number): void {
    for (; value >= 128; value >>>= 7) body.push((value & 127) | 128)
    body.push(value)
  }
  for (const voxels of grid.size) write(voxels)
  write(doors.length)
  for (const name of doors) {
    write(name.length)
    for (let i = 0; i < name.length; i++) write(name.charCodeAt(i))
  }

  const recent: number[] = []
  let known = 0
  forEachNode(tree, grid, (node, box) => {
    const [axis, value] = [tree[node] & 3, tree[node] >> 2]
    if (axis !== LEAF) return write((value - box[axis] - 1) * 4 + axis)
    const place = recent.indexOf(value)
    write((place >= 0 ? place : value === known ? NEW_CELL : OLD_CELL) * 4 + LEAF)
    if (value === known) known++
    else if (place < 0) write(known - 1 - value)
    remember(recent, value)
  })

  const { boxes } = measureCells(tree, grid, cellCount)
  const overlap = new Int32Array(6)
  write(portals.length / FACE)
  for (let at = 0, last = 0; at < portals.length; last = portals[at + LOW_SIDE], at += FACE) {
    const [low, high, axis, kind] = [LOW_SIDE, HIGH_SIDE, AXIS, KIND].map((field) => portals[at + field])
    writeOverlap(boxes, low, high, overlap)
    const insets = [...overlap].map((side, i) =>
      i === axis + 3 ? 0 : zigzag((portals[at + BOX + i] - side) * (i < 3 ? 1 : -1)),
    )
    write((low - last) * 8 + (kind === OPEN ? 0 : 4) + axis)
    if (kind !== OPEN) write(kind - DOOR)
    write(zigzag(high - low))
    write(insets.reduce((mask, inset, i) => (inset > 0 ? mask | (1 << i) : mask), 0))
    for (const inset of insets) if (inset > 0) write(inset)
  }

  const bytes = new Uint8Array(HEADER_BYTES + body.length)
  const view = new DataView(bytes.buffer)
  bytes.set(body.toArray(), HEADER_BYTES)
  for (const [word, value] of [MAGIC, VERSION, 0, body.length].entries()) view.setUint32(word * 4, value, true)
  for (const [i, value] of [...grid.origin, grid.voxelSize].entries()) view.setFloat64(16 + i * 8, value, true)
  view.setUint32(8, hashBytes(bytes.subarray(12)), true)
  return bytes
}

function refuse(problem: string): never {
  throw new FarfieldError(`This can't be loaded as cells: ${problem}.`)
}

/** Reads the next number, which must be from `least` to `most`. */
type Read = (what: string, least: number, most: number) => number

function readTree(read: Read, { size }: Grid) {
  const tree = new IntList()
  const box = [0, 0, 0, ...size]
  const recent: number[] = []
  let cellCount = 0
  function readNode(depth: number): void {
    const word = read('a node', 0, 4 * MOST_VOXELS_ACROSS)
    const [axis, value] = [word & 3, word >> 2]
    if (axis === LEAF) {
      const cell =
        value === NEW_CELL
          ? cellCount++
          : value === OLD_CELL
            ? cellCount - 1 - read('a cell', 0, cellCount - 1)
            : recent[value]
      if (!(cell < MOST_CELLS)) refuse(`node ${tree.length} has no cell`)
      remember(recent, cell)
      tree.push(cell * 4 + LEAF)
      return
    }
    const plane = box[axis] + 1 + value
    if (plane >= box[axis + 3] || depth >= MOST_DEPTH) refuse(`node ${tree.length} is outside its parent, or too deep`)
    tree.push(plane * 4 + axis)
    for (let side = axis + 3; side >= 0; side -= 3) {
      const kept = box[side]
      box[side] = plane
      readNode(depth + 1)
      box[side] = kept
    }
  }
  readNode(0)
  return { tree: tree.toArray(), cellCount }
}

function readPortals(read: Read, count: number, boxes: Int32Array, doorCount: number): Int32Array {
  const portals = new Int32Array(count * FACE)
  const cellCount = boxes.length / 6
  const box = new Int32Array(6)
  for (let portal = 0, low = 0; portal < count; portal++) {
    const word = read('a portal', 0, (cellCount - low) * 8 - 1)
    const axis = word & 3
    const kind = word & 4 ? DOOR + read('a door', 0, 2 * doorCount - 1) : OPEN
    low += word >> 3
    const high = low + unzigzag(read("a portal's cell", 1, 2 * cellCount))
    writeOverlap(boxes, low, high, box)
    const mask = read("a portal's sides", 0, 63)
    for (let i = 0; i < 6; i++)
      if (mask & (1 << i)) box[i] += (i < 3 ? 1 : -1) * unzigzag(read('an inset', 1, 4 * MOST_VOXELS_ACROSS))
    if (axis > 2 || high < 0 || high >= cellCount || [0, 1, 2].some((i) => i !== axis && box[i + 3] <= box[i]))
      refuse(`portal ${portal} is not between two cells`)
    box[axis + 3] = box[axis]
    portals.set([low, high, axis, kind], portal * FACE)
    portals.set(box, portal * FACE + BOX)
  }
  return portals
}

export function readSurvey(saved: Uint8Array | ArrayBuffer): Survey {
  const bytes = saved instanceof Uint8Array ? saved : new Uint8Array(saved)
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  if (bytes.length < 8 || view.getUint32(0, true) !== MAGIC) refuse('it does not start with "FFCL"')
  const version = view.getUint32(4, true)
  if (version !== VERSION) refuse(`it has version ${version}, and this @farfield/spatial reads only ${VERSION}`)
  const expected = HEADER_BYTES + (bytes.length < HEADER_BYTES ? 0 : view.getUint32(12, true))
  if (bytes.length !== expected) refuse(`it has ${bytes.length} bytes, where its header needs ${expected}`)
  if (view.getUint32(8, true) !== hashBytes(bytes.subarray(12))) refuse('its checksum is wrong, so it was damaged')
  const [x, y, z, voxelSize] = [0, 1, 2, 3].map((i) => view.getFloat64(16 + i * 8, true))
  if (!(voxelSize > 0) || ![x, y, z, voxelSize].every((value) => Math.abs(value) <= 2 * FARTHEST))
    refuse(`it has voxels of ${voxelSize} m from (${x}, ${y}, ${z})`)

  let at = HEADER_BYTES
  const read: Read = (what, least, most) => {
    let value = 0
    for (let unit = 1; unit <= 0x10000000 && at < bytes.length; unit *= 128) {
      value += (bytes[at] & 127) * unit
      if (bytes[at++] >= 128) continue
      return value >= least && value <= most ? value : refuse(`${what} is out of range at byte ${at - 1}`)
    }
    return refuse(`${what} is cut off or too long at byte ${at}`)
  }
  const readList = <Item>(what: string, readItem: () => Item): Item[] =>
    Array.from({ length: read(what, 0, bytes.length - at) }, readItem)
  const grid = { origin: [x, y, z], size: [0, 1, 2].map(() => read('a size', 1, MOST_VOXELS_ACROSS)), voxelSize }
  const doors = readList('the number of doors', () =>
    readList("a name's length", () => String.fromCharCode(read('a letter', 0, 0xffff))).join(''),
  )
  const { tree, cellCount } = readTree(read, grid)
  const count = read('the number of portals', 0, (bytes.length - at) / 3)
  const portals = readPortals(read, count, measureCells(tree, grid, cellCount).boxes, doors.length)
  if (at < bytes.length) refuse(`it goes on after its last portal, at byte ${at}`)
  return { grid, cellCount, tree, portals, doors }
}
