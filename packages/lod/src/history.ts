import { checkNumber, FarfieldError } from '@farfield/base'
import type { Ladder } from './ladder'

export const NEVER = Number.NEGATIVE_INFINITY

/** When each thing last changed level, for its dwell and its fade. A ladder with neither needs no columns. */
export class History {
  readonly isKept: boolean
  readonly changedAt: Float64Array
  readonly fadeStarts: Float64Array
  readonly previous: Uint8Array

  constructor(
    private readonly ladder: Ladder,
    capacity: number,
  ) {
    this.isKept = ladder.dwell > 0 || ladder.fade > 0
    this.changedAt = new Float64Array(this.isKept ? capacity : 0)
    this.fadeStarts = new Float64Array(ladder.fade > 0 ? capacity : 0)
    this.previous = new Uint8Array(this.fadeStarts.length)
  }

  checkTime(now: number): void {
    if (this.isKept && !Number.isFinite(now)) {
      throw new FarfieldError(
        `A ladder with a dwell or a fade needs the time passed to choose or set, but it is ${now}.`,
      )
    }
  }

  /** At a time of `NEVER`, the thing is free to move and fully faded in. */
  record(id: number, from: number, to: number, now: number): void {
    const { fade } = this.ladder
    if (now !== NEVER) this.checkTime(now)
    if (this.isKept) this.changedAt[id] = now
    if (fade === 0 || (from === to && now !== NEVER)) return
    // Turning back in the middle of a fade goes on from the same picture.
    const shown = now !== NEVER && to === this.previous[id] ? 1 - this.fadeOf(id, now) : 0
    this.fadeStarts[id] = now - shown * fade
    this.previous[id] = now === NEVER ? to : from
  }

  isDwelling(id: number, now: number): boolean {
    return this.isKept && now < this.changedAt[id] + this.ladder.dwell && this.ladder.dwell > 0
  }

  dwellLeft(id: number, now: number): number {
    const { dwell } = this.ladder
    return this.isDwelling(id, now) ? Math.min(this.changedAt[id] + dwell - now, dwell) : 0
  }

  fadeOf(id: number, now: number): number {
    const { fade } = this.ladder
    if (fade === 0) return 1
    return Math.min(Math.max((checkNumber('The time of a fade', now) - this.fadeStarts[id]) / fade, 0), 1)
  }
}
