// All that placing a leaf needs of its collective, in one array: a basis, how fast that changes, the centre's velocity,
// its position and rotation, and the time that all those are of. That is infinite for a collective that never moves.
import type { Located } from './course'

export const [RATES, VELOCITY, CENTRE, STAMP] = [9, 18, 21, 28]

export const createFrame = (): Float64Array => new Float64Array(STAMP + 1).fill(Number.NaN)

export const isFrameOf = (frame: Float64Array, time: number): boolean =>
  frame[STAMP] === time || frame[STAMP] === Number.POSITIVE_INFINITY

/** Of a point that is fixed in the frame, as three numbers in an array. */
export function placeInFrame(frame: Float64Array, numbers: Float64Array, at: number, out: Located): void {
  const x = numbers[at]
  const y = numbers[at + 1]
  const z = numbers[at + 2]
  out[0] = frame[CENTRE] + (frame[0] * x + frame[3] * y + frame[6] * z)
  out[1] = frame[CENTRE + 1] + (frame[1] * x + frame[4] * y + frame[7] * z)
  out[2] = frame[CENTRE + 2] + (frame[2] * x + frame[5] * y + frame[8] * z)
  out[3] = frame[VELOCITY] + (frame[RATES] * x + frame[RATES + 3] * y + frame[RATES + 6] * z)
  out[4] = frame[VELOCITY + 1] + (frame[RATES + 1] * x + frame[RATES + 4] * y + frame[RATES + 7] * z)
  out[5] = frame[VELOCITY + 2] + (frame[RATES + 2] * x + frame[RATES + 5] * y + frame[RATES + 8] * z)
  out[6] = frame[CENTRE + 3]
  out[7] = frame[CENTRE + 4]
  out[8] = frame[CENTRE + 5]
  out[9] = frame[CENTRE + 6]
}
