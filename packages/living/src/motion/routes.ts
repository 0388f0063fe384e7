import { checkPositive, FarfieldError, type Point } from '@farfield/base'
import type { Stop } from '../definitions/events'
import type { Grid } from '../sheets/grid'
import type { Sheet } from '../sheets/sheet'
import { STOP } from '../sheets/tracks'

/** The least that a route takes, so that a party which sets out again on each arrival can't stop time. */
const MOMENT = 1 / 1024

/** In cells of the grid. Each cell that a party crosses is work, and a cell's coordinates are 32 bits. */
const MOST_CELLS_A_SECOND = 10_000
const MOST_CELLS = 0x40000000

export function checkPlace({ grid }: Sheet, what: string, x: number, y: number, z: number): void {
  const farthest = MOST_CELLS * (grid as Grid).cellSize
  if (Math.abs(x) <= farthest && Math.abs(y) <= farthest && Math.abs(z) <= farthest) return
  throw new FarfieldError(`${what} must be within ${farthest} m of the origin, but is (${x}, ${y}, ${z}).`)
}

function checkSpeed({ grid }: Sheet, speed: number, leeway = 1): void {
  const fastest = MOST_CELLS_A_SECOND * (grid as Grid).cellSize
  if (!(speed >= 0 && speed <= leeway * fastest))
    throw new FarfieldError(`A route's speed must be at most ${fastest}, but is ${speed}. Pass a larger cellSize.`)
}

function lengthOfLeg(stops: readonly number[], end: number): number {
  const x = stops[end + 1] - stops[end + 1 - STOP]
  const y = stops[end + 2] - stops[end + 2 - STOP]
  const z = stops[end + 3] - stops[end + 3 - STOP]
  return Math.sqrt(x * x + y * y + z * z)
}

/** A time and a point for each stop, from where a party is. */
export function planRoute(sheet: Sheet, from: Point, time: number, points: readonly Point[], speed: number): number[] {
  checkSpeed(sheet, checkPositive("A route's speed", speed))
  if (points.length === 0) throw new FarfieldError('A route needs at least one point to go to.')
  const stops = [time, from.x, from.y, from.z]
  for (const { x, y, z } of points) {
    checkPlace(sheet, 'Each point of a route', x, y, z)
    const end = stops.push(0, x, y, z) - STOP
    stops[end] = stops[end - STOP] + lengthOfLeg(stops, end) / speed
  }
  const last = stops.length - STOP
  stops[last] = Math.max(stops[last], time + MOMENT)
  if (!Number.isFinite(stops[last])) throw new FarfieldError(`At a speed of ${speed}, this route would never end.`)
  return stops
}

/** Refuses stops that were loaded, unless `planRoute` could have made them. */
export function checkRoute(sheet: Sheet, stops: readonly number[]): void {
  for (let at = 0; at < stops.length; at += STOP) {
    checkPlace(sheet, 'In the saved living, each point of a route', stops[at + 1], stops[at + 2], stops[at + 3])
    // A leg may be too short for the clock to tell.
    const seconds = at === 0 ? 0 : stops[at] - stops[at - STOP]
    if (at > 0)
      checkSpeed(sheet, seconds < 0 ? Number.POSITIVE_INFINITY : lengthOfLeg(stops, at) / Math.max(seconds, MOMENT), 2)
  }
}

export const stopsFrom = (numbers: readonly number[]): Stop[] =>
  Array.from({ length: numbers.length / STOP }, (_, i) => {
    const [time, x, y, z] = numbers.slice(STOP * i, STOP * (i + 1))
    return { time, x, y, z }
  })
