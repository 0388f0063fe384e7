import { checkNumber, checkPositive, FarfieldError, type Point, type Rotation } from '@farfield/base'
import type { CellLayout, Hull, Portal } from './layout'
import { inverseOf, turnRotation, turnVector } from './rigid'

type Triple = readonly [x: number, y: number, z: number]
type Wall = `${'+' | '-'}${'x' | 'y' | 'z'}`

/** An axis-aligned box, by its least and greatest corners as [x, y, z] in metres. */
export interface Room {
  readonly min: Triple
  readonly max: Triple
}

/** In a floor or a ceiling, read "along x" for sideways and "along z" for up. */
interface Spot {
  /** Sideways from the middle of the wall, toward +x or +z. Default 0. */
  readonly offset?: number
  /** Up from the bottom of the wall. By default 0, but centred in a floor or a ceiling. */
  readonly sill?: number
}

/** A hole where two rooms face each other. By default it takes all of the wall that they share. */
export interface Doorway<Name extends string = string> extends Spot {
  /** The two rooms must face each other. A passage across a gap between them is part of `from`. */
  readonly from: Name
  readonly to: Name
  /** In metres, and along x in a floor. Default: all that the two rooms share. */
  readonly width?: number
  /** In metres, and along z in a floor. Default: all that the two rooms share. */
  readonly height?: number
}

/** Two holes in any walls, joined by a transform. */
export interface Warp<Name extends string = string> {
  readonly from: Spot & { readonly room: Name; readonly wall: Wall }
  readonly to: Spot & { readonly room: Name; readonly wall: Wall }
  readonly width: number
  readonly height: number
}

/** The rooms and doorways that `buildCells` takes, each by name. */
export interface CellPlan<RoomName extends string = string, DoorName extends string = string> {
  readonly rooms: Readonly<Record<RoomName, Room>>
  readonly doorways?: Readonly<Record<DoorName, Doorway<NoInfer<RoomName>> | Warp<NoInfer<RoomName>>>>
}

/** A layout, with the number of each room and doorway. */
export interface BuiltCells<RoomName extends string = string, DoorName extends string = string> extends CellLayout {
  readonly hulls: readonly Hull[]
  /** The number of each room's cell, by the room's name. */
  readonly cell: Readonly<Record<RoomName, number>>
  /** The number of each doorway's portal, by the doorway's name. */
  readonly portal: Readonly<Record<DoorName, number>>
}

const AXES = ['x', 'y', 'z'] as const
const HALF = Math.SQRT1_2
/** Sums of decimals may miss by this much. */
const ROUNDING = 1e-9
const ABOUT_TURN: Rotation = { qx: 0, qy: 1, qz: 0, qw: 0 }
/** How one is turned to face each wall from inside. */
const FACING: Readonly<Record<Wall, Rotation>> = {
  '-x': { qx: 0, qy: HALF, qz: 0, qw: HALF },
  '+x': { qx: 0, qy: -HALF, qz: 0, qw: HALF },
  '-y': { qx: -HALF, qy: 0, qz: 0, qw: HALF },
  '+y': { qx: HALF, qy: 0, qz: 0, qw: HALF },
  '-z': { qx: 0, qy: 0, qz: 0, qw: 1 },
  '+z': ABOUT_TURN,
}

const pointOf = ([x, y, z]: readonly number[]): Point => ({ x, y, z })
const isWarp = (doorway: Doorway | Warp): doorway is Warp => typeof doorway.from === 'object'
const numbered = <Name extends string>(names: string[]) =>
  Object.fromEntries(names.map((name, i) => [name, i])) as Record<Name, number>

/** Cuts a hole in one wall of a box. Its corners start at the low end of its bottom edge. */
function cutHole(what: string, box: Room, wall: Wall, hole: Spot & Pick<Doorway, 'width' | 'height'>): Point[] {
  if (!Object.hasOwn(FACING, wall))
    throw new FarfieldError(`The wall of ${what} must be one of ${Object.keys(FACING).join(', ')}, but is "${wall}".`)
  const through = 'xyz'.indexOf(wall[1])
  const side = through === 0 ? 2 : 0
  const up = through === 1 ? 2 : 1
  const [wide, high] = [side, up].map((axis) => box.max[axis] - box.min[axis])
  const offset = checkNumber(`The offset of ${what}`, hole.offset ?? 0)
  const width = checkPositive(`The width of ${what}`, hole.width ?? wide)
  const height = checkPositive(`The height of ${what}`, hole.height ?? high - (hole.sill ?? 0))
  const sill = checkNumber(`The sill of ${what}`, hole.sill ?? (through === 1 ? (high - height) / 2 : 0))
  if (Math.abs(offset) + width / 2 > wide / 2 + ROUNDING || sill < -ROUNDING || sill + height > high + ROUNDING) {
    throw new FarfieldError(
      `The hole for ${what} is ${width} by ${height}, at offset ${offset} and sill ${sill}, so it doesn't fit its wall of ${wide} by ${high}.`,
    )
  }
  const corner = (right: number, top: number): Point => {
    const at = [...(wall[0] === '+' ? box.max : box.min)]
    at[side] = box.min[side] + (wide - width) / 2 + offset + right * width
    at[up] = box.min[up] + sill + top * height
    return pointOf(at)
  }
  const isAnticlockwise = (through === 2) === (wall[0] === '+')
  return isAnticlockwise
    ? [corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)]
    : [corner(0, 1), corner(1, 1), corner(1, 0), corner(0, 0)]
}

/** The space between two rooms' facing walls, which is flat if they touch. */
function gapBetween(what: string, from: Room, to: Room): { gap: Room; wall: Wall } {
  const low = AXES.map((_, axis) => Math.max(from.min[axis], to.min[axis]))
  const high = AXES.map((_, axis) => Math.min(from.max[axis], to.max[axis]))
  const apart = [0, 1, 2].filter((axis) => high[axis] - low[axis] <= ROUNDING)
  if (apart.length !== 1) {
    const problem = apart.length === 0 ? 'overlap' : 'have no walls that face each other'
    throw new FarfieldError(`The rooms of ${what} ${problem}. Move one, or give each end a room and a wall.`)
  }
  const [axis] = apart
  ;[low[axis], high[axis]] = [high[axis], low[axis]]
  const wall: Wall = `${from.min[axis] < to.min[axis] ? '+' : '-'}${AXES[axis]}`
  return { gap: { min: [low[0], low[1], low[2]], max: [high[0], high[1], high[2]] }, wall }
}

function cutDoorway(what: string, doorway: Doorway, from: Room, to: Room) {
  const { gap, wall } = gapBetween(what, from, to)
  const polygon = cutHole(what, gap, wall, doorway)
  const [min, max] = [Math.min, Math.max].map((pick) =>
    pointOf(AXES.map((key) => pick(...polygon.map((at) => at[key])))),
  )
  const axis = 'xyz'.indexOf(wall[1])
  min[AXES[axis]] = gap.min[axis]
  max[AXES[axis]] = gap.max[axis]
  return { polygon, passage: gap.max[axis] - gap.min[axis] > ROUNDING ? { min, max } : undefined }
}

function cutWarp(what: string, { from, to, width, height }: Warp, fromRoom: Room, toRoom: Room) {
  const polygon = cutHole(what, fromRoom, from.wall, { ...from, width, height })
  const [start, end] = [polygon, cutHole(what, toRoom, to.wall, { ...to, width, height })].map(([a, , c]) =>
    pointOf(AXES.map((key) => (a[key] + c[key]) / 2)),
  )
  const turn = inverseOf({ x: 0, y: 0, z: 0, ...FACING[from.wall] })
  turnRotation(ABOUT_TURN, turn)
  turnRotation(FACING[to.wall], turn)
  turnVector(turn, start)
  return { polygon, transform: { ...turn, x: end.x - start.x, y: end.y - start.y, z: end.z - start.z } }
}

/** Makes a cell of each room and a portal of each doorway, numbered in the order of their keys. */
export function buildCells<RoomName extends string, DoorName extends string = never>(
  plan: CellPlan<RoomName, DoorName>,
): BuiltCells<RoomName, DoorName> {
  const rooms = Object.entries<Room>(plan.rooms)
  const doorways = Object.entries<Doorway | Warp>(plan.doorways ?? {})
  const cell = numbered<RoomName>(rooms.map(([name]) => name))
  const hulls = rooms.map(([name, { min, max }], i): Hull => {
    for (const [axis, key] of AXES.entries())
      checkPositive(`The size of room "${name}" in ${key}`, max[axis] - min[axis])
    return { cell: i, min: pointOf(min), max: pointOf(max) }
  })
  const portals = doorways.map(([name, doorway]): Portal => {
    const what = `doorway "${name}"`
    const [from, to] = (isWarp(doorway) ? [doorway.from.room, doorway.to.room] : [doorway.from, doorway.to]).map(
      (room) => {
        if (Object.hasOwn(cell, room)) return cell[room as RoomName]
        throw new FarfieldError(`There is no room "${room}" for ${what} to join.`)
      },
    )
    if (isWarp(doorway)) return { from, to, ...cutWarp(what, doorway, rooms[from][1], rooms[to][1]) }
    const { polygon, passage } = cutDoorway(what, doorway, rooms[from][1], rooms[to][1])
    if (passage) hulls.push({ cell: from, ...passage })
    return { from, to, polygon }
  })
  return { cellCount: rooms.length, portals, hulls, cell, portal: numbered(doorways.map(([name]) => name)) }
}
