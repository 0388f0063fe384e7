// A village's plan, measured from its centre. Lanes run out from a green, between houses and then between fields.
import { atan2, type Point } from '@farfield/base'
import { type Land, SPACING } from './land'

/** No village reaches farther than this from its centre. */
export const VILLAGE_RADIUS = 340
export const GREEN_RADIUS = 9

/** A unit direction from the centre, and where its houses and its fields begin and end. */
export interface Lane {
  readonly x: number
  readonly z: number
  readonly yaw: number
  readonly firstHouse: number
  /** How many houses each side has. */
  readonly rows: number
  readonly firstField: number
  readonly length: number
}

/** A rectangle beside a lane. Its `length` lies along the lane, which is its own Z axis once it is turned by `yaw`. */
export interface Plot extends Point {
  readonly yaw: number
  readonly width: number
  readonly length: number
  readonly lane: Lane
  /** How far out along the lane it is, and how far to one side. */
  readonly along: number
  readonly aside: number
}

export interface Plan {
  readonly lanes: readonly Lane[]
  readonly houses: readonly Plot[]
  readonly fields: readonly Plot[]
  readonly granary: Plot
}

/** East, south, west and north. */
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
]
export const FRONTAGE = 11
const FIELD_LENGTH = 56

export const pointBy = ({ x, z }: Lane, along: number, aside: number): Point => ({
  x: x * along + z * aside,
  y: 0,
  z: z * along - x * aside,
})

/** Just outside the wall that faces the lane. */
export const doorstepOf = ({ lane, along, aside, width }: Plot): Point =>
  pointBy(lane, along, aside - Math.sign(aside) * (width / 2 + 1))

function plotBy(lane: Lane, along: number, aside: number, width: number, length: number): Plot {
  const { x, z } = pointBy(lane, along, aside)
  return { x, y: 0, z, yaw: lane.yaw, width, length, lane, along, aside }
}

/** A `side` is −1 or 1. */
export const houseBy = (lane: Lane, row: number, side: number): Plot =>
  plotBy(lane, lane.firstHouse + row * FRONTAGE, 10 * side, 6, 8)

/** A `row` is 0 or 1. */
export const fieldBy = (lane: Lane, row: number, side: number): Plot =>
  plotBy(lane, lane.firstField + (row + 0.5) * FIELD_LENGTH, 26 * side, 42, FIELD_LENGTH - 3)

export const granaryBy = ([lane]: readonly Lane[]): Plot => plotBy(lane, 21, -12, 8, 10)

/** How far out a village's houses end and its fields begin. */
export const firstFieldOf = ({ people, isTown }: Land, village: number): number =>
  56 + FRONTAGE * (isTown(village) ? 13 : Math.min(Math.ceil(people[village] / 90), 9))

let latest: { land: Land; village: number; lanes: readonly Lane[] } | undefined

/** Villagers ask for these one after another, so the latest are remembered. */
export function lanesOf(land: Land, village: number): readonly Lane[] {
  if (latest?.land === land && latest.village === village) return latest.lanes
  const { columns, shiftOf, isTown } = land
  const firstField = firstFieldOf(land, village)
  function laneTo(x: number, z: number, firstHouse: number): Lane {
    const gap = Math.sqrt(x * x + z * z)
    const [rows, length] = [(firstField - firstHouse) / FRONTAGE - 1, firstField + 2 * FIELD_LENGTH]
    return { x: x / gap, z: z / gap, yaw: atan2(x, z), firstHouse, rows, firstField, length }
  }
  // The first four lanes point at the neighbouring sites, so that roads run down them.
  const own = shiftOf(village)
  const lanes = SIDES.map(([east, south]) => {
    const other = shiftOf(village + east + south * columns)
    return laneTo(east * SPACING + other.x - own.x, south * SPACING + other.z - own.z, 34)
  })
  // A town has three more. The granary is where a fourth would start.
  for (const side of isTown(village) ? [1, 2, 3] : []) {
    const [left, right] = [lanes[side], lanes[(side + 1) % 4]]
    lanes.push(laneTo(left.x + right.x, left.z + right.z, 67))
  }
  latest = { land, village, lanes }
  return lanes
}

/** Everything at once, for drawing. Rules ask only for the plot that they need. */
export function planOf(land: Land, village: number): Plan {
  const lanes = lanesOf(land, village)
  const lining = (lane: Lane, rows: number, plotAt: typeof houseBy): Plot[] =>
    [-1, 1].flatMap((side) => Array.from({ length: rows }, (_, row) => plotAt(lane, row, side)))
  return {
    lanes,
    houses: lanes.flatMap((lane) => lining(lane, lane.rows, houseBy)),
    fields: lanes.flatMap((lane) => lining(lane, 2, fieldBy)),
    granary: granaryBy(lanes),
  }
}
