// Houses, for those who must keep out of them and those who step out of them.
import type { Point } from '@farfield/base'
import { distanceOf, type Land } from './land'
import { doorstepOf, FRONTAGE, granaryBy, houseBy, type Lane, lanesOf, type Plot, pointBy } from './plan'

/** How far people keep from a wall. */
const ELBOW = 0.4
/** The farthest that `stepOutside` moves anyone. */
export const THICKEST = 4 + 2 * ELBOW

const alongOf = (lane: Lane, { x, z }: Point): number => x * lane.x + z * lane.z
const asideOf = (lane: Lane, { x, z }: Point): number => x * lane.z - z * lane.x
const moved = (point: Point, by: Point, sign: number): Point => ({
  x: point.x + sign * by.x,
  y: point.y,
  z: point.z + sign * by.z,
})

function houseNear(lane: Lane, point: Point): Plot {
  const row = Math.min(Math.max(Math.round((alongOf(lane, point) - lane.firstHouse) / FRONTAGE), 0), lane.rows - 1)
  return houseBy(lane, row, asideOf(lane, point) < 0 ? -1 : 1)
}

function outside({ lane, along, aside, width, length }: Plot, point: Point): Point | undefined {
  const [ahead, across] = [alongOf(lane, point) - along, asideOf(lane, point) - aside]
  const [toGable, toWall] = [length / 2 + ELBOW - Math.abs(ahead), width / 2 + ELBOW - Math.abs(across)]
  if (toGable <= 0 || toWall <= 0) return undefined
  const push =
    toGable < toWall
      ? pointBy(lane, ahead < 0 ? -toGable : toGable, 0)
      : pointBy(lane, 0, across < 0 ? -toWall : toWall)
  return moved(point, push, 1)
}

/** The nearest place that is not in a building, or undefined if this one isn't. */
export function stepOutside(land: Land, place: Point): Point | undefined {
  const village = land.cellAt(place)
  if (land.people[village] === 0) return undefined
  const [site, lanes] = [land.siteOf(village), lanesOf(land, village)]
  const point = moved(place, site, -1)
  let free = outside(granaryBy(lanes), point)
  for (const lane of lanes) free ??= outside(houseNear(lane, point), point)
  return free && moved(free, site, 1)
}

/** The nearest doorstep. Out on the road there is none. */
export function doorNear(land: Land, place: Point): Point | undefined {
  const village = land.cellAt(place)
  const [site, lanes] = [land.siteOf(village), lanesOf(land, village)]
  const point = moved(place, site, -1)
  if (land.people[village] === 0 || distanceOf(place, site) > lanes[0].length + 20) return undefined
  const doors = lanes.map((lane) => doorstepOf(houseNear(lane, point)))
  return moved(doors.sort((a, b) => distanceOf(a, point) - distanceOf(b, point))[0], site, 1)
}
