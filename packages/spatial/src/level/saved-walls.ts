// Levels are mostly built on grids, so each axis has few different coordinates, and neighbouring corners have near ones.
// Coding a corner by its places in three sorted tables turns that into small numbers, and loses nothing.
import { FarfieldError, type SavedValue, type Triangles, type Walls } from '@farfield/base'
import { checkWalls } from '../check-walls'
import { MOST_LEVEL_DOORS, MOST_LEVEL_TRIANGLES, meshesOf } from './copy-walls'
import { retrace, walkEdges } from './edge-walk'
import { WholeReader, WholeWriter } from './wholes'

/** Stores bytes, and gives what the JSON says of them. */
export type Keep = (bytes: Uint8Array) => unknown
/** Undoes that, for up to `most` bytes. */
export type Fetch = (kept: SavedValue, most: number) => Uint8Array

const AXES = ['x', 'y', 'z']

/** Takes rows of `width` bytes to columns, which puts the bytes that seldom change side by side. */
function transpose(bytes: Uint8Array, width: number): Uint8Array<ArrayBuffer> {
  const turned = new Uint8Array(bytes.length)
  const height = bytes.length / width
  for (let row = 0; row < height; row++)
    for (let column = 0; column < width; column++) turned[column * height + row] = bytes[row * width + column]
  return turned
}

function tableOf(meshes: readonly Triangles[], axis: number): Float64Array {
  const values = new Float64Array(meshes.reduce((sum, { positions }) => sum + positions.length / 3, 0))
  let count = 0
  for (const { positions } of meshes)
    for (let at = axis; at < positions.length; at += 3) values[count++] = positions[at]
  return values.sort().filter((value, i) => value !== values[i - 1])
}

function placeIn(table: Float64Array, value: number): number {
  let low = 0
  for (let high = table.length - 1; low < high; ) {
    const middle = (low + high) >> 1
    if (table[middle] < value) low = middle + 1
    else high = middle
  }
  return low
}

function saveAxis(meshes: readonly Triangles[], axis: number, keep: Keep) {
  const table = tableOf(meshes, axis)
  const steps = new WholeWriter()
  let place = 0
  for (const { positions } of meshes) {
    for (let at = axis; at < positions.length; at += 3) {
      const step = placeIn(table, positions[at]) - place
      steps.write((step << 1) ^ (step >> 31))
      place += step
    }
  }
  return { table: keep(transpose(new Uint8Array(table.buffer), 8)), steps: keep(steps.finish()) }
}

const recordOf = ({ positions, indices }: Triangles) => ({
  triangles: indices.length / 3,
  isSingle: positions instanceof Float32Array,
})

/** Takes what `copyWalls` gave. */
export function saveWalls(walls: Required<Walls>, keep: Keep): unknown {
  const meshes = meshesOf(walls)
  const moves = new WholeWriter()
  for (const mesh of meshes) walkEdges(mesh, (move) => moves.write(move))
  return {
    ...recordOf(walls),
    doors: walls.doors.map((door) => ({
      name: door.name,
      ...recordOf(door),
      panes: door.panes && recordOf(door.panes),
    })),
    moves: keep(moves.finish()),
    ...Object.fromEntries(AXES.map((name, axis) => [name, saveAxis(meshes, axis, keep)])),
  }
}

/** Gives the next coordinate on an axis. One that is outside the table is NaN, which `checkWalls` refuses. */
function axisOf(saved: SavedValue, name: string, mostCorners: number, fetch: Fetch): () => number {
  const bytes = fetch(saved.get(name).get('table'), 8 * mostCorners)
  if (bytes.length % 8 !== 0) throw new FarfieldError(`The table of ${name} has ${bytes.length} bytes.`)
  const table = new Float64Array(transpose(bytes, bytes.length / 8).buffer)
  const steps = new WholeReader(`The list of ${name}`, fetch(saved.get(name).get('steps'), 5 * mostCorners))
  let place = 0
  return () => {
    const step = steps.read()
    place += (step >>> 1) ^ -(step & 1)
    return table[place] ?? Number.NaN
  }
}

export function loadWalls(saved: SavedValue, fetch: Fetch): Required<Walls> {
  const doors = saved.get('doors').list()
  if (doors.length > MOST_LEVEL_DOORS) saved.get('doors').refuse(`a list of up to ${MOST_LEVEL_DOORS}`)
  const records = [saved, ...doors.flatMap((door) => (door.has('panes') ? [door, door.get('panes')] : [door]))]
  const total = records.reduce((sum, each) => sum + each.get('triangles').integer(0, MOST_LEVEL_TRIANGLES - sum), 0)
  const listed = fetch(saved.get('moves'), 18 * total)
  if (listed.length < total) throw new FarfieldError(`${listed.length} bytes can't hold ${total} triangles.`)
  const moves = new WholeReader('The list of moves', listed)
  const refuseMove = (move: number): never => {
    throw new FarfieldError(`The move ${move} leads to no corner.`)
  }
  const axes = AXES.map((name) => axisOf(saved, name, 3 * total, fetch))
  function load(record: SavedValue): Triangles {
    const { indices, corners } = retrace(record.get('triangles').number(), () => moves.read(), refuseMove)
    const positions = new (record.get('isSingle').flag() ? Float32Array : Float64Array)(3 * corners)
    for (let at = 0; at < positions.length; at++) positions[at] = axes[at % 3]()
    return { positions, indices }
  }
  const walls = {
    ...load(saved),
    doors: doors.map((door) => ({
      name: door.get('name').text(),
      ...load(door),
      ...(door.has('panes') && { panes: load(door.get('panes')) }),
    })),
  }
  checkWalls(walls)
  return walls
}
