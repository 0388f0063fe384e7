import type { Reference } from '@farfield/collective'
import type { Moment } from './moment'
import type { Motion } from './motion'
import type { Figure } from './options'

/** The one object that stands for each figure in turn. Fields start as fractions, so that V8 keeps them unboxed. */
export class Cursor implements Figure {
  id = 0
  row = 0
  reference: Reference = 0.5
  key = 0.5
  entity = 0
  phase = 0.5
  pace = 0.5
  x = 0.5
  y = 0.5
  z = 0.5
  yaw = 0.5
  scale = 0.5
  color = 0
  model = 0
  clip: string | number | null = null
  speed = 0.5
  startedAt = 0.5
  needsSkeleton = false
  /** What `perform` was given. */
  act: string | number | null = null
  actAt = 0.5

  constructor(
    private readonly motion: Motion,
    private readonly moment: Moment,
  ) {}

  get heading(): number {
    return this.motion.headingOf(this.id)
  }

  reset(): void {
    this.yaw = this.startedAt = Number.NaN
    this.scale = this.speed = 1
    this.color = 0xffffff
    this.model = 0
    this.clip = this.act = null
    this.needsSkeleton = false
  }

  perform(clip: string | number, startedAt: number): void {
    if (!(startedAt <= this.moment.now) || (this.act !== null && startedAt < this.actAt)) return
    this.act = clip
    this.actAt = startedAt
  }
}
