// Motion that was set in play, as the numbers that a record holds. docs/formats.md gives their order.
import {
  atan2,
  checkNumber,
  checkPositive,
  FarfieldError,
  type Point,
  type Rotation,
  setRotation,
} from '@farfield/base'
import { gapOf, lengthOf, type Motion, ORIGIN, type Sphere, UPRIGHT } from '../definitions/pose'

export type Course = readonly number[]

/** A place in the formation of a collective that it has joined. */
export const PLACE = 0
/** A straight line, which the population carries on. */
export const FREE = 1
/** The same while it is folded. While it is live, the game writes its position. */
export const DRIVEN = 2
export const ROUTE = 3

// Every course starts with its mode and a point. A place then has its number, and the others have these.
const [NUMBER, TURN, RADIUS] = [4, 4, 8]
// A line that moves goes on with a velocity, when it was at its point, and how long it lasts if its kind doesn't say.
const [VELOCITY, TIME, SECONDS] = [9, 12, 13]
// A route goes on with these, and then with a time and a point for each stop. Its own point is the place that it leads to.
const [GOAL, GOAL_NUMBER, TURNS, STOPS] = [9, 10, 11, 12]

// How a route turns what follows it: so that its −Z or its +X leads.
const [ABOUT_Y, ABOUT_Z] = [1, 2]

// What a leaf does at the end of a route.
export const REST = 0
export const TAKE_PLACE = 1
export const GO_HOME = 2

/** A position, a velocity and a rotation. */
export type Located = Float64Array
export const createLocated = (): Located => new Float64Array(10)

export const motionFrom = (at: Located): Required<Motion> => ({
  position: { x: at[0], y: at[1], z: at[2] },
  velocity: { x: at[3], y: at[4], z: at[5] },
  orientation: { qx: at[6], qy: at[7], qz: at[8], qw: at[9] },
})

export const pointOf = (course: Course): Point => ({ x: course[1], y: course[2], z: course[3] })

/** `number` is its place in a created collective's formation, or −1. */
export const placeAt = ({ x, y, z }: Point, number: number): Course => [PLACE, x, y, z, number]

/** The place that it has, or is on its way to. */
export const numberOf = (course: Course): number =>
  course[0] === PLACE ? course[NUMBER] : course[0] === ROUTE ? course[GOAL_NUMBER] : -1

export const isFree = (course: Course | null): boolean =>
  course !== null && (course[0] === FREE || course[0] === DRIVEN)

export const isMoving = (course: Course): boolean => isFree(course) && course.length > VELOCITY

/** Whether it is found by where it is, and not through a collective. */
export const isLoose = (course: Course | null): boolean => course !== null && course[0] !== PLACE

export const radiusOf = (course: Course): number => course[RADIUS]

export const goalOf = (course: Course): number => course[GOAL]

function checked(numbers: number[]): Course {
  for (const value of numbers) checkNumber('Each part of a position, a velocity and an orientation', value)
  return numbers
}

/** Rounded as a column will hold it, so that it makes no difference whether the leaf was ever live. */
const turnOf = ({ qx, qy, qz, qw }: Rotation): number[] => [qx, qy, qz, qw].map(Math.fround)

export function lineFrom(
  motion: Motion,
  time: number,
  { mode = FREE, radius = 0, seconds = 0, isChecked = true } = {},
): Course {
  const { position, velocity = ORIGIN, orientation = UPRIGHT } = motion
  const start = [mode, position.x, position.y, position.z, ...turnOf(orientation), radius]
  const moves = velocity.x !== 0 || velocity.y !== 0 || velocity.z !== 0
  const course = moves ? [...start, velocity.x, velocity.y, velocity.z, time, seconds] : start
  return isChecked ? checked(course) : course
}

export interface RouteOptions {
  /** In metres a second. */
  speed: number
  /** Whether it turns within its kind's plane to face the way that it goes. Default true. */
  turns?: boolean
}

export interface Goal {
  readonly goal: number
  readonly offset: Point
  readonly number: number
}

const NO_GOAL: Goal = { goal: REST, offset: ORIGIN, number: -1 }

export function routeFrom(
  from: Required<Motion>,
  time: number,
  points: readonly Point[],
  options: RouteOptions,
  plane: 'xz' | 'xy',
  radius = 0,
  end = NO_GOAL,
): Course {
  const speed = checkPositive("A route's speed", options.speed)
  if (points.length === 0) throw new FarfieldError('A route needs at least one point to go to.')
  const { offset } = end
  const course = [
    ROUTE,
    offset.x,
    offset.y,
    offset.z,
    ...turnOf(from.orientation),
    radius,
    end.goal,
    end.number,
    (options.turns ?? true) ? (plane === 'xy' ? ABOUT_Z : ABOUT_Y) : 0,
  ]
  let [last, when] = [from.position, time]
  for (const point of [last, ...points]) {
    when += gapOf(point, last) / speed
    course.push(when, point.x, point.y, point.z)
    last = point
  }
  return checked(course)
}

/** A route that doesn't turn, from a time and a point for each of its stops. */
export const routeThrough = (stops: readonly number[], radius: number, facing = UPRIGHT): Course => [
  ...[ROUTE, 0, 0, 0, ...turnOf(facing), radius, REST, -1, 0],
  ...stops,
]

/** When something must be done about it: a route arrives, or a line that was kept going in view runs out. */
export function endOf(course: Course | null): number {
  if (course?.[0] === ROUTE) return course[course.length - 4]
  return course && isMoving(course) && course[SECONDS] > 0 ? course[TIME] + course[SECONDS] : Number.NaN
}

export function hasStopped(course: Course, coast: number, time: number): boolean {
  return isMoving(course) && time - course[TIME] >= Math.max(coast, course[SECONDS])
}

const facing = { qx: 0, qy: 0, qz: 0, qw: 1 }

function locateOnRoute(course: Course, time: number, out: Located): void {
  const legs = (course.length - STOPS) / 4 - 1
  let low = 0
  for (let high = legs - 1; low < high; ) {
    const middle = (low + high + 1) >> 1
    if (course[STOPS + 4 * middle] <= time) low = middle
    else high = middle - 1
  }
  const from = STOPS + 4 * low
  const seconds = course[from + 4] - course[from]
  const isOver = time >= course[from + 4]
  const elapsed = Math.max(time - course[from], 0)
  for (let axis = 1; axis <= 3; axis++) {
    const speed = isOver || seconds === 0 ? 0 : (course[from + 4 + axis] - course[from + axis]) / seconds
    out[axis - 1] = isOver ? course[from + 4 + axis] : course[from + axis] + speed * elapsed
    out[axis + 2] = speed
  }
  const isFlat = course[TURNS] === ABOUT_Z
  const x = course[from + 5] - course[from + 1]
  const down = isFlat ? course[from + 6] - course[from + 2] : course[from + 7] - course[from + 3]
  if (!course[TURNS] || (x === 0 && down === 0)) return
  if (isFlat) setRotation(facing, 0, 0, atan2(down, x))
  else setRotation(facing, atan2(-x, -down), 0)
  out[6] = 0
  out[7] = isFlat ? 0 : Math.fround(facing.qy)
  out[8] = isFlat ? Math.fround(facing.qz) : 0
  out[9] = Math.fround(facing.qw)
}

/** For any course but a place. A line goes on for `coast` seconds, and then stops. */
export function locateOn(course: Course, coast: number, time: number, out: Located): void {
  for (let i = 0; i < 4; i++) out[6 + i] = course[TURN + i]
  if (course[0] === ROUTE) {
    locateOnRoute(course, time, out)
    return
  }
  const moves = course.length > VELOCITY
  const lasts = moves ? Math.max(coast, course[SECONDS]) : 0
  const elapsed = moves ? Math.max(time - course[TIME], 0) : 0
  for (let axis = 0; axis < 3; axis++) {
    const speed = moves ? course[VELOCITY + axis] : 0
    out[axis] = course[1 + axis] + speed * Math.min(elapsed, lasts)
    out[3 + axis] = elapsed < lasts || elapsed === 0 ? speed : 0
  }
}

/** Writes a sphere that holds it at any time. */
export function boundCourse(course: Course, coast: number, out: Sphere): void {
  const low = [course[1], course[2], course[3]]
  const high = [...low]
  for (let axis = 0; axis < 3; axis++) {
    if (isMoving(course)) high[axis] += course[VELOCITY + axis] * Math.max(coast, course[SECONDS])
    for (let at = STOPS + 1 + axis; course[0] === ROUTE && at < course.length; at += 4) {
      low[axis] = at < STOPS + 4 ? course[at] : Math.min(low[axis], course[at])
      high[axis] = at < STOPS + 4 ? course[at] : Math.max(high[axis], course[at])
    }
  }
  out.x = (low[0] + high[0]) / 2
  out.y = (low[1] + high[1]) / 2
  out.z = (low[2] + high[2]) / 2
  out.radius = lengthOf(high[0] - low[0], high[1] - low[1], high[2] - low[2]) / 2 + course[RADIUS]
}

/** Whether numbers that were loaded make a course. */
export function isCourse(course: unknown): boolean {
  if (!Array.isArray(course) || !course.every(Number.isFinite)) return false
  if (course[0] === ROUTE) return course.length >= STOPS + 8 && course.length % 4 === 0
  if (course[0] === PLACE) return course.length === NUMBER + 1
  return isFree(course) && (course.length === VELOCITY || course.length === SECONDS + 1)
}
