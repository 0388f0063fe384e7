// Least squares on residuals that are costly, noisy and perhaps asynchronous.
import { levenbergMarquardt } from 'ml-levenberg-marquardt'

/** Wide enough to see past the dice. */
const DIFFERENCE = 0.1
/** The library takes any step, even uphill, and a wild parameter can make a run endless. */
const LONGEST_STEP = 1
const DAMPING_FACTOR = 10
const MOST_RETRIES = 3
/** A step that takes less than this share off the sum of squares is the last. */
const LEAST_GAIN = 0.01

/** The library can't wait, so it is stopped at each point that hasn't been played, and run again once that has. */
class Unplayed {
  constructor(readonly point: number[]) {}
}

/** Returns the best point that it found. `residualsAt` is told which step it is for, and is never asked twice. */
export async function fit(
  start: number[],
  steps: number,
  residualsAt: (point: number[], step: number) => Promise<number[]>,
): Promise<number[]> {
  const known = new Map([[String(start), await residualsAt(start, 1)]])

  function residualsOf(point: number[]): number[] {
    const residuals = known.get(String(point))
    if (!residuals) throw new Unplayed([...point])
    return residuals
  }
  const costOf = (point: number[]): number => residualsOf(point).reduce((sum, residual) => sum + residual * residual, 0)
  // The library wants two points at least, so one more is always zero.
  const x = [...residualsOf(start).keys(), -1]

  async function stepFrom(point: number[], damping: number, step: number): Promise<number[]> {
    for (;;) {
      try {
        return levenbergMarquardt({ x, y: x.map(() => 0) }, (at) => (i) => residualsOf(at)[i] ?? 0, {
          initialValues: point,
          minValues: point.map((value) => value - LONGEST_STEP),
          maxValues: point.map((value) => value + LONGEST_STEP),
          damping,
          maxIterations: 1,
          centralDifference: true,
          gradientDifference: DIFFERENCE,
        }).parameterValues
      } catch (stop) {
        if (!(stop instanceof Unplayed)) throw stop
        known.set(String(stop.point), await residualsAt(stop.point, step))
      }
    }
  }

  // Residuals are in standard errors, so any less damping than one for each would hardly shorten a step.
  let best = start
  for (let step = 1, retries = 0, damping = x.length; step <= steps && retries <= MOST_RETRIES; ) {
    const next = await stepFrom(best, damping, step)
    const [before, after] = [costOf(best), costOf(next)]
    if (after >= before) {
      damping *= DAMPING_FACTOR
      retries++
      continue
    }
    best = next
    if (before - after < LEAST_GAIN * before) break
    damping /= DAMPING_FACTOR
    retries = 0
    step++
  }
  return best
}
