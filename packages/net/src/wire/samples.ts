// The motion of a live leaf, in whole numbers. A client carries a sample on in a straight line, so the next is needed
// only once that is off by the tolerance, and is sent as its difference from that line.
import type { Point, Rotation } from '@farfield/base'
import type { ByteReader, ByteWriter } from '@farfield/collective/sharing'
import { readSigned, writeSigned } from './codes'

/** A position, a velocity, a rotation and a step. */
export type Sample = readonly number[]

export const [SPEED, TURN, STEP] = [3, 6, 10]

/** The order on the wire, in which what a walker changes has the mask's first seven bits. */
const ORDER = [0, 2, 3, 5, 7, 9, STEP, 1, 4, 6, 8]

const TURN_UNITS = 127

/** A moving leaf gets a sample at least this often, and a client carries none on for longer than the second. */
const SECONDS_FRESH = 2
export const SECONDS_CARRIED = 2.5

export const NO_SAMPLE: Sample = [0, 0, 0, 0, 0, 0, 0, 0, 0, TURN_UNITS, 0]

export class Sampling {
  private readonly differences = new Array<number>(ORDER.length).fill(0)

  constructor(
    readonly tolerance: number,
    readonly hertz: number,
  ) {}

  take(motion: Float64Array, step: number): Sample {
    const sample = new Array<number>(STEP + 1)
    for (let i = 0; i < STEP; i++)
      sample[i] = Math.round(i < TURN ? motion[i] / this.tolerance : motion[i] * TURN_UNITS) + 0
    sample[STEP] = step
    return sample
  }

  /** Whether a client that has a sample still shows a leaf nearly enough where it is. */
  holds(sample: Sample, motion: Float64Array, step: number): boolean {
    const seconds = (step - sample[STEP]) / this.hertz
    const isMoving = sample[SPEED] !== 0 || sample[SPEED + 1] !== 0 || sample[SPEED + 2] !== 0
    const hasStopped = motion[SPEED] === 0 && motion[SPEED + 1] === 0 && motion[SPEED + 2] === 0
    if (isMoving && (hasStopped || seconds >= SECONDS_FRESH)) return false
    let squared = 0
    for (let i = 0; i < SPEED; i++) {
      const off = motion[i] / this.tolerance - sample[i] - sample[SPEED + i] * seconds
      squared += off * off
    }
    for (let i = TURN; i < STEP; i++) if (Math.abs(motion[i] * TURN_UNITS - sample[i]) > 1.5) return false
    return squared <= 1
  }

  pointAt(sample: Sample, time: number): Point {
    const seconds = Math.min(time - sample[STEP] / this.hertz, SECONDS_CARRIED)
    const [x, y, z] = [0, 1, 2].map((i) => (sample[i] + sample[SPEED + i] * seconds) * this.tolerance)
    return { x, y, z }
  }

  write(writer: ByteWriter, sample: Sample, last: Sample, step: number): void {
    const { differences } = this
    let mask = 0
    for (let bit = 0; bit < ORDER.length; bit++) {
      const i = ORDER[bit]
      differences[bit] = sample[i] - (i === STEP ? step : this.expected(last, i, sample[STEP]))
      if (differences[bit] !== 0) mask |= 1 << bit
    }
    writer.whole(mask)
    for (let bit = 0; bit < ORDER.length; bit++) if (differences[bit] !== 0) writeSigned(writer, differences[bit])
  }

  read(reader: ByteReader, last: Sample, step: number): Sample {
    const mask = reader.whole()
    const sample = new Array<number>(STEP + 1)
    for (let bit = 0; bit < ORDER.length; bit++) sample[ORDER[bit]] = mask & (1 << bit) ? readSigned(reader) : 0
    sample[STEP] += step
    for (let i = 0; i < STEP; i++) sample[i] += this.expected(last, i, sample[STEP])
    return sample
  }

  private expected(last: Sample, i: number, step: number): number {
    return i < SPEED ? last[i] + Math.round((last[SPEED + i] * (step - last[STEP])) / this.hertz) : last[i]
  }
}

export function normalized(qx: number, qy: number, qz: number, qw: number): Rotation {
  const length = Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw)
  return length > 0 ? { qx: qx / length, qy: qy / length, qz: qz / length, qw: qw / length } : { qx, qy, qz, qw: 1 }
}

export const rotationOf = (sample: Sample): Rotation =>
  normalized(sample[TURN], sample[TURN + 1], sample[TURN + 2], sample[TURN + 3])
