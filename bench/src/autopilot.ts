// A driver for the endless city who has only the pedals and the wheel, so that whatever the car hits slows it.
import type { Game, Input } from '../../examples/endless-city/sim'
import { BLOCK, wrap } from '../../examples/endless-city/sim/grid'

const STRAIGHT = 11 * BLOCK
const CORNER_SPEED = 12
/** In m/s². The brakes can do a little more. */
const BRAKING = 28

/** Goes north and east by turns, down the middle of the street, and honks and drops a cone every 10 s. */
export function createAutopilot({ driver, scheduler }: Game) {
  const { time, hertz } = scheduler
  /** The route starts at the origin, so this is the way along it. */
  const metres = (): number => driver.x - driver.z
  let slowSteps = 0
  let backingSteps = 0

  function bearingOf(along: number): number {
    const pairs = Math.floor(along / (2 * STRAIGHT))
    const rest = along - pairs * 2 * STRAIGHT
    const x = pairs * STRAIGHT + Math.max(rest - STRAIGHT, 0)
    const z = -pairs * STRAIGHT - Math.min(rest, STRAIGHT)
    return Math.atan2(driver.x - x, driver.z - z)
  }

  function steer(): Input {
    const right = 3 * wrap(driver.yaw - bearingOf(metres() + 8 + Math.abs(driver.speed) / 3))
    slowSteps = Math.abs(driver.speed) < 3 ? slowSteps + 1 : 0
    if (slowSteps > hertz) backingSteps = hertz
    // Backing off with the wheel over makes the next try come at another angle.
    if (backingSteps-- > 0) {
      slowSteps = 0
      return { ahead: -1, right: Math.sin(time.steps / hertz) > 0 ? 1 : -1 }
    }
    const toCorner = Math.max(STRAIGHT - (metres() % STRAIGHT) - 15, 0)
    const isTooFast = driver.speed ** 2 > CORNER_SPEED ** 2 + 2 * BRAKING * toCorner
    const beat = time.steps % (10 * hertz)
    return { ahead: isTooFast ? -1 : 1, right, act: beat === hertz ? 'honk' : beat === 6 * hertz ? 'drop' : undefined }
  }

  return { metres, steer }
}
