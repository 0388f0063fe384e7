import { short } from '../text'
import { type Arm, nameOf, type Runner, type Sample } from './runs'

/** One outcome of one scenario, under one way of watching and under the fine rule. */
export interface Comparison {
  /** The scenario's name. */
  readonly scenario: string
  /** Whether a fit never saw the scenario. */
  readonly isHeldOut: boolean
  /** The way of watching that is compared with `always`. */
  readonly watch: string
  /** The outcome's name. */
  readonly outcome: string
  /** Whether the outcome is a boolean, whose gap is in points. */
  readonly isShare: boolean
  /** The `mean`, `spread` and `runs` of the outcome with `always`. */
  readonly watched: Sample
  /** The same figures under the other way of watching. */
  readonly other: Sample
  /** What the gap is a part of: 1 for a share, and else the outcome's scale or its watched mean. */
  readonly scale: number
  /** The other mean less the watched one. 0.05 is 5 points of a share, or 5% of anything else. */
  readonly gap: number
  /** The standard error of the gap. */
  readonly error: number
}

/** A share gets one more win and one more loss, after Agresti and Caffo, so that a clean sweep isn't taken for certainty. */
export function varianceOfMean({ runs, mean, spread }: Sample, isShare: boolean): number {
  if (!isShare) return (spread * spread) / runs
  const share = (mean * runs + 1) / (runs + 2)
  return (share * (1 - share)) / (runs + 2)
}

const copyOf = ({ runs, mean, spread }: Sample): Sample => ({ runs, mean, spread })

export function compare<Scenario>(
  { isShare: shares, scales }: Pick<Runner<Scenario, unknown>, 'isShare' | 'scales'>,
  fine: Arm<Scenario>,
  arm: Arm<Scenario>,
  isHeldOut = false,
): Comparison[] {
  return [...shares].map(([outcome, isShare]) => {
    const [watched, other] = [fine, arm].map(({ tallies }) => copyOf(tallies.get(outcome) as Sample))
    // If it never happens when watched, then whatever happens otherwise is all of the gap.
    const scale = isShare ? 1 : (scales.get(outcome) ?? (Math.abs(watched.mean) || Math.abs(other.mean) || 1))
    const gap = (other.mean - watched.mean) / scale
    const error = Math.sqrt(varianceOfMean(watched, isShare) + varianceOfMean(other, isShare)) / scale
    const scenario = nameOf(arm.scenario)
    return { scenario, isHeldOut, watch: arm.watch, outcome, isShare, watched, other, scale, gap, error }
  })
}

export const widestOf = (comparisons: readonly Comparison[]): Comparison =>
  comparisons.reduce((widest, each) => (Math.abs(each.gap) > Math.abs(widest.gap) ? each : widest))

export const percent = (part: number): string => (100 * part).toFixed(1)

export const unitOf = ({ isShare }: Pick<Comparison, 'isShare'>): string => (isShare ? ' points' : '%')

export const tellGap = (comparison: Comparison): string =>
  `${comparison.gap < 0 ? '−' : '+'}${percent(Math.abs(comparison.gap))} ± ${percent(comparison.error)}${unitOf(comparison)}`

export function tellComparison(comparison: Comparison): string {
  const { outcome, isShare, watch, watched, other } = comparison
  const tell = ({ mean, spread }: Sample): string =>
    isShare ? `${percent(mean)}%` : `${short(mean, 4)} (spread ${short(spread, 2)})`
  const means = `${tell(other)} with watch "${watch}" and ${tell(watched)} with "always"`
  return `"${outcome}" is ${means}, a gap of ${tellGap(comparison)} after ${other.runs} runs`
}

/** A line for each way of watching and each outcome. */
export function tellWidest(comparisons: readonly Comparison[]): string[] {
  const valuesOf = (key: 'watch' | 'outcome'): string[] => [...new Set(comparisons.map((each) => each[key]))]
  return valuesOf('watch').flatMap((watch) =>
    valuesOf('outcome').map((outcome) => {
      const widest = widestOf(comparisons.filter((each) => each.watch === watch && each.outcome === outcome))
      return `  ${watch}, ${outcome}: ${tellGap(widest)}, in ${widest.scenario}`
    }),
  )
}
