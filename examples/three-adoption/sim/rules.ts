// The rules, which every stage shares.
import { FLOCK_SIZE, FLOCK_SPACING, type Spot } from './meadow'

export const HERTZ = 60
export const BEAM_RADIUS = 3.5
export const STRAY = 8
const SPEED = 18
const TURN_RATE = 1.8
const FRIGHT_RADIUS = 13
const FLEEING_SPEED = 6
const RETURNING_SPEED = 3

/** Each from −1 to 1. */
export interface Input {
  steer: number
  throttle: number
}

export interface Saucer extends Spot {
  /** The rules all happen on the ground. */
  readonly y: 0
  readonly heading: Spot
  speed: number
  score: number
  /** How many steps it has flown, which is the game's clock. */
  steps: number
}

export interface GameOptions {
  seed: number
  /** How many sheep. */
  size: number
  /** The round so far, when it goes on from another stage. The game plays on in these. */
  saucer?: Saucer
  caught?: number[]
}

export interface Game {
  readonly saucer: Saucer
  /** The sheep that are gone, counted from 0. */
  readonly caught: number[]
  /** Plays one fixed step. */
  step(input: Input): void
  dispose?(): void
}

export function createSaucer(sheep: number): Saucer {
  const middle = Math.floor(Math.sqrt(sheep / FLOCK_SIZE) / 2) * FLOCK_SPACING - FLOCK_SPACING / 2
  return { x: middle, y: 0, z: middle, heading: { x: 0, z: -1 }, speed: 0, score: 0, steps: 0 }
}

export function fly(saucer: Saucer, { steer, throttle }: Input, dt: number): void {
  const { heading } = saucer
  const x = heading.x - heading.z * steer * TURN_RATE * dt
  const z = heading.z + heading.x * steer * TURN_RATE * dt
  const length = Math.sqrt(x * x + z * z)
  heading.x = x / length
  heading.z = z / length
  saucer.steps++
  saucer.speed += (throttle * SPEED - saucer.speed) * 3 * dt
  saucer.x += heading.x * saucer.speed * dt
  saucer.z += heading.z * saucer.speed * dt
}

/**
 * Moves a sheep that is at (x, z) away from the saucer, or else back to its place. `stray` is how far it is from that.
 * Returns whether the beam has it.
 */
export function shy(
  saucer: Saucer,
  x: number,
  z: number,
  stray: { x: Float64Array; z: Float64Array },
  sheep: number,
  dt: number,
): boolean {
  const awayX = x - saucer.x
  const awayZ = z - saucer.z
  const range = Math.sqrt(awayX * awayX + awayZ * awayZ)
  if (range < BEAM_RADIUS) return true
  const isFrightened = range < FRIGHT_RADIUS
  const push = isFrightened ? (FLEEING_SPEED * dt) / range : 0
  const strayX = stray.x[sheep] + awayX * push
  const strayZ = stray.z[sheep] + awayZ * push
  const length = Math.sqrt(strayX * strayX + strayZ * strayZ)
  if (length === 0) return false
  const allowed = isFrightened ? Math.min(length, STRAY) : Math.max(0, length - RETURNING_SPEED * dt)
  stray.x[sheep] = (strayX * allowed) / length
  stray.z[sheep] = (strayZ * allowed) / length
  return false
}
