// Moves an avatar by its player's inputs, one for each step of time that has passed.
import { FarfieldError, type Point, setRotation } from '@farfield/base'
import type { Locator } from '@farfield/collective/sharing'
import type { Values } from '../definitions/arguments'
import type { Steered } from '../definitions/protocol'
import type { Basis } from '../wire/basis'
import { atRest, idleValues, isFiniteMotion } from '../wire/values'
import type { Account } from './accounts'
import { gapOf } from './perception'

/** The most time that inputs which were held up can make up for, and the most that may wait. */
const SECONDS_MADE_UP = 1
const SECONDS_QUEUED = 3
/** An avatar that was handed over goes on with its motion unless it is this far from that. */
const METRES_COASTED = 20

const STILL = { x: 0, y: 0, z: 0 }

export class Helm {
  readonly motion: Steered
  input: Values
  /** Whether it has been moved otherwise than its client expects, and whether an input has been taken. */
  isSurprising = true
  isSteered = false
  private readonly queue: { number: number; input: Values }[] = []
  private received: number
  /** For how many steps in a row no input has been taken. */
  private idle = 2
  private wasCarried = false
  private readonly locate: Locator
  private readonly located = new Float64Array(10)

  constructor(
    private readonly basis: Basis,
    private readonly account: Account,
  ) {
    const carried = account.motion
    this.motion = account.motion = atRest()
    this.input = idleValues(basis.protocol.steering?.input ?? {})
    this.received = account.input
    this.locate = basis.sharing.locatorOf(account.avatar)
    this.follow()
    if (!carried || !basis.protocol.steering || gapOf(carried, this.motion) > METRES_COASTED) return
    Object.assign(this.motion, carried)
    this.write(false)
  }

  take(number: number, input: Values): void {
    if (number <= this.received) return
    if (number !== this.received + 1 || this.queue.length >= SECONDS_QUEUED * this.basis.scheduler.hertz)
      this.isSurprising = true
    this.received = number
    if (this.queue.length < SECONDS_QUEUED * this.basis.scheduler.hertz) this.queue.push({ number, input })
  }

  /** Takes up wherever the game has put the avatar. Returns false if it is gone. */
  follow(): boolean {
    const { located, motion } = this
    if (!this.locate(located)) return false
    if (Math.abs(located[0] - motion.x) + Math.abs(located[1] - motion.y) + Math.abs(located[2] - motion.z) < 1e-9)
      return true
    motion.x = located[0]
    motion.y = located[1]
    motion.z = located[2]
    this.isSurprising = true
    return true
  }

  moveTo({ x, y, z }: Point): void {
    if (!Number.isFinite(x + y + z)) throw new FarfieldError(`A player can't be moved to (${x}, ${y}, ${z}).`)
    Object.assign(this.motion, { x, y, z, vx: 0, vy: 0, vz: 0 })
    this.isSurprising = true
    this.write(false)
  }

  pause(): void {
    if (this.basis.protocol.steering) this.write(false)
  }

  step(isCarried: boolean): void {
    const { queue, account } = this
    const { hertz, time } = this.basis.scheduler
    account.paidUpTo = Math.max(account.paidUpTo, time.steps - SECONDS_MADE_UP * hertz)
    // One is held back after a gap, so that jitter doesn't make the next gap too.
    const isFilling = queue.length === 1 && this.idle % 2 === 1
    const wanted = isFilling ? 0 : queue.length > 3 ? 2 : Math.min(queue.length, 1)
    const count = Math.min(wanted, time.steps + 1 - account.paidUpTo)
    this.idle = count > 0 ? 0 : this.idle + 1
    for (let i = 0; i < count; i++) this.apply(queue.shift() as (typeof queue)[number], isCarried)
    // One that has been let out of a carrier would otherwise slide on at that one's velocity.
    if (this.basis.protocol.steering && (this.idle <= 1 || this.wasCarried)) this.write(count > 0)
    this.wasCarried = isCarried
  }

  private apply({ number, input }: { number: number; input: Values }, isCarried: boolean): void {
    const { account, motion, basis } = this
    const next = { ...motion }
    account.input = number
    account.paidUpTo++
    this.input = input
    this.isSteered = true
    if (isCarried) return
    basis.protocol.steering?.move(next, input, basis.scheduler.time.dt)
    if (!isFiniteMotion(next))
      throw new FarfieldError(
        `The steering gave ${JSON.stringify(next)} for ${JSON.stringify(input)}, so it was not applied.`,
      )
    Object.assign(motion, next)
  }

  private write(isMoving: boolean): void {
    const { motion } = this
    const orientation = { qx: 0, qy: 0, qz: 0, qw: 1 }
    setRotation(orientation, motion.yaw, 0)
    const velocity = isMoving ? { x: motion.vx, y: motion.vy, z: motion.vz } : STILL
    this.basis.sharing.drive(this.account.avatar, { position: motion, velocity, orientation })
  }
}
