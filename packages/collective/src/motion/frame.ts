// All that placing a leaf needs of its collective, in one array: a basis, how fast that changes, the centre's velocity,
// its position and rotation, and the time that all those are of. That is infinite for a collective that never moves.
import type { Located } from './course'

export const RATES = 9
export const SPEED = 18
export const CENTRE = 21
export const STAMP = 28

export const createFrame = (): Float64Array => new Float64Array(STAMP + 1).fill(Number.NaN)

export const isFrameOf = (frame: Float64Array, time: number): boolean =>
  frame[STAMP] === time || frame[STAMP] === Number.POSITIVE_INFINITY

/** One coordinate of an offset in the world's axes. `axis` may also count from `RATES`, for how fast that changes. */
export const along = (basis: Float64Array, axis: number, x: number, y: number, z: number): number =>
  basis[axis] * x + basis[axis + 3] * y + basis[axis + 6] * z

/** Takes a point that is fixed in the frame to the world. */
export function placeInFrame(frame: Float64Array, out: Located): void {
  const x = out[0]
  const y = out[1]
  const z = out[2]
  for (let axis = 0; axis < 3; axis++) {
    out[axis] = frame[CENTRE + axis] + along(frame, axis, x, y, z)
    out[3 + axis] = frame[SPEED + axis] + along(frame, RATES + axis, x, y, z)
  }
  out[6] = frame[CENTRE + 3]
  out[7] = frame[CENTRE + 4]
  out[8] = frame[CENTRE + 5]
  out[9] = frame[CENTRE + 6]
}
