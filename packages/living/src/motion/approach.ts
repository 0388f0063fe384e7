import { STOP } from '../sheets/tracks'

const NEVER = Number.POSITIVE_INFINITY

/** The gap between two things that move in straight lines. Its square is a quadratic in the time since `start`. */
export class Approach {
  private start = 0.5
  private end = 0.5
  private speedSquared = 0.5
  private closing = 0.5
  private gapSquared = 0.5

  /** Takes two lines from `Tracks.writeLine`. Their order makes no difference, even to the last bit. */
  set(first: Float64Array, second: Float64Array): this {
    const start = Math.max(first[0], second[0])
    this.start = start
    this.end = Math.min(first[STOP], second[STOP])
    this.speedSquared = this.closing = this.gapSquared = 0
    for (let axis = 1; axis < STOP; axis++) {
      const speed = first[STOP + axis] - second[STOP + axis]
      const own = first[axis] + first[STOP + axis] * (start - first[0])
      const gap = own - (second[axis] + second[STOP + axis] * (start - second[0]))
      this.speedSquared += speed * speed
      this.closing -= gap * speed
      this.gapSquared += gap * gap
    }
    return this
  }

  squaredGapAt(time: number): number {
    const elapsed = time - this.start
    return this.gapSquared + (this.speedSquared * elapsed - 2 * this.closing) * elapsed
  }

  /** The first time from `now` on that they are within a range, unless a line ends before that. */
  meetsAt(range: number, now: number): number {
    if (this.speedSquared === 0) return this.gapSquared <= range * range ? now : NEVER
    const time = this.crossing(range, 1) > now ? Math.max(this.crossing(range, -1), now) : NEVER
    return time <= this.end ? time : NEVER
  }

  /** The time from which they stay out of a range. */
  partsAt(range: number, now: number): number {
    if (this.speedSquared === 0) return this.gapSquared <= range * range ? NEVER : now
    const leaves = this.crossing(range, 1)
    const time = Number.isNaN(leaves) ? now : Math.max(leaves, now)
    return time <= this.end ? time : NEVER
  }

  /** The earlier with −1 and the later with 1. It is NaN if they are never that near. */
  private crossing(range: number, sign: number): number {
    const { closing, speedSquared } = this
    const discriminant = closing * closing - speedSquared * (this.gapSquared - range * range)
    return this.start + (closing + sign * Math.sqrt(discriminant)) / speedSquared
  }
}
