import type { Ladder } from '@farfield/lod'

/** The levels that a thing may be at. They differ only inside a band. */
export interface Range {
  readonly finest: number
  readonly coarsest: number
}

/** Levels are chosen in f32, so a value this close to an edge may fall on either side. */
const ROUNDING = 1e-6

/**
 * The oracle for levels, which counts edges and shares no code with the ladders. With a `slack` of 1, doubtful
 * edges widen the range, and with −1 they narrow it.
 */
export function rangeOf(rule: Ladder['rule'], values: Readonly<Record<string, number>>, slack: 1 | -1): Range {
  if ('branches' in rule) {
    const pick = rule.combine === 'any' ? Math.min : Math.max
    const ranges = rule.branches.map((part) => rangeOf(part, values, slack))
    return {
      finest: pick(...ranges.map(({ finest }) => finest)),
      coarsest: pick(...ranges.map(({ coarsest }) => coarsest)),
    }
  }
  const { axis, finer, thresholds } = rule
  const value =
    typeof axis === 'string'
      ? values[axis]
      : axis.reduce(
          (sum, { axis, weight, from, to }) =>
            sum + weight * Math.max(0, Math.min(1, (values[axis] - from) / (to - from))),
          0,
        )
  const reaches = (edge: number, doubt: number): boolean =>
    (finer === 'below' ? value - edge : edge - value) >= doubt * ROUNDING * Math.abs(edge)
  return {
    finest: thresholds.filter(({ exit }) => reaches(exit, slack)).length,
    coarsest: thresholds.filter(({ enter }) => reaches(enter, -slack)).length,
  }
}
