// Law 12, as a sequential test of equivalence. A plain t-test would flag any gap, however harmless, given enough runs.
import { checkInteger, checkPositive } from '@farfield/base'
import fc from 'fast-check'
import { LawError, MisuseError } from '../errors'
import { type Law, type Situations, titleOf } from '../laws'
import { createTeller } from '../progress'
import { type Comparison, compare, percent, tellComparison, tellWidest, unitOf, widestOf } from './comparison'
import { FINE, nameOf, type PlayOptions, Runner, watchingOf } from './runs'

export const FAIRNESS: Law = 'no observer advantage'

const FIRST_RUNS = 32
const TOLERANCE = 0.1
/** In standard errors. They allow for looking at every doubling, and at many comparisons. */
const TO_PASS = 2.5
const TO_FAIL = 3

/** The options of `checkFairness`. */
export interface FairnessOptions<Scenario = unknown, Parameters = Readonly<Record<string, number>>>
  extends PlayOptions<Scenario, Parameters> {
  /** The coarse rule's parameters, which are handed to `play` as they are. */
  parameters?: Parameters
  /**
   * The widest gap that passes, for all ways of watching or for each, as in `{ never: 0.05 }`. The default is 0.1,
   * which is 10 points or 10%.
   */
  tolerance?: number | Readonly<Record<string, number>>
  /** The most runs of one scenario under one way of watching. The default is 4,096. */
  mostRuns?: number
}

/** What a `checkFairness` that passed has measured. */
export interface FairnessReport {
  /** Pass this as `seed` to play the same runs again. */
  readonly seed: number
  /** How many runs were played in all. */
  readonly runs: number
  /** Each comparison as it stood when it was decided. */
  readonly comparisons: readonly Comparison[]
  /** What was put to the test, as in the report of `checkLaws`. */
  readonly situations: Situations
  /** The widest gaps, as text. */
  readonly summary: string
}

function tolerancesOf(tolerance: FairnessOptions['tolerance'] = TOLERANCE, watching: string[]): Map<string, number> {
  const given = new Map(typeof tolerance === 'object' ? Object.entries(tolerance) : watching.map((w) => [w, tolerance]))
  for (const [watch, value] of given) {
    if (!watching.includes(watch))
      throw new MisuseError(
        `There is a tolerance for "${watch}", but the ways of watching are: ${watching.join(', ')}.`,
      )
    if (checkPositive(`The tolerance for "${watch}"`, value) >= 1)
      throw new MisuseError(`A tolerance of ${value} would pass almost anything. For ${value}%, give ${value / 100}.`)
  }
  return new Map(watching.map((watch) => [watch, given.get(watch) ?? TOLERANCE]))
}

/**
 * Checks law 12: that watching doesn't change how some scenarios turn out. It plays until each gap is shown to be
 * within the tolerance, and rejects with a `LawError` if one is not.
 */
export async function checkFairness<Scenario, Parameters = Readonly<Record<string, number>>>(
  options: FairnessOptions<Scenario, Parameters>,
): Promise<FairnessReport> {
  const { scenarios, parameters = {} as Parameters, mostRuns = 4096 } = options
  const seed = options.seed ?? fc.readConfigureGlobal().seed ?? fc.sample(fc.noBias(fc.nat()), 1)[0]
  checkInteger('mostRuns', mostRuns, FIRST_RUNS, Number.MAX_SAFE_INTEGER)
  const tolerances = tolerancesOf(options.tolerance, watchingOf(options))
  const toleranceOf = ({ watch }: { watch: string }): number => tolerances.get(watch) as number
  const tell = createTeller(options.onProgress)
  let progress = ''
  const runner = new Runner(options, seed, () => tell(progress))
  const pairs = scenarios.flatMap((scenario) => {
    const fine = runner.createArm(scenario, FINE)
    return [...tolerances.keys()].map((watch) => ({
      fine,
      arm: runner.createArm(scenario, watch),
      passed: new Map<string, Comparison>(),
    }))
  })
  const met: Record<string, number> = {}
  const situations = { [FAIRNESS]: met }

  function errorFor(comparison: Comparison, verdict: string, advice: string): LawError {
    const tolerance = `${percent(toleranceOf(comparison))}${unitOf(comparison)}`
    const problem = `${tellComparison(comparison)}. The tolerance is ${tolerance}`
    const thing = `the scenario ${comparison.scenario}`
    const message = `${titleOf(FAIRNESS)} is ${verdict} ${thing}: ${problem}.${advice}\nTo replay it, pass { seed: ${seed} }.`
    return new LawError(message, FAIRNESS, { thing, problem, step: 0 }, { seed }, situations)
  }

  for (let runs = FIRST_RUNS, open = pairs; open.length > 0; runs = Math.min(2 * runs, mostRuns)) {
    const undecided: Comparison[] = []
    for (const { fine, arm, passed } of open) {
      progress = `Playing ${nameOf(arm.scenario)} ${runs} times with watch "${arm.watch}". ${open.length} of ${pairs.length} are undecided.`
      const found = compare(runner, await runner.fill(fine, runs, parameters), await runner.fill(arm, runs, parameters))
      const tolerance = toleranceOf(arm)
      for (const each of found)
        if (!passed.has(each.outcome) && Math.abs(each.gap) + TO_PASS * each.error < tolerance)
          passed.set(each.outcome, each)
      const left = found.filter(({ outcome }) => !passed.has(outcome))
      const broken = left.filter(({ gap, error }) => Math.abs(gap) - TO_FAIL * error > tolerance / 2)
      if (broken.length > 0) throw errorFor(widestOf(broken), 'broken by', '')
      undecided.push(...left)
    }
    if (undecided.length > 0 && runs === mostRuns) {
      const advice = ' Raise `mostRuns`, or if its mean is small beside its spread, give it one of `scales`.'
      throw errorFor(widestOf(undecided), 'undecided for', advice)
    }
    open = open.filter(({ passed }) => passed.size < runner.isShare.size)
  }

  const outcomes = [...runner.isShare.keys()]
  const comparisons = pairs.flatMap(({ passed }) => outcomes.map((outcome) => passed.get(outcome) as Comparison))
  for (const { watch } of comparisons) {
    const situation = `an outcome was compared with watch "${watch}"`
    met[situation] = (met[situation] ?? 0) + 1
  }
  const summary = [`The widest gaps after ${runner.runs} runs:`, ...tellWidest(comparisons)].join('\n')
  return { seed, runs: runner.runs, comparisons, situations, summary }
}
