// A village's plan, measured from its centre. Lanes run out from a green, between houses and then between fields.
import { atan2, type Point } from '@farfield/base'
import { distanceOf, type Land, SPACING } from './land'

/** No village reaches farther than this from its centre. */
export const VILLAGE_RADIUS = 340
export const GREEN_RADIUS = 9

/** A unit direction from the centre, and where its houses and its fields begin and end. */
export interface Lane {
  readonly x: number
  readonly z: number
  readonly firstHouse: number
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
const FRONTAGE = 11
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
  return { ...pointBy(lane, along, aside), yaw: atan2(lane.x, lane.z), width, length, lane, along, aside }
}

/** How far out a village's houses end and its fields begin. */
export const firstFieldOf = ({ people, isTown }: Land, village: number): number =>
  56 + FRONTAGE * (isTown(village) ? 13 : Math.min(Math.ceil(people[village] / 90), 9))

function drawPlan(land: Land, village: number): Plan {
  const { columns, shiftOf, isTown } = land
  const firstField = firstFieldOf(land, village)
  function laneTo(x: number, z: number, firstHouse: number): Lane {
    const gap = Math.sqrt(x * x + z * z)
    return { x: x / gap, z: z / gap, firstHouse, firstField, length: firstField + 2 * FIELD_LENGTH }
  }
  // The first four lanes point at the neighbouring sites, so that roads run down them.
  const lanes = SIDES.map(([east, south]) => {
    const [own, other] = [shiftOf(village), shiftOf(village + east + south * columns)]
    return laneTo(east * SPACING + other.x - own.x, south * SPACING + other.z - own.z, 34)
  })
  // A town has three more. The granary is where a fourth would start.
  for (const side of isTown(village) ? [1, 2, 3] : []) {
    const [left, right] = [lanes[side], lanes[(side + 1) % 4]]
    lanes.push(laneTo(left.x + right.x, left.z + right.z, 67))
  }

  const [houses, fields]: Plot[][] = [[], []]
  for (const lane of lanes) {
    for (const side of [-1, 1]) {
      for (let along = lane.firstHouse; along < firstField - FRONTAGE; along += FRONTAGE)
        houses.push(plotBy(lane, along, 10 * side, 6, 8))
      for (const row of [0.5, 1.5])
        fields.push(plotBy(lane, firstField + row * FIELD_LENGTH, 26 * side, 42, FIELD_LENGTH - 3))
    }
  }
  return { lanes, houses, fields, granary: plotBy(lanes[0], 21, -12, 8, 10) }
}

const recent = new WeakMap<Land, Map<number, Plan>>()

/** Each villager asks for the plan, so the latest few are remembered. */
export function planOf(land: Land, village: number): Plan {
  const plans = recent.get(land) ?? new Map<number, Plan>()
  if (plans.size > 256) plans.clear()
  const plan = plans.get(village) ?? drawPlan(land, village)
  recent.set(land, plans.set(village, plan))
  return plan
}

/** The doorstep that is nearest to a place in the world. */
export function doorNear(land: Land, place: Point): Point {
  const village = land.cellAt(place)
  const site = land.siteOf(village)
  const doors = planOf(land, village).houses.map(doorstepOf)
  const own = { x: place.x - site.x, y: 0, z: place.z - site.z }
  const door = doors.reduce((best, each) => (distanceOf(each, own) < distanceOf(best, own) ? each : best))
  return { x: site.x + door.x, y: 0, z: site.z + door.z }
}
