// A leaf that is live elsewhere is given a route through its samples, so a frame in which none comes costs nothing.
import type { Point, Rotation } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import { type Course, routeThrough } from '@farfield/collective/sharing'
import type { Basis } from '../wire/basis'
import { normalized, rotationOf, type Sample, SECONDS_CARRIED, STEP } from '../wire/samples'

/** How long it takes to catch up with a sample that came late, and to turn. */
const SECONDS_EASED = 0.1

interface Track {
  readonly stops: readonly number[]
  readonly target: Rotation
  facing: Rotation
}

const dot = (a: Rotation, b: Rotation): number => a.qx * b.qx + a.qy * b.qy + a.qz * b.qz + a.qw * b.qw

export class Tracks {
  private readonly turning = new Map<Reference, Track>()
  private readonly shown = new Float64Array(10)

  constructor(
    private readonly basis: Basis,
    /** False if nothing is drawn, so that being right matters more than being smooth. */
    private readonly isSmooth: boolean,
  ) {}

  /** From where it is shown now, through the latest sample and those that are to come. */
  courseOf(leaf: Reference, latest: Sample, coming: readonly Sample[]): Course {
    const { shown, basis } = this
    const { sampling, scheduler, sharing } = basis
    const { now } = scheduler.time
    const last = coming.at(-1) ?? latest
    const timeOf = (sample: Sample): number => sample[STEP] / scheduler.hertz
    const stops: number[] = []
    const add = (time: number, { x, y, z }: Point): unknown => stops.push(time, x, y, z)
    const isShown = this.isSmooth && sharing.locate(leaf, shown)
    const ahead = [latest, ...coming].filter((sample) => timeOf(sample) > now + 1e-6)
    if (isShown) stops.push(now, shown[0], shown[1], shown[2])
    else if (ahead[0] !== latest) add(now, sampling.pointAt(latest, now))
    for (const sample of ahead) add(timeOf(sample), sampling.pointAt(sample, timeOf(sample)))
    if (isShown && ahead.length === 0) add(now + SECONDS_EASED, sampling.pointAt(last, now + SECONDS_EASED))
    const end = Math.max(timeOf(last) + SECONDS_CARRIED, stops[stops.length - 4])
    add(end, sampling.pointAt(last, end))

    const target = rotationOf(last)
    const facing = isShown ? normalized(shown[6], shown[7], shown[8], shown[9]) : target
    if (isShown) this.turning.set(leaf, { stops, target, facing })
    return routeThrough(stops, 0, facing)
  }

  forget(leaf: Reference): void {
    this.turning.delete(leaf)
  }

  turn(dt: number): void {
    for (const [leaf, track] of this.turning) {
      const { facing: from, target: to } = track
      const isThere = Math.abs(dot(from, to)) > 0.9999
      const share = isThere ? 1 : Math.min((2 * dt) / SECONDS_EASED, 1)
      const mix = (part: keyof Rotation): number =>
        (1 - share) * (Math.sign(dot(from, to)) || 1) * from[part] + share * to[part]
      track.facing = normalized(mix('qx'), mix('qy'), mix('qz'), mix('qw'))
      this.basis.sharing.move(leaf, routeThrough(track.stops, 0, track.facing))
      if (isThere) this.turning.delete(leaf)
    }
  }
}
