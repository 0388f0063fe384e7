// A villager's day, in closed form: from the doorstep into the lane, along it, and off it to work, and then back.
import { atan2, cos, type Point, sin } from '@farfield/base'
import type { Pose } from '@farfield/collective'
import type { Draw } from '@farfield/memento'
import { distanceOf } from './land'
import { doorstepOf, fieldBy, GREEN_RADIUS, houseBy, type Lane, type Plot, pointBy } from './plan'

/** In seconds. Time 0 is early in the morning, when the first are on their way. */
export const DAY = 720
export const TOP_PACE = 1.6
const DAWN = -130
const WORKING_DAY = 540

export interface Commute {
  /** From home to work. */
  readonly points: readonly Point[]
  readonly length: number
  readonly setsOut: number
  readonly pace: number
}

export function houseOf(lanes: readonly Lane[], draw: Draw): Plot {
  const lane = draw('lane').pick(lanes)
  return houseBy(lane, draw('house').integer(0, lane.rows - 1), draw('side').pick([-1, 1]))
}

/** Farmers go to a field on their own lane, and everyone else to the green. */
export function planCommute(lanes: readonly Lane[], draw: Draw, isFarmer: boolean): Commute {
  const house = houseOf(lanes, draw)
  const { lane } = house
  const verge = draw('verge').between(-2.5, 2.5)
  const field = fieldBy(lane, draw('field').integer(0, 1), draw('field side').pick([-1, 1]))
  const { x, z } = draw('strip').inBox(field.width - 2, 0, field.length - 2)
  const along = isFarmer ? field.along + z : GREEN_RADIUS
  const work = isFarmer ? pointBy(lane, along, field.aside + x) : draw('pitch').inDisc(GREEN_RADIUS)
  const points = [doorstepOf(house), pointBy(lane, house.along, verge), pointBy(lane, along, verge), work]
  const length = points.reduce((sum, point, i) => sum + distanceOf(point, points[Math.max(i - 1, 0)]), 0)
  const setsOut = DAWN + draw('sets out').between(0, DAY - WORKING_DAY)
  return { points, length, setsOut, pace: draw('pace').between(1.2, TOP_PACE) }
}

export function walkCommute({ points, length, setsOut, pace }: Commute, time: number, pose: Pose): void {
  const hour = (time - setsOut + DAY) % DAY
  let left = Math.max(Math.min(hour * pace, length, (WORKING_DAY - hour) * pace), 0)
  let leg = 1
  for (; leg < points.length - 1 && left > distanceOf(points[leg - 1], points[leg]); leg++)
    left -= distanceOf(points[leg - 1], points[leg])
  const [from, to] = [points[leg - 1], points[leg]]
  const share = left / distanceOf(from, to)
  pose.x = from.x + (to.x - from.x) * share
  pose.z = from.z + (to.z - from.z) * share
  // Everyone faces along their own −Z.
  const yaw = atan2(from.x - to.x, from.z - to.z) + (hour > WORKING_DAY - length / pace ? Math.PI : 0)
  pose.qy = sin(yaw / 2)
  pose.qw = cos(yaw / 2)
}
