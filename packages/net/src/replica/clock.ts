/** How much faster or slower than real time it runs to get back in step, and the gap past which it jumps instead. */
const SLEW = 0.1
const SECONDS_JUMPED = 1
/** It stops this far past the last frame, rather than show a world that the server hasn't got to. */
const SECONDS_AHEAD = 1.5
/** The share of a late frame's lateness that is taken to be lasting. */
const DOUBT = 0.05

/** The server's time as the quickest frames tell it, less a delay. */
export class Clock {
  time = 0
  private local = 0
  private offset = Number.NaN
  private latest = 0
  private isSet = false

  constructor(private readonly delay: number) {}

  hear(serverTime: number): void {
    const offset = serverTime - this.local
    const isLate = offset < this.offset && offset > this.offset - 2 * SECONDS_AHEAD
    this.offset = isLate ? this.offset + DOUBT * (offset - this.offset) : offset
    this.latest = serverTime
  }

  /** Returns whether it has jumped. */
  advance(dt: number): boolean {
    this.local += dt
    if (Number.isNaN(this.offset)) return false
    const target = Math.max(Math.min(this.local + this.offset - this.delay, this.latest + SECONDS_AHEAD), 0)
    const gap = target - (this.time + dt)
    const isJump = !this.isSet || Math.abs(gap) > SECONDS_JUMPED + dt
    const slewed = this.time + dt + Math.min(Math.max(gap, -SLEW * dt), SLEW * dt)
    this.time = isJump ? target : Math.max(Math.min(slewed, this.latest + SECONDS_AHEAD), this.time)
    this.isSet = true
    return isJump || dt > SECONDS_JUMPED
  }
}
