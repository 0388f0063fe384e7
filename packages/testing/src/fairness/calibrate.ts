import { checkInteger, checkNumber, checkPositive, exp, log } from '@farfield/base'
import { MisuseError } from '../errors'
import { createTeller } from '../progress'
import { short, textOf } from '../text'
import { type Comparison, compare, tellWidest, varianceOfMean, widestOf } from './comparison'
import { fit } from './fit'
import { type Arm, FINE, nameOf, type PlayOptions, Runner, watchingOf } from './runs'

/** No coarse rule is exact, so an outcome that hardly varies must not outweigh all the rest. */
const LEAST_ERROR = 0.03

/** The options of `calibrate`. */
export interface CalibrationOptions<Scenario, Name extends string>
  extends PlayOptions<Scenario, Readonly<Record<NoInfer<Name>, number>>> {
  /** The first guesses, by name. Those that are fitted must be above 0, and nothing else bounds them. */
  parameters: Readonly<Record<Name, number>>
  /** The parameters to leave as they are, such as what the fine rule already knows. The default is none. */
  pinned?: readonly NoInfer<Name>[]
  /** Scenarios that the fit never sees, and is judged on. The default is none. */
  heldOut?: readonly Scenario[]
  /** The ways of watching that the fit plays. The default is all of `watching`, and `['never']` is far cheaper. */
  fitOn?: readonly string[]
  /**
   * The runs of each scenario under each way of watching, for the fine rule and for judging the fit. The default is
   * 200.
   */
  runs?: number
  /**
   * The runs of each scenario and way of watching for each set of parameters that is tried. A step of the fit tries
   * two sets for each free parameter, and one more. The default is 50.
   */
  fitRuns?: number
  /** The most steps of the fit, which stops sooner once a step gains under 1%. The default is 8. */
  iterations?: number
}

/** What `calibrate` found. */
export interface Calibration<Name extends string = string> {
  /** The fitted parameters, together with those that were pinned. */
  readonly parameters: Record<Name, number>
  /** The names of the parameters that were left as they were. */
  readonly pinned: readonly Name[]
  /** The fitted parameters that changed no outcome when they were moved by 10%, and so are still guesses. */
  readonly idle: readonly Name[]
  /** The least and the most of each number in the fitted scenarios, by its path. A fit says nothing beyond them. */
  readonly range: Record<string, [least: number, most: number]>
  /** One comparison for each scenario, way of watching and outcome, from runs with seeds that the fit never saw. */
  readonly comparisons: readonly Comparison[]
  /** The comparison with the widest gap among the fitted scenarios, and among those that were held out. */
  readonly worst: { readonly fitted: Comparison; readonly heldOut: Comparison | null }
  /** How many runs were played in all. */
  readonly runs: number
  /** The result as text. */
  readonly summary: string
}

function rangeOf(scenarios: readonly unknown[]): Calibration['range'] {
  const range = new Map<string, [number, number]>()
  function cover(value: unknown, path: string[]): void {
    if (typeof value === 'object' && value) for (const [key, part] of Object.entries(value)) cover(part, [...path, key])
    if (typeof value !== 'number') return
    const name = path.join('.') || 'scenario'
    const [least, most] = range.get(name) ?? [value, value]
    range.set(name, [Math.min(least, value), Math.max(most, value)])
  }
  for (const scenario of scenarios) cover(scenario, [])
  return Object.fromEntries(range)
}

function freeParametersOf<Name extends string>(guesses: Record<Name, number>, pinned: readonly Name[]): Name[] {
  if (typeof guesses !== 'object' || !guesses || Array.isArray(guesses))
    throw new MisuseError(
      `\`parameters\` must be first guesses by name, such as { rate: 1 }, but is ${textOf(guesses)}.`,
    )
  const names = Object.keys(guesses) as Name[]
  for (const name of pinned) {
    if (!names.includes(name))
      throw new MisuseError(`"${name}" is pinned, but the parameters are: ${names.join(', ')}.`)
    checkNumber(`The parameter ${name}`, guesses[name])
  }
  const free = names.filter((name) => !pinned.includes(name))
  for (const name of free) checkPositive(`The first guess for ${name}`, guesses[name])
  return free
}

function summarise({ parameters, pinned, idle, range, comparisons, runs }: Omit<Calibration, 'summary'>): string {
  const remarkOn = (name: string): string =>
    pinned.includes(name) ? ' (pinned)' : idle.includes(name) ? ' (it changes nothing)' : ''
  const values = Object.entries(parameters).map(([name, value]) => `${name} ${short(value, 4)}${remarkOn(name)}`)
  const covered = Object.entries(range).map(([path, [least, most]]) => `${path} ${short(least)} to ${short(most)}`)
  const heldOut = comparisons.filter(({ isHeldOut }) => isHeldOut)
  return [
    `After ${runs} runs: ${values.join(', ')}.`,
    ...(covered.length > 0 ? [`The fit covers ${covered.join(', ')}.`] : []),
    'The widest gaps on fitted scenarios:',
    ...tellWidest(comparisons.filter(({ isHeldOut }) => !isHeldOut)),
    heldOut.length > 0 ? 'On held-out scenarios:' : 'No scenario was held out, so those gaps flatter the fit.',
    ...tellWidest(heldOut),
  ].join('\n')
}

/** Fits a coarse rule's parameters, so that unwatched runs of some scenarios have the outcomes of watched ones. */
export async function calibrate<Scenario, Name extends string>(
  options: CalibrationOptions<Scenario, Name>,
): Promise<Calibration<Name>> {
  const { scenarios, heldOut = [], parameters: guesses, pinned = [] } = options
  const { runs = 200, fitRuns = 50, iterations = 8, seed = 1 } = options
  for (const [name, count] of Object.entries({ runs, fitRuns })) checkInteger(name, count, 2, Number.MAX_SAFE_INTEGER)
  checkInteger('iterations', iterations, 1, Number.MAX_SAFE_INTEGER)
  const free = freeParametersOf(guesses, pinned)
  const watching = watchingOf(options)
  const fitOn = watchingOf({ watching: options.fitOn ?? watching })
  const tell = createTeller(options.onProgress)
  let progress = ''
  const runner = new Runner(options, seed, () => tell(progress))
  const seen = heldOut.find((scenario) => scenarios.some((each) => nameOf(each) === nameOf(scenario)))
  if (seen !== undefined) throw new MisuseError(`The scenario ${nameOf(seen)} is both fitted and held out.`)

  const fineArms: Arm<Scenario>[] = []
  for (const [i, scenario] of [...scenarios, ...heldOut].entries()) {
    progress = `Playing the fine rule on scenario ${i + 1} of ${scenarios.length + heldOut.length}.`
    fineArms.push(await runner.fill(runner.createArm(scenario, FINE), runs, guesses))
  }

  // Every try has the same seeds, so that a difference between two comes from their parameters.
  const tries = fineArms
    .slice(0, scenarios.length)
    .flatMap((fine) => fitOn.map((watch) => ({ fine, watch, key: runner.createArm(fine.scenario, watch).key })))
  const start = free.map((name) => log(guesses[name]))
  const parametersAt = (point: number[]): Record<Name, number> => ({
    ...guesses,
    ...Object.fromEntries(free.map((name, i) => [name, point[i] === start[i] ? guesses[name] : exp(point[i])])),
  })
  const idle = new Set(free)
  let first: string | undefined

  async function residualsAt(point: number[], step: number): Promise<number[]> {
    const parameters = parametersAt(point)
    progress = `Fitting, in step ${step} of at most ${iterations}: trying ${textOf(parameters)}.`
    const residuals: number[] = []
    for (const { fine, watch, key } of tries) {
      const arm = await runner.fill(runner.createArm(fine.scenario, watch, key), fitRuns, parameters)
      for (const { gap, watched, isShare, scale } of compare(runner, fine, arm)) {
        // The weight comes from the fine runs alone, or else the fit could gain by making its own runs noisier.
        const variance = (varianceOfMean(watched, isShare) * (1 + runs / fitRuns)) / (scale * scale)
        residuals.push(gap / Math.sqrt(variance + LEAST_ERROR * LEAST_ERROR))
      }
    }
    first ??= String(residuals)
    const moved = free.filter((_, i) => point[i] !== start[i])
    if (moved.length === 1 && String(residuals) !== first) idle.delete(moved[0])
    return residuals
  }
  const parameters = parametersAt(free.length > 0 ? await fit(start, iterations, residualsAt) : start)

  const comparisons: Comparison[] = []
  for (const [i, fine] of fineArms.entries()) {
    progress = `Judging ${textOf(parameters)} on scenario ${i + 1} of ${fineArms.length}.`
    for (const watch of watching) {
      const arm = await runner.fill(runner.createArm(fine.scenario, watch), runs, parameters)
      comparisons.push(...compare(runner, fine, arm, i >= scenarios.length))
    }
  }
  const worstOf = (isHeldOut: boolean) => widestOf(comparisons.filter((each) => each.isHeldOut === isHeldOut))
  const result = {
    parameters,
    pinned: [...pinned],
    idle: [...idle],
    range: rangeOf(scenarios),
    comparisons,
    worst: { fitted: worstOf(false), heldOut: heldOut.length > 0 ? worstOf(true) : null },
    runs: runner.runs,
  }
  return { ...result, summary: summarise(result) }
}
