import { checkInteger, finishHash, hashBytes, mixHash } from '@farfield/base'
import fc from 'fast-check'
import type { Game, GameSettings } from '../game'
import { Progress } from '../progress'
import { type StoryOptions, stories } from '../story'
import { SubsetError, tellFailure } from './failure'
import type { SubsetOptions } from './options'
import { type Plan, run, type Subject } from './run'
import { type Failure, shrink } from './shrink'

/** What a `checkSubsets` that passed has put to the test. */
export interface SubsetReport {
  /** Pass this as `seed` to play the same stories again. */
  readonly seed: number
  /** How many stories were played. */
  readonly runs: number
  /** How many entities lost each component. */
  readonly missing: Readonly<Record<string, number>>
  /** How often each system ran while something was missing. */
  readonly systems: Readonly<Record<string, number>>
  /** The counts as text. */
  readonly summary: string
}

const UTF8 = new TextEncoder()

const chanceOf = (hash: number, word: number): number => (finishHash(mixHash(hash, word), 1) >>> 0) / 0x100000000

/** Each component goes missing with the chance `share`: from all its entities, or from about half. */
const plans = (options: StoryOptions<unknown>): fc.Arbitrary<Plan> =>
  fc
    .noBias(
      fc.record({
        story: stories({ scenes: 4, ...options }),
        salt: fc.integer(),
        share: fc.constantFrom(0.15, 0.3, 0.5, 0.8),
        leftovers: fc.constantFrom('zeros', 'NaN'),
      }),
    )
    .map(({ story, salt, share, leftovers }) => ({
      ...story,
      leftovers,
      isMissing(component, handle) {
        const hash = hashBytes(UTF8.encode(component), salt)
        return chanceOf(hash, 0) < share && (chanceOf(hash, -1) < 1 / 3 || chanceOf(hash, handle) < 0.5)
      },
    }))

const add = (counts: Map<string, number>, name: string, more: number) =>
  counts.set(name, (counts.get(name) ?? 0) + more)

const listed = (counts: Map<string, number>): string =>
  Array.from(counts, ([name, count]) => `${name} (${count})`).join(', ') || 'none'

async function check(subject: Subject): Promise<SubsetReport> {
  const { runs = 50, seed, path } = subject.options
  checkInteger('The number of runs', runs, 1, Number.MAX_SAFE_INTEGER)
  const missing = new Map<string, number>()
  const systems = new Map<string, number>()
  const progress = new Progress(subject.options, path ? 1 : runs)
  let first: Failure | undefined

  async function holds(plan: Plan): Promise<boolean> {
    progress.beginStory()
    const { fault, ...outcome } = await run(subject, plan)
    for (const component of outcome.offered) add(missing, component, 0)
    for (const { component } of outcome.losses) add(missing, component, 1)
    for (const [system, count] of outcome.systems) add(systems, system, count)
    if (fault) first = { ...outcome, fault, plan }
    return !fault
  }

  // What entities there are is known only once they have appeared, so fast-check can't do the shrinking.
  const result = await fc.check(fc.asyncProperty(plans(subject.options), holds), {
    numRuns: path ? 1 : runs,
    endOnFailure: true,
    ...(seed === undefined ? {} : { seed }),
    ...(path ? { path } : {}),
  })
  if (first) {
    const replay = { seed: result.seed, path: result.counterexamplePath ?? undefined }
    const failure = await shrink(subject, first, progress)
    throw new SubsetError(tellFailure(failure, replay), replay, failure)
  }
  if (result.failed) throw result.errorInstance
  const summary = `Components that went missing: ${listed(missing)}\nSystems that ran meanwhile: ${listed(systems)}`
  if (!path && systems.size === 0) {
    const lack = `No system ran while a component was missing, in ${runs} stories with seed ${result.seed}.`
    throw new SubsetError(`${lack} Spawn entities, keep fewer components, or play more runs.\n${summary}`, {
      seed: result.seed,
    })
  }
  const counts = { missing: Object.fromEntries(missing), systems: Object.fromEntries(systems) }
  return { seed: result.seed, runs: result.numRuns, ...counts, summary }
}

/**
 * Plays random stories in which entities lack random components. If a system throws, writes NaN or writes to a
 * component that an entity lacks, or if nothing was put to the test, it rejects with a `SubsetError`.
 */
export const checkSubsets = <G extends Game, Command = never>(
  createGame: (settings: GameSettings) => G | Promise<G>,
  options: SubsetOptions<G, Parameters<G['step']>[1], Command> = {},
): Promise<SubsetReport> => check({ createGame, options } as unknown as Subject)
