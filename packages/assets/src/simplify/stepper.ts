import { MeshoptSimplifier } from 'meshoptimizer/simplifier'
import { toTriangle } from '../triangle'
import { createMeter, type Measure } from './error'
import { samplePoses } from './poses'
import { Simplifier } from './simplifier'
import { Surface } from './surface'
import type { Welded } from './weld'

export interface Step extends Measure {
  readonly corners: Uint32Array
  readonly shape: number
}

/** As shares of the mesh's extent. Below the first is rounding, and a shape past the second has no likeness left. */
const LEAST_ERROR = 1e-6
const MOST_ERROR = 0.25

/** A large mesh is measured in fewer poses, since each costs as much as the mesh. */
const MOST_POSES = 16
const POSED_CORNERS = 1_500_000

/** With few triangles left, keeping the looks can cost more in shape than it saves, so a step is tried both ways. */
const FEW_CORNERS = 4500
const LITTLE_CARE = 0.1

/** An error of looks that is this many times that of shape is worth trying again for, with its place left alone. */
const OUTLIER = 2
const RETRIES = 2
/** A mesh with more has too many such places for that to help. */
const MANY_CORNERS = 100_000

/** Lets steps of different sizes be compared, since error goes roughly with the width of a triangle. */
const costOf = ({ corners, error }: Step): number => error * Math.sqrt(corners.length)

const betterOf = (a?: Step, b?: Step): Step | undefined => (a && b && costOf(b) < costOf(a) ? b : (a ?? b))

/** Returns a function that halves some of a mesh's triangles, and measures the result against the whole mesh. */
export function createStepper(welded: Welded): (finer: Uint32Array) => Step | undefined {
  const { positions, skin } = welded.vertices
  const extent = MeshoptSimplifier.getScale(positions, 3)
  const poseCount = Math.min(Math.max(Math.floor(POSED_CORNERS / welded.corners.length), 2), MOST_POSES)
  const poses = skin ? samplePoses(welded.vertices, skin, poseCount) : []
  const simplifier = new Simplifier(welded, poses)
  const meter = createMeter(welded, poses)

  function attempt(finer: Uint32Array, care: number, spared: readonly number[]): Step | undefined {
    for (const corners of simplifier.halvings(finer, care, spared)) {
      const coarse = new Surface(positions, corners)
      const shape = meter.shapeOf(coarse, LEAST_ERROR * extent)
      if (shape <= MOST_ERROR * extent) return { corners, shape, ...meter.measure(coarse, shape) }
    }
    return undefined
  }

  return (finer) => {
    const triangles = { positions, corners: finer }
    const spared: number[] = []
    let last = attempt(finer, 1, spared)
    let best = finer.length > FEW_CORNERS ? last : betterOf(last, attempt(finer, LITTLE_CARE, spared))
    const retries = finer.length > MANY_CORNERS ? 0 : RETRIES
    for (let retry = 0; retry < retries && best && last?.worst && best.error > OUTLIER * best.shape; retry++) {
      const [x, y, z] = last.worst
      for (let at = 0; at < finer.length; at += 3) {
        if (4 * toTriangle(triangles, at / 3, x, y, z) < last.error * last.error)
          spared.push(...finer.subarray(at, at + 3))
      }
      last = attempt(finer, 1, spared)
      best = betterOf(best, last)
    }
    return best
  }
}
