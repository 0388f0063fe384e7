import { atan2, cos, sin } from '@farfield/base'
import { createPoints, type Vectors } from './columns'
import type { Moment } from './moment'
import type { Figure } from './options'

export type Rotations<Column> = Vectors<Column> & { readonly w: Column }

/** The seconds in which a figure's pace and yaw close most of the gap to their true values. */
const EASE = 0.12
/** In metres a second. Anything slower is noise, and has no heading. */
const CRAWL = 0.05
/** A move that is this many metres a second faster than the last is a jump, and not a stride. */
const LEAP = 30

/** Works out how figures move from where they are seen, and turns them smoothly. */
export class Motion {
  readonly orientation: Rotations<Float32Array>
  /** By id: the smoothed velocity, and the last one along the ground that was more than a crawl. */
  readonly velocity: Vectors<Float64Array>
  readonly ahead: Vectors<Float64Array>
  private readonly seen: Vectors<Float64Array>
  private readonly rawPace: Float32Array
  /** Whether its leaf has been seen with any orientation but the first. */
  private readonly hasTurned: Uint8Array
  private readonly yaw: Float64Array
  private readonly turnY: number
  private readonly turnW: number

  constructor(
    capacity: number,
    private readonly turn: number,
    private readonly moment: Moment,
  ) {
    const floats = (): Float32Array => new Float32Array(capacity)
    this.orientation = { x: floats(), y: floats(), z: floats(), w: floats() }
    this.velocity = createPoints(capacity)
    this.ahead = createPoints(capacity)
    this.seen = createPoints(capacity)
    this.rawPace = floats()
    this.hasTurned = new Uint8Array(capacity)
    this.yaw = new Float64Array(capacity)
    this.turnY = sin(turn / 2)
    this.turnW = cos(turn / 2)
  }

  start(figure: Figure, { x, y, z }: Vectors<number>): void {
    const { id } = figure
    this.velocity.x[id] = x
    this.velocity.y[id] = y
    this.velocity.z[id] = z
    this.rawPace[id] = Math.sqrt(x * x + y * y + z * z)
    this.hasTurned[id] = 0
    this.ahead.x[id] = this.ahead.z[id] = this.yaw[id] = Number.NaN
    this.note(figure)
  }

  follow(figure: Figure): void {
    const { id } = figure
    const { seen, velocity } = this
    const { dt } = this.moment
    const x = (figure.x - seen.x[id]) / dt
    const y = (figure.y - seen.y[id]) / dt
    const z = (figure.z - seen.z[id]) / dt
    const pace = Math.sqrt(x * x + y * y + z * z)
    if (pace < this.rawPace[id] + LEAP) {
      const ease = Math.min(1, dt / EASE)
      velocity.x[id] += (x - velocity.x[id]) * ease
      velocity.y[id] += (y - velocity.y[id]) * ease
      velocity.z[id] += (z - velocity.z[id]) * ease
    }
    if (dt > 0) this.rawPace[id] = pace
    this.note(figure)
  }

  private note({ id, x, y, z }: Figure): void {
    const { seen, velocity, ahead } = this
    seen.x[id] = x
    seen.y[id] = y
    seen.z[id] = z
    if (Math.abs(velocity.x[id]) + Math.abs(velocity.z[id]) < CRAWL) return
    ahead.x[id] = velocity.x[id]
    ahead.z[id] = velocity.z[id]
  }

  headingOf(id: number): number {
    return atan2(-this.ahead.x[id], -this.ahead.z[id])
  }

  private isFacingAhead(id: number): boolean {
    const { orientation, ahead, turnY, turnW } = this
    const y = orientation.y[id] * turnW - orientation.w[id] * turnY
    const w = orientation.w[id] * turnW + orientation.y[id] * turnY
    const x = -2 * y * w
    const z = 2 * y * y - 1
    return !(Math.abs(x * ahead.z[id] - z * ahead.x[id]) > 0.005 * (x * ahead.x[id] + z * ahead.z[id]))
  }

  /** A walker whose leaf never turns would moonwalk, so it faces where it goes, as an extra does. */
  orient({ id, row, yaw }: Figure, listed: Rotations<ArrayLike<number>>, isNew: boolean, walks: boolean): void {
    const { orientation, turnY, turnW } = this
    if (row >= 0 && listed.w[row] !== 1) this.hasTurned[id] = 1
    if (Number.isNaN(yaw) && row >= 0 && (!walks || this.hasTurned[id] > 0)) {
      orientation.x[id] = listed.x[row] * turnW - listed.z[row] * turnY
      orientation.y[id] = listed.y[row] * turnW + listed.w[row] * turnY
      orientation.z[id] = listed.z[row] * turnW + listed.x[row] * turnY
      orientation.w[id] = listed.w[row] * turnW - listed.y[row] * turnY
      this.yaw[id] = Number.NaN
      return
    }
    const last = this.yaw[id]
    // Most go straight on, and are spared the trigonometry.
    if (Number.isNaN(yaw) && !Number.isNaN(last) && this.isFacingAhead(id)) return
    const wanted = Number.isNaN(yaw) ? this.headingOf(id) || 0 : yaw
    if (wanted === last) return
    const from = isNew
      ? wanted
      : Number.isNaN(last)
        ? 2 * atan2(orientation.y[id], orientation.w[id]) - this.turn
        : last
    const gap = wanted - from - 2 * Math.PI * Math.round((wanted - from) / (2 * Math.PI))
    this.yaw[id] = Math.abs(gap) < 1e-3 ? wanted : from + gap * Math.min(1, this.moment.dt / EASE)
    orientation.x[id] = orientation.z[id] = 0
    orientation.y[id] = sin((this.yaw[id] + this.turn) / 2)
    orientation.w[id] = cos((this.yaw[id] + this.turn) / 2)
  }
}
