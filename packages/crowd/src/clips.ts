import { type AnimationColumns, createAnimation, play, type Rig } from '@farfield/base/rig'
import type { Moment } from './moment'
import type { Figure } from './options'

const secondsOf = ({ clips }: Rig, clip: number): number => clips[clip]?.seconds || 1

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

  follow(rig: Rig, clip: number, figure: Figure, isNew: boolean): void {
    const { animation } = this
    const { id } = figure
    const isSame =
      !isNew &&
      animation.clip[id] === clip &&
      (animation.isOnce[id] ? this.startedAt[id] === figure.startedAt : Number.isNaN(figure.startedAt))
    if (!isSame) this.start(rig, clip, figure, isNew)
    else if (animation.speed[id] !== Math.fround(figure.speed)) this.retime(rig, figure)
  }

  /** It goes on from the pose that it has. */
  private retime(rig: Rig, { id, speed }: Figure): void {
    const { animation } = this
    const lost = (animation.speed[id] - Math.fround(speed)) * (this.moment.now - animation.since[id])
    const phase = animation.phase[id] + lost / secondsOf(rig, animation.clip[id])
    animation.phase[id] = animation.isOnce[id] ? phase : phase - Math.floor(phase)
    animation.speed[id] = speed
  }

  /** A clip starts where it would be had it always been playing, so a pose needs only an address and the time. */
  private start(rig: Rig, clip: number, { id, phase, speed, startedAt }: Figure, isNew: boolean): void {
    const { animation, options } = this
    const { now, dt } = this.moment
    const seconds = secondsOf(rig, clip)
    const isOnce = !Number.isNaN(startedAt)
    const rounded = Math.fround(speed)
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
