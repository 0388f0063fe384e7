import { seedOf, uniform } from '@farfield/memento'
import { buildCells, type Doorway, type Warp } from '@farfield/spatial'

export const HEIGHT = 3.6
export const DOOR = { width: 1.4, height: 2.4 }
const WARP = { width: 2, height: 2.7 }

const OWNERS = ['Crimson', 'Green', 'Blue', 'Amber', 'Violet', 'Teal', 'Rose', 'Ivory']
const USES = ['Parlour', 'Study', 'Drawing Room', 'Gallery', 'Salon', 'Morning Room', 'Cabinet', 'Music Room']

/** A hole in one of a room's walls. It is crossed along `through`, in the direction of `sign`. */
export interface Exit {
  readonly portal: number
  readonly to: number
  readonly through: 'x' | 'z'
  readonly sign: number
  /** From the middle of the wall. */
  readonly offset: number
  readonly width: number
  readonly height: number
  readonly isWarp: boolean
}

export interface Room {
  readonly name: string
  /** An index into the colours that the names stand for. */
  readonly theme: number
  readonly centre: { readonly x: number; readonly z: number }
  readonly half: { readonly x: number; readonly z: number }
  readonly exits: Exit[]
  /** The reference of its servant, or −1. */
  readonly servant: number
  /** A number from 0 to 1 for each key. */
  roll(key: string): number
}

export type House = ReturnType<typeof createHouse>

export const alongOf = (through: 'x' | 'z') => (through === 'x' ? 'z' : 'x')
export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value))

/** Where the walls of columns or rows stand. Quarters of a metre add up exactly. */
function wallsOf(seed: number, count: number): number[] {
  const walls = [0, 7]
  while (walls.length <= count)
    walls.push(walls[walls.length - 1] + 6 + Math.floor(uniform(seed, walls.length) * 12) / 4)
  return walls
}

/** Rows of rooms. Each has a door to the north or the west, so all can be reached, and many have both. */
export function createHouse(seed: number, size: number) {
  const columns = Math.ceil(Math.sqrt(size))
  const [xs, zs] = ['x', 'z'].map((axis) => wallsOf(seedOf(seed, axis), columns))
  let servants = 0
  const rooms = Array.from({ length: size }, (_, id): Room => {
    const [column, row] = [id % columns, Math.floor(id / columns)]
    const roll = (key: string): number => uniform(seedOf(seed, id), key)
    const theme = id === 0 ? 0 : id === columns - 1 ? 2 : Math.floor(roll('theme') * OWNERS.length)
    return {
      name: `The ${OWNERS[theme]} ${USES[Math.floor(roll('use') * USES.length)]}`,
      theme,
      centre: { x: (xs[column] + xs[column + 1]) / 2, z: (zs[row] + zs[row + 1]) / 2 },
      half: { x: (xs[column + 1] - xs[column]) / 2, z: (zs[row + 1] - zs[row]) / 2 },
      exits: [],
      servant: id === 1 || (id > 0 && roll('servant') < 0.3) ? servants++ : -1,
      roll,
    }
  })

  // Portal 0 joins the two ends of the north front. Whoever goes out by one comes in by the other.
  const ends = [0, columns - 1]
  const [from, to] = ends.map((id) => ({ room: `${id}`, wall: '-z' as const }))
  const doorways: (Doorway | Warp)[] = [{ from, to, ...WARP }]
  for (const [i, id] of ends.entries())
    rooms[id].exits.push({ portal: 0, to: ends[1 - i], through: 'z', sign: -1, offset: 0, ...WARP, isWarp: true })

  function join(from: number, to: number, through: 'x' | 'z'): void {
    const { half, roll } = rooms[from]
    // The leaf needs a pocket to slide into, and the corners are for furniture.
    const offset = roll(`lined up ${through}`) < 0.4 ? 0 : (roll(through) * 2 - 1) * (half[alongOf(through)] - 2.25)
    const exit = { portal: doorways.length, through, offset, ...DOOR, isWarp: false }
    doorways.push({ from: `${from}`, to: `${to}`, offset, ...DOOR })
    rooms[from].exits.push({ ...exit, to, sign: -1 })
    rooms[to].exits.push({ ...exit, to: from, sign: 1 })
  }

  for (const [id, { roll }] of rooms.entries()) {
    const [hasWest, hasNorth] = [id % columns > 0, id >= columns]
    const hasBoth = roll('both') < 0.65 || ends.includes(id - columns)
    if (hasWest && (hasBoth || !hasNorth || roll('way') < 0.5)) join(id, id - 1, 'x')
    if (hasNorth && (hasBoth || !hasWest || roll('way') >= 0.5)) join(id, id - columns, 'z')
  }

  const boxes = rooms.map(({ centre, half }) => ({
    min: [centre.x - half.x, 0, centre.z - half.z] as const,
    max: [centre.x + half.x, HEIGHT, centre.z + half.z] as const,
  }))
  const layout = buildCells({
    rooms: Object.fromEntries(boxes.entries()),
    doorways: Object.fromEntries(doorways.entries()),
  })
  return { rooms, layout, ends }
}
