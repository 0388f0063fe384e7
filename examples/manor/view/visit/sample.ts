// A level for a visitor who has no file: a house of boxes, written as a glTF and opened like any other.
import { uniform } from '@farfield/memento'
import { Shape } from '../../../shared/shape'

type Range = readonly [from: number, to: number]

const PAINTS = {
  tiles: [0.55, 0.5, 0.42, 1],
  plaster: [0.8, 0.76, 0.66, 1],
  crimson: [0.5, 0.09, 0.09, 1],
  green: [0.13, 0.34, 0.18, 1],
  blue: [0.11, 0.22, 0.5, 1],
  oak: [0.26, 0.12, 0.04, 1],
  brass: [0.8, 0.52, 0.1, 1],
  glass: [0.5, 0.8, 1, 0.25],
}
type Paint = keyof typeof PAINTS

export interface Box {
  readonly paint: Paint
  readonly x: Range
  readonly y: Range
  readonly z: Range
  readonly name?: string
}

/** Every box is a node that stretches one cube. */
export function writeGltf(boxes: readonly Box[]): string {
  const { positions } = new Shape().box(0xffffff, [0.5, 0, 0.5], [1, 1, 1]).mesh()
  const { byteLength } = positions
  const paints = Object.keys(PAINTS)
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [...boxes.keys()] }],
    nodes: boxes.map(({ paint, x, y, z, name }) => ({
      name,
      mesh: paints.indexOf(paint),
      translation: [x[0], y[0], z[0]],
      scale: [x, y, z].map(([from, to]) => to - from),
    })),
    meshes: paints.map((_, material) => ({ primitives: [{ attributes: { POSITION: 0 }, material }] })),
    materials: Object.values(PAINTS).map((baseColorFactor) => ({
      pbrMetallicRoughness: { baseColorFactor, metallicFactor: 0 },
      alphaMode: baseColorFactor[3] < 1 ? 'BLEND' : 'OPAQUE',
    })),
    accessors: [{ bufferView: 0, componentType: 5126, type: 'VEC3', count: 36, min: [0, 0, 0], max: [1, 1, 1] }],
    bufferViews: [{ buffer: 0, byteLength }],
    buffers: [{ byteLength, uri: `data:;base64,${btoa(String.fromCharCode(...new Uint8Array(positions.buffer)))}` }],
  })
}

/** Rooms along a side, and the metres of a room's side and of a storey. The hall takes the middle two by two rooms. */
const [ROOMS, SIDE, STOREY] = [6, 8, 3.6]
const HALL: Range = [2 * SIDE, 4 * SIDE]
const HOLES = { door: [3.3, 4.7, 0, 2.3], arch: [2.8, 5.2, 0, 2.7], window: [2.5, 5.5, 1, 2.6] }

export function writeSample(): string {
  const boxes: Box[] = []
  const add = (paint: Paint, x: Range, y: Range, z: Range, name?: string) => boxes.push({ paint, x, y, z, name })

  function addWall(floor: number, line: number, room: number, isAlongX: boolean): void {
    const [isOuter, roll] = [line % ROOMS === 0, uniform(Math.ceil(floor) * 100 + line * 10 + room, Number(isAlongX))]
    const hole = isOuter || roll < 0.12 ? 'window' : roll < 0.45 ? 'arch' : 'door'
    const [left, right, sill, top] = HOLES[hole]
    const paint = (['crimson', 'plaster', 'green', 'plaster', 'blue'] as const)[(line + room + Math.ceil(floor)) % 5]
    function piece(paint: Paint, from: number, to: number, low: number, high: number, half: number, name?: string) {
      const along: Range = [room * SIDE + from, room * SIDE + to]
      const across: Range = [line * SIDE - half, line * SIDE + half]
      if (high > low)
        add(paint, isAlongX ? along : across, [floor + low, floor + high], isAlongX ? across : along, name)
    }
    piece(paint, 0, left, 0, STOREY, 0.15)
    piece(paint, right, SIDE, 0, STOREY, 0.15)
    piece(paint, left, right, 0, sill, 0.15)
    piece(paint, left, right, top, STOREY, 0.15)
    if (hole === 'window') piece('glass', left, right, sill, top, 0.02)
    if (hole === 'door') piece('oak', left, right, 0, top, 0.04, 'Door')
  }

  const isInHall = (room: number): boolean => room === 2 || room === 3
  for (const floor of [0, STOREY]) {
    for (let i = 0; i <= ROOMS; i++) {
      for (let k = 0; k < ROOMS; k++) {
        if (i !== 3 || !isInHall(k)) for (const isAlongX of [true, false]) addWall(floor, i, k, isAlongX)
        if (i < ROOMS && (floor === 0 || !isInHall(i) || !isInHall(k)))
          add('tiles', [i * SIDE, (i + 1) * SIDE], [floor - 0.2, floor], [k * SIDE, (k + 1) * SIDE])
      }
    }
  }
  add('plaster', [0, ROOMS * SIDE], [2 * STOREY, 2 * STOREY + 0.2], [0, ROOMS * SIDE])

  // A gallery runs round the hall, behind a railing that has a gap for the stairs.
  const [near, far] = [HALL[0] + 2.5, HALL[1] - 2.5]
  const [deck, rail]: Range[] = [
    [STOREY - 0.2, STOREY],
    [STOREY + 0.95, STOREY + 1.05],
  ]
  for (const [edge, strip] of [
    [near, [HALL[0], near]],
    [far, [far, HALL[1]]],
  ] as const) {
    add('oak', HALL, deck, strip)
    add('oak', strip, deck, [near, far])
    const [line, from]: [Range, number] = [[edge - 0.04, edge + 0.04], edge === near ? near + 2.5 : near]
    add('oak', [from, far], rail, line)
    add('oak', line, rail, [near, far])
    for (let at = near; at <= far; at += 0.25) {
      if (at >= from) add('brass', [at - 0.03, at + 0.03], [STOREY, rail[0]], line)
      add('brass', line, [STOREY, rail[0]], [at - 0.03, at + 0.03])
    }
  }
  for (let step = 0; step < 18; step++)
    add('crimson', [near, near + 2.5], [0, STOREY - 0.2 * step], [near + 0.35 * step, near + 0.35 * (step + 1)])
  return writeGltf(boxes)
}
