// Runs the avatar ahead of the server. A correction replays the inputs that the server has yet to take.
import { atan2, cos, sin } from '@farfield/base'
import { checkValues, type Values } from '../definitions/arguments'
import type { Steered, Steering } from '../definitions/protocol'
import { encode, MOST_CLIENT_BYTES, STEER } from '../wire/codes'
import { atRest, idleValues, isFiniteMotion, isSameMotion, writeValues } from '../wire/values'

/** Without word from the server, it goes on for this long and then waits. */
const SECONDS_AHEAD = 3
const SECONDS_A_FRAME = 0.25
/** A correction is eased in over about this long, unless it is farther than the second. */
const SECONDS_EASED = 0.1
const METRES_EASED = 5
const MOST_IN_MESSAGE = 64

const AXES = ['x', 'y', 'z'] as const

export class Pilot {
  /** As it is shown: between its last two steps, and eased toward any correction. */
  readonly shown = atRest()
  /** False until the server has said where it is. */
  isPlaced = false
  private input: Values
  private lastSent: Values | null = null
  private present = atRest()
  private previous = atRest()
  private readonly error = { x: 0, y: 0, z: 0 }
  /** The inputs up to the number `taken + unconfirmed.length`, of which the first `sent` have gone. */
  private unconfirmed: Values[] = []
  private taken = 0
  private sent = 0
  private owed = 0

  constructor(
    private readonly steering: Steering,
    private readonly dt: number,
  ) {
    this.input = idleValues(steering.input)
  }

  steer(input: Values): void {
    const checked = checkValues(this.steering.input, input)
    if (Object.keys(checked).some((name) => checked[name] !== this.input[name])) this.input = checked
  }

  /** A new feed needs again whatever its region hasn't taken. One that has lost some in a crash gets no more than that. */
  restart(taken: number): void {
    this.confirm(taken)
    this.sent = 0
    this.lastSent = null
  }

  correct(taken: number, motion: Steered): void {
    const { error, present: expected } = this
    this.confirm(taken)
    const moved = this.unconfirmed.reduce((from, input) => this.move(from, input), motion)
    const isFar =
      !this.isPlaced || AXES.some((axis) => Math.abs(expected[axis] + error[axis] - moved[axis]) > METRES_EASED)
    this.previous = isFar ? moved : { ...this.previous }
    for (const axis of isFar ? [] : AXES) this.previous[axis] += moved[axis] - expected[axis]
    for (const axis of AXES) error[axis] = isFar ? 0 : error[axis] + expected[axis] - moved[axis]
    this.present = moved
    this.isPlaced = true
  }

  advance(seconds: number): void {
    const { shown, error, dt } = this
    if (!this.isPlaced) return
    for (this.owed += Math.min(seconds, SECONDS_A_FRAME) / dt; this.owed + 1e-7 >= 1; this.owed--) this.step()
    const { previous, present } = this
    const blend = Math.max(this.owed, 0)
    const turn = present.yaw - previous.yaw
    Object.assign(shown, present, { yaw: present.yaw - (1 - blend) * atan2(sin(turn), cos(turn)) })
    for (const axis of AXES) {
      error[axis] = Math.abs(error[axis]) < 1e-4 ? 0 : error[axis] / (1 + seconds / SECONDS_EASED)
      shown[axis] = previous[axis] + blend * (present[axis] - previous[axis]) + error[axis]
    }
  }

  /** The next message of inputs, or null if all have gone. */
  nextMessage(): Uint8Array | null {
    const { unconfirmed, sent, taken } = this
    for (let count = Math.min(unconfirmed.length - sent, MOST_IN_MESSAGE); count > 0; count >>= 1) {
      const message = encode((writer) => {
        for (const number of [STEER, taken + sent + 1, count]) writer.whole(number)
        for (const input of unconfirmed.slice(sent, sent + count)) writeValues(writer, this.steering.input, input)
      })
      if (message.length > MOST_CLIENT_BYTES && count > 1) continue
      this.sent += count
      return message
    }
    return null
  }

  private confirm(taken: number): void {
    const count = Math.max(taken - this.taken, 0)
    this.unconfirmed = this.unconfirmed.slice(count)
    this.sent = Math.max(this.sent - count, 0)
    this.taken += count
  }

  private step(): void {
    const { input, present } = this
    this.previous = present
    if (this.unconfirmed.length * this.dt >= SECONDS_AHEAD) return
    const next = this.move(present, input)
    // Standing still costs nothing.
    if (input === this.lastSent && isSameMotion(next, present)) return
    this.unconfirmed.push(input)
    this.lastSent = input
    this.present = next
  }

  private move(from: Steered, input: Values): Steered {
    const next = { ...from }
    this.steering.move(next, input, this.dt)
    return isFiniteMotion(next) ? next : from
  }
}
