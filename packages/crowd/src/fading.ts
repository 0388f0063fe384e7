import type { Fades } from '@farfield/base'
import type { Moment } from './moment'

/** The fades of a set of rows, each of which goes up to 1 as the frames pass. */
export class Fading implements Fades {
  readonly share: Float32Array
  readonly previous: Int8Array

  constructor(
    capacity: number,
    private readonly seconds: number,
    private readonly moment: Moment,
  ) {
    this.share = new Float32Array(capacity)
    this.previous = new Int8Array(capacity)
  }

  start(id: number, previous: number): void {
    this.previous[id] = previous
    this.share[id] = 0
    this.advance(id)
  }

  /** While the game is paused a fade ends at once, since the camera may still move. */
  advance(id: number): void {
    const { dt } = this.moment
    this.share[id] = dt > 0 ? Math.min(1, this.share[id] + dt / this.seconds) : 1
  }

  fadeOf(id: number): number {
    return this.share[id]
  }

  previousOf(id: number): number {
    return this.previous[id]
  }
}
