import { gaugeCover } from './cover'
import { gaugeShape } from './distance'
import { Looks } from './looks'
import { gaugeSlide } from './slide'
import { Surface } from './surface'
import { gaugeWash } from './wash'
import type { Welded } from './weld'

const SAMPLES = 16_000
const POSED_SAMPLES = 1000

export interface Measure {
  /** The greatest of all the kinds of error. */
  readonly error: number
  /** Where the error is, if it is one of looks at one place. */
  readonly worst?: Float64Array
}

/** Measures coarser triangles against a mesh, in its units. */
export interface Meter {
  /** The error of the shape at rest alone, or `least` if that is more. */
  shapeOf(coarse: Surface, least: number): number
  measure(coarse: Surface, shape: number): Measure
}

export function createMeter(welded: Welded, poses: readonly Float32Array[]): Meter {
  const fine = new Surface(welded.vertices.positions, welded.corners)
  const looks = new Looks(welded)
  const worst = new Float64Array(3)
  const washOf = gaugeWash(fine, looks)
  const slideOf = gaugeSlide(fine, looks, worst)
  const coverOf = gaugeCover(fine, looks, worst)
  const posed = poses.map((positions) => gaugeShape(new Surface(positions, welded.corners), POSED_SAMPLES))
  return {
    shapeOf: gaugeShape(fine, SAMPLES),
    measure(coarse, shape) {
      // Each gauge starts from what the last found, and so passes quickly over all that is less.
      const inPoses = posed.reduce((most, gauge, i) => gauge(new Surface(poses[i], coarse.corners), most), shape)
      const local = coverOf(coarse, slideOf(coarse, inPoses, shape), shape)
      const error = washOf(coarse, local)
      return error === local && local > inPoses ? { error, worst: worst.slice() } : { error }
    },
  }
}
