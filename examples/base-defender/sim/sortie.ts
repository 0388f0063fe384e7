// Where every squadron is at any time. The armada is one long column that flies along +Z, over the base at the origin.
import { atan2, cos, setRotation, sin } from '@farfield/base'
import type { Birth, Pose } from '@farfield/collective'
import type { Draw } from '@farfield/memento'

export const SQUADRON_SIZE = 100
const SQUADRON_RADIUS = 190
const SPEED = 90
/** With a swoop from the widest lane on top of that. */
export const TOP_SPEED = 180
const FIRST_ARRIVAL = 11
const SECONDS_APART = 1.2
const WIDEST_LANE = 2000
const WIDEST_TURN = 700
const HIGHEST = 900
/** Seconds from the base at which a squadron is halfway between its lane and its pass. */
const SWOOP = 20
const SHOTS_PER_PASS = 4

/** One squadron's orders. Raiders dive on the base, circle once and dive again. The rest fly on overhead. */
export interface Sortie {
  readonly isRaider: boolean
  /** When it is first abreast of the base. */
  readonly arrival: number
  readonly laneX: number
  readonly laneY: number
  readonly passX: number
  readonly passY: number
  /** The radius of its circle: positive to its left, and 0 for none. */
  readonly turn: number
  readonly circling: number
}

const secondsToCircle = (radius: number): number => (2 * Math.PI * Math.abs(radius)) / SPEED
const earliestArrival = (leaf: number): number => FIRST_ARRIVAL + Math.floor(leaf / SQUADRON_SIZE) * SECONDS_APART
const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max)
/** Seconds of straight flight past the base, which stand still during the circle. */
const progress = (since: number, circling: number): number => (since < 0 ? since : Math.max(0, since - circling))

export function planSortie(draw: Draw, { first }: Birth): Sortie {
  const isRaider = (first / SQUADRON_SIZE) % 3 === 0
  const laneX = draw('lane').between(-WIDEST_LANE, WIDEST_LANE) * (isRaider ? 0.7 : 1)
  const laneY = draw('height').between(380, HIGHEST)
  const turn = isRaider ? draw('turn').between(500, WIDEST_TURN) * (laneX > 0 ? -1 : 1) : 0
  return {
    isRaider,
    arrival: earliestArrival(first) + draw('delay').between(0, SECONDS_APART),
    laneX,
    laneY,
    passX: isRaider ? draw('pass').between(-110, 110) : laneX * 0.8,
    passY: isRaider ? draw('dive').between(115, 190) : laneY,
    turn,
    circling: secondsToCircle(turn),
  }
}

export function flySortie(sortie: Sortie, time: number, pose: Pose): void {
  const { laneX, laneY, passX, passY, turn, circling } = sortie
  const since = time - sortie.arrival
  const along = progress(since, circling) / SWOOP
  const closeness = 1 / (1 + along * along)
  const closing = (-2 * along * closeness * closeness) / (SWOOP * SPEED)
  const angle = turn === 0 ? 0 : (clamp(since, 0, circling) * SPEED) / Math.abs(turn)
  const sine = sin(angle)
  const versine = 1 - cos(angle)
  const climb = 0.12
  pose.x = laneX + (passX - laneX) * closeness + turn * versine
  pose.y = laneY + (passY - laneY) * closeness + Math.abs(turn) * climb * versine
  pose.z = along * SWOOP * SPEED + Math.abs(turn) * sine
  pose.radius = SQUADRON_RADIUS

  const sideways = (passX - laneX) * closing + Math.sign(turn) * sine
  const banking = clamp((Math.min(since, circling - since) + 1) / 4, 0, 1)
  const roll = Math.sign(turn) * 0.4 * banking * banking * (3 - 2 * banking)
  setRotation(pose, atan2(-sideways, versine - 1), (passY - laneY) * closing + climb * sine, roll)
}

/** A run of squadrons in the column. */
export interface Stretch {
  readonly earliest: number
  readonly latest: number
}

export const planStretch = (_: Draw, { first, size }: Birth): Stretch => ({
  earliest: earliestArrival(first),
  latest: earliestArrival(first + size - 1) + SECONDS_APART,
})

export function boundStretch({ earliest, latest }: Stretch, time: number, pose: Pose): void {
  const front = (time - earliest) * SPEED + WIDEST_TURN
  const back = progress(time - latest, secondsToCircle(WIDEST_TURN)) * SPEED - WIDEST_TURN
  pose.y = HIGHEST / 2
  pose.z = (front + back) / 2
  pose.radius = (front - back) / 2 + WIDEST_LANE + SQUADRON_RADIUS
}

/** How many shots each of a squadron's aircraft has had by `time`, counting part of one. */
export function shotsBy({ isRaider, arrival, circling }: Sortie, time: number): number {
  if (!isRaider) return 0
  const diving = time - arrival + 7
  return SHOTS_PER_PASS * (clamp(diving / 6, 0, 1) + clamp((diving - circling) / 6, 0, 1))
}

/** Seconds until a raider is next over the base. */
export function secondsToPass({ isRaider, arrival, circling }: Sortie, time: number): number {
  if (!isRaider || time > arrival + circling) return Number.POSITIVE_INFINITY
  return arrival - time + (time > arrival ? circling : 0)
}

/** When the last of `size` aircraft has made its last pass. */
export const raidEndsAt = (size: number): number => earliestArrival(size) + secondsToCircle(WIDEST_TURN)
