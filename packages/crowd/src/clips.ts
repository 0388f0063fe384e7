import { type AnimationColumns, createAnimation, play, type Rig } from '@farfield/base/rig'
import type { Moment } from './moment'
import type { Figure } from './options'

/** Keeps each figure's animation in line with what is wanted of it. */
export class Clips {
  readonly animation: AnimationColumns
  private readonly startedAt: Float64Array
  private readonly options = { phase: 0.5, speed: 0.5, isOnce: false, fade: 0.5 }

  constructor(
    capacity: number,
    private readonly crossFade: number,
    private readonly moment: Moment,
  ) {
    this.animation = createAnimation(capacity)
    this.startedAt = new Float64Array(capacity)
  }

  /** A clip starts where it would be had it always been playing, so a pose needs only an address and the time. */
  follow(rig: Rig, clip: number, { id, phase, speed, startedAt }: Figure, isNew: boolean): void {
    const { animation, options } = this
    const { now, dt } = this.moment
    const seconds = (clip >= 0 && rig.clips[clip].seconds) || 1
    const isOnce = !Number.isNaN(startedAt)
    const rounded = Math.fround(speed)
    const isSame =
      !isNew && animation.clip[id] === clip && (isOnce ? this.startedAt[id] === startedAt : !animation.isOnce[id])
    if (isSame) {
      if (animation.speed[id] === rounded) return
      // Only the speed has changed, so it goes on from the pose that it has.
      const kept = animation.phase[id] + ((animation.speed[id] - rounded) * (now - animation.since[id])) / seconds
      animation.phase[id] = isOnce ? kept : kept - Math.floor(kept)
      animation.speed[id] = rounded
      return
    }
    // A third clip would make the pose jump, so only one that is timed may cut in.
    if (!isNew && !isOnce && dt > 0 && this.isCrossFading(id)) return
    const cycles = isOnce ? (rounded * (now - startedAt)) / seconds : phase + (rounded * now) / seconds
    options.phase = isOnce ? cycles : cycles - Math.floor(cycles)
    options.speed = rounded
    options.isOnce = isOnce
    options.fade = isNew || dt === 0 ? 0 : this.crossFade
    this.startedAt[id] = startedAt
    play(rig, animation, id, clip, now, options)
  }

  isCrossFading(id: number): boolean {
    return this.moment.now - this.animation.since[id] < this.animation.fade[id]
  }
}
