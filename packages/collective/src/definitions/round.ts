// A path that is given as a timetable.
import { atan2, checkNumber, checkPositive, cos, FarfieldError, type Point, sin } from '@farfield/base'
import type { Pose } from './pose'

/** One line of a round's timetable. */
export interface RoundStop {
  /** In the collective's frame. A missing coordinate is 0. */
  readonly place: Partial<Point>
  /** When it gets there, in seconds. */
  readonly arrive: number
  /** When it sets off for the next stop. Default: as it arrives. */
  readonly leave?: number
}

/** The options of `createRound`. */
export interface RoundOptions {
  /** The seconds after which the round repeats. */
  readonly period: number
  /** The ground that it turns on, to face the way that it goes. Default `'xz'`. */
  readonly plane?: 'xz' | 'xy'
}

/** A timetable that repeats, for `followRound`. */
export interface Round extends Required<RoundOptions> {
  /** Some numbers for each stop, and then for the first stop again, a period later. */
  readonly numbers: readonly number[]
}

// A stop has its times and its place, and then the sine and cosine of half the turn with which it is reached.
const [ARRIVE, LEAVE, X, Y, Z, SINE, COSINE, STRIDE] = [0, 1, 2, 3, 4, 5, 6, 7]

function numbersOf({ place, arrive, leave = arrive }: RoundStop, index: number): number[] {
  const { x = 0, y = 0, z = 0 } = place
  checkNumber(`The arrive of a round's stop ${index}`, arrive)
  checkNumber(`The leave of a round's stop ${index}`, leave, arrive)
  for (const value of [x, y, z]) checkNumber(`Each coordinate of a round's stop ${index}`, value)
  return [arrive, leave, x, y, z, 0, 1]
}

function checkLeg(from: number[], to: number[], index: number, isLast: boolean): void {
  const isSamePlace = from[X] === to[X] && from[Y] === to[Y] && from[Z] === to[Z]
  // Adding the period may round, so a round that ends just as it begins again can seem a hair too long.
  if (isSamePlace ? to[ARRIVE] >= from[LEAVE] - 1e-6 : to[ARRIVE] > from[LEAVE]) return
  const next = isLast ? 'be back at stop 0' : `reach stop ${index + 1}`
  const cure = isLast ? 'Give it a longer period' : 'List the stops in order, with time to walk between them'
  throw new FarfieldError(
    `A round leaves stop ${index} at ${from[LEAVE]} s, so it can't ${next} at ${to[ARRIVE]} s. ${cure}.`,
  )
}

/**
 * Makes a round that goes from stop to stop in straight lines, and from the last back to the first. Return it from a
 * kind's `traits`, and give the kind `followRound` as its `path`.
 */
export function createRound(stops: readonly RoundStop[], { period, plane = 'xz' }: RoundOptions): Round {
  checkPositive("A round's period", period)
  if (plane !== 'xz' && plane !== 'xy')
    throw new FarfieldError(`The plane of a round must be 'xz' or 'xy', but is ${plane}.`)
  if (stops.length === 0) throw new FarfieldError('A round needs at least one stop.')
  const rows = stops.map(numbersOf)
  rows.push(rows[0].map((value, at) => (at <= LEAVE ? value + period : value)))
  const turns = stops.map((_, index) => {
    const [from, to] = [rows[index], rows[index + 1]]
    checkLeg(from, to, index, index === stops.length - 1)
    const [x, y, z] = [to[X] - from[X], to[Y] - from[Y], to[Z] - from[Z]]
    if (x === 0 && (plane === 'xy' ? y : z) === 0) return null
    return plane === 'xy' ? atan2(y, x) : atan2(-x, -z)
  })
  // A leg that covers no ground keeps the turn of the one before, which for the first leg is the last.
  let turn = turns.reduce<number>((last, each) => each ?? last, 0)
  for (const [index, row] of rows.entries()) {
    turn = turns[index - 1] ?? turn
    row[SINE] = sin(turn / 2)
    row[COSINE] = cos(turn / 2)
  }
  return { period, plane, numbers: rows.flat() }
}

/** Writes where a round is at any time, facing the way that it goes or last went. It fits `path` and `advance`. */
export function followRound({ period, plane, numbers }: Round, time: number, pose: Pose): void {
  const now = time - period * Math.floor((time - numbers[ARRIVE]) / period)
  let at = 0
  while (at + STRIDE < numbers.length && numbers[at + LEAVE] < now) at += STRIDE
  const from = Math.max(at - STRIDE, 0)
  const seconds = numbers[at + ARRIVE] - numbers[from + LEAVE]
  const shareLeft = seconds > 0 ? Math.max(numbers[at + ARRIVE] - now, 0) / seconds : 0
  pose.x = numbers[at + X] + shareLeft * (numbers[from + X] - numbers[at + X])
  pose.y = numbers[at + Y] + shareLeft * (numbers[from + Y] - numbers[at + Y])
  pose.z = numbers[at + Z] + shareLeft * (numbers[from + Z] - numbers[at + Z])
  pose.qx = 0
  pose.qy = plane === 'xy' ? 0 : numbers[at + SINE]
  pose.qz = plane === 'xy' ? numbers[at + SINE] : 0
  pose.qw = numbers[at + COSINE]
}
