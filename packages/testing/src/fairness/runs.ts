// Plays scenarios, and keeps the mean and the spread of what comes of them.
import { checkInteger, checkPositive, finishHash, mixHash } from '@farfield/base'
import { MisuseError } from '../errors'
import { messageOf, textOf } from '../text'

/** The way of watching in which everything is live, and so the fine rule decides it all. */
export const FINE = 'always'

/** One run of one scenario, as `play` is asked for it. */
export interface ScenarioRun<Scenario = unknown, Parameters = Readonly<Record<string, number>>> {
  /** One of the `scenarios`. */
  readonly scenario: Scenario
  /** What all of this run's dice must come from. */
  readonly seed: number
  /** The way of watching: `always`, `never`, `half`, `flicker`, or a name that you listed in `watching`. */
  readonly watch: string
  /** The coarse rule's parameters. With `always`, the outcomes must not depend on them. */
  readonly parameters: Parameters
}

/** By name. A boolean is a share, such as a win, whose gaps are in points. */
export type Outcomes = Readonly<Record<string, number | boolean>>

export interface PlayOptions<Scenario, Parameters> {
  /**
   * Plays one scenario once, and returns its outcomes by name, as numbers or booleans. The same run must always give
   * the same outcomes.
   */
  play(run: ScenarioRun<Scenario, Parameters>): Outcomes | Promise<Outcomes>
  /** The scenarios, as plain data. Each is called by its `name`, or else as it would be typed. */
  scenarios: readonly Scenario[]
  /** The ways of watching to compare with `always`. The default is `never`, `half` and `flicker`. */
  watching?: readonly string[]
  /** By outcome, what counts as 100% of it. The default is its watched mean. */
  scales?: Readonly<Record<string, number>>
  /**
   * What the seeds of the runs are made from. The default is 1 for `calibrate`, and fast-check's seed for
   * `checkFairness`.
   */
  seed?: number
  /** Is given a line of text about every five seconds. By default the line is printed to standard error. */
  onProgress?: (text: string) => void
}

export interface Sample {
  /** How many runs were played. */
  readonly runs: number
  /** The mean outcome of those runs. */
  readonly mean: number
  /** The standard deviation of one run. */
  readonly spread: number
}

export function nameOf(scenario: unknown): string {
  const name = (scenario as { name?: unknown } | null)?.name ?? scenario
  return typeof name === 'string' ? name : textOf(scenario)
}

export function watchingOf({ watching = ['never', 'half', 'flicker'] }: { watching?: readonly string[] }): string[] {
  const others = [...new Set(Array.isArray(watching) ? watching : [])].filter((watch) => watch !== FINE)
  if (others.length > 0) return others
  throw new MisuseError(`\`watching\` must list a way to compare with "${FINE}", but is ${textOf(watching)}.`)
}

/** Welford's running mean and variance. */
class Tally implements Sample {
  runs = 0
  mean = 0
  private squares = 0

  add(value: number): void {
    const change = value - this.mean
    this.mean += change / ++this.runs
    this.squares += change * (value - this.mean)
  }

  get spread(): number {
    return Math.sqrt(this.squares / Math.max(this.runs - 1, 1))
  }
}

/** The runs of one scenario under one way of watching. */
export interface Arm<Scenario> {
  readonly scenario: Scenario
  readonly watch: string
  /** Arms with different keys have different seeds, so that their errors are independent. */
  readonly key: number
  readonly tallies: Map<string, Tally>
  runs: number
}

export class Runner<Scenario, Parameters> {
  /** Whether each outcome is a share, as the first run had it. */
  readonly isShare = new Map<string, boolean>()
  readonly scales: ReadonlyMap<string, number>
  runs = 0
  private arms = 0

  constructor(
    private readonly options: PlayOptions<Scenario, Parameters>,
    private readonly seed: number,
    private readonly beforeRun: () => void,
  ) {
    const { play, scenarios, scales = {} } = options
    if (typeof play !== 'function') throw new MisuseError(`\`play\` must be a function, but is ${textOf(play)}.`)
    if (!Array.isArray(scenarios) || scenarios.length === 0)
      throw new MisuseError(`\`scenarios\` must list at least one scenario, but is ${textOf(scenarios)}.`)
    checkInteger('The seed', seed, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER)
    this.scales = new Map(Object.entries(scales))
    for (const [outcome, scale] of this.scales) checkPositive(`The scale of ${outcome}`, scale)
  }

  createArm(scenario: Scenario, watch: string, key = this.arms++): Arm<Scenario> {
    return { scenario, watch, key, tallies: new Map(), runs: 0 }
  }

  /** Plays on until an arm has that many runs. */
  async fill(arm: Arm<Scenario>, runs: number, parameters: Parameters): Promise<Arm<Scenario>> {
    const { scenario, watch, key, tallies } = arm
    for (; arm.runs < runs; arm.runs++, this.runs++) {
      this.beforeRun()
      const seed = finishHash(mixHash(mixHash(this.seed | 0, key), arm.runs), 2) >>> 1
      try {
        for (const [outcome, value] of this.read(await this.options.play({ scenario, seed, watch, parameters }))) {
          const tally = tallies.get(outcome) ?? new Tally()
          tallies.set(outcome, tally)
          tally.add(Number(value))
        }
      } catch (cause) {
        const run = textOf({ watch, parameters }).replace('{', `{ scenario: ${nameOf(scenario)}, seed: ${seed},`)
        throw new MisuseError(`The run ${run} failed: ${messageOf(cause)}`, { cause })
      }
    }
    return arm
  }

  private read(outcomes: Outcomes): [string, number | boolean][] {
    const { isShare } = this
    const entries = typeof outcomes === 'object' && outcomes ? Object.entries(outcomes) : []
    if (entries.length === 0)
      throw new Error(`it must return named outcomes, such as { won: true }, but returned ${textOf(outcomes)}.`)
    if (isShare.size === 0) for (const [outcome, value] of entries) isShare.set(outcome, typeof value === 'boolean')
    for (const outcome of [...isShare.keys(), ...this.scales.keys()])
      if (!Object.hasOwn(outcomes, outcome)) throw new Error(`it has no outcome "${outcome}".`)
    for (const [outcome, value] of entries) {
      if (!isShare.has(outcome)) throw new Error(`it has the outcome "${outcome}", which the first run lacked.`)
      if (isShare.get(outcome) ? typeof value === 'boolean' : Number.isFinite(value)) continue
      const wanted = isShare.get(outcome) ? 'true or false, as it was at first' : 'a finite number'
      throw new Error(`its "${outcome}" must be ${wanted}, but is ${textOf(value)}.`)
    }
    return entries
  }
}
