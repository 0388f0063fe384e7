import { HERTZ, type Input } from './rules'

const STEERING = [0.1, 0.6, 0, 0.8, -0.3, 0.5, 0.2]

/** Flies wide, uneven loops, whatever the sheep do, so every stage gets the same input. */
export function createPlayer(): () => Input {
  const input = { steer: 0, throttle: 1 }
  let steps = 0
  return () => {
    input.steer = STEERING[Math.floor(steps++ / (2 * HERTZ)) % STEERING.length]
    return input
  }
}
