import { checkInteger, checkNumber, checkPositive } from '@farfield/base'
import type { Ladder } from '@farfield/lod'
import fc from 'fast-check'
import { LawError, MisuseError } from './errors'
import { checkFairness, FAIRNESS } from './fairness/check-fairness'
import { type Game, type GameSettings, subjectsOf } from './game'
import { gameAround } from './ladder-game'
import { LAWS, type Law, Referee, type Situations, titleOf, type Violation } from './laws'
import type { LawOptions, RunOptions } from './options'
import type { AnyGame, Trial } from './playthrough'
import { Progress } from './progress'
import { type Report, summarise, tellFailure } from './report'
import { type Story, stories } from './story'
import { messageOf } from './text'
import { TRIALS } from './trials'
import { kindsByBudget, ratedSystemsOf } from './watch/all'

type Options = Trial['options']

function lawsFor(game: AnyGame, { twin, visible, state, fair, reported }: Options): Law[] {
  const subjects = subjectsOf(game)
  const hasLeaves = subjects.populations.length > 0
  const hasLevels = hasLeaves || subjects.levels.length > 0
  const applies: Record<Law, unknown> = {
    conservation: hasLeaves,
    identity: hasLeaves,
    'round trip': hasLeaves,
    'path independence': hasLeaves || twin,
    'no flicker': hasLevels,
    pairing: hasLevels,
    budget: hasLeaves || kindsByBudget(subjects).size > 0,
    time: ratedSystemsOf(subjects).length > 0,
    determinism: hasLevels || game.hash || state,
    'untouched is free': hasLeaves,
    'conservative culling': visible,
    'no observer advantage': fair,
    completeness: subjects.livings.some(({ kinds }) => kinds.some(({ pool }) => pool)) || reported,
    convergence: false,
  }
  return LAWS.filter((law) => applies[law])
}

async function chooseLaws(createGame: Trial['createGame'], options: Options): Promise<string[]> {
  const unknown = [...(options.laws ?? []), ...(options.except ?? [])].find((law) => !LAWS.includes(law))
  if (unknown !== undefined) throw new MisuseError(`There is no law "${unknown}". The laws are: ${LAWS.join(', ')}.`)
  if (options.laws?.includes(FAIRNESS) && !options.fair)
    throw new MisuseError(`${titleOf(FAIRNESS)} needs scenarios to play. Pass them in the option \`fair\`.`)
  if (options.laws?.includes('convergence'))
    throw new MisuseError(`${titleOf('convergence')} needs a network. Use checkConvergence from @farfield/testing/net.`)
  const game = await createGame({ ...options.settings, seed: 1 })
  if (typeof game?.step !== 'function')
    throw new MisuseError('createGame must return an object with a step(dt, input).')
  const chosen = (options.laws ?? lawsFor(game, options)).filter((law) => !options.except?.includes(law))
  const laws = [...chosen, ...Object.keys(options.rules ?? {})]
  game.dispose?.()
  if (laws.length > 0) return laws
  throw new MisuseError(
    'No law applies to this game. Make its populations, levels and scheduler properties of what createGame returns.',
  )
}

async function judge(trial: Trial): Promise<Violation | null> {
  const { referee, games } = trial
  try {
    for (const play of TRIALS) if (!referee.violation) await play(trial)
    return referee.violation
  } catch (error) {
    const cause = error instanceof Error && error.cause instanceof MisuseError ? error.cause : error
    if (cause instanceof MisuseError) throw cause
    referee.record('no errors', 'the game', `it threw "${messageOf(error)}"`)
    return referee.violation
  } finally {
    // Watchers hear of this too, but by then the referee has another game's clock.
    referee.isOver = true
    for (const game of games) game.dispose?.()
  }
}

async function checkGame(createGame: Trial['createGame'], options: Options): Promise<Report> {
  const { runs = 30, jitter = 0.01, seed, path } = options
  checkInteger('The number of runs', runs, 1, Number.MAX_SAFE_INTEGER)
  checkNumber('The jitter', jitter, 0)
  checkNumber('The expiry', options.expiry ?? 0, 0)
  checkPositive('otherHertz', options.otherHertz ?? 1)
  const laws = await chooseLaws(createGame, options)
  const situations: Situations = Object.fromEntries(laws.map((law) => [law, {}]))
  let found: Violation | undefined
  let misuse: unknown
  let failed: Story<unknown> | undefined
  const progress = new Progress(options, path ? 1 : runs)

  async function holds(story: Story<unknown>): Promise<boolean> {
    if (misuse || (found && !progress.mayShrink())) return true
    if (!found) progress.beginStory()
    try {
      const violation = await judge({ createGame, options, story, referee: new Referee(situations, jitter), games: [] })
      // A shorter story that breaks another law would be another failure's story.
      if (!violation || (found && violation.law !== found.law)) return true
      found = violation
      failed = story
    } catch (error) {
      misuse = error
    }
    return false
  }

  const result = await fc.check(fc.asyncProperty(stories(options), holds), {
    numRuns: path ? 1 : runs,
    ...(seed === undefined ? {} : { seed }),
    ...(path ? { path, endOnFailure: true } : {}),
  })
  if (misuse) throw misuse
  if (found && failed && failed === result.counterexample?.[0]) {
    const replay = { seed: result.seed, path: result.counterexamplePath ?? undefined }
    throw new LawError(tellFailure(found, failed, replay), found.law, found, replay, situations)
  }
  // Such as a story that ran past fast-check's own timeout.
  if (result.failed) throw new Error(fc.defaultReportMessage(result), { cause: result.errorInstance })
  if (options.fair && !path && laws.includes(FAIRNESS)) {
    const fairness = await checkFairness({ seed: result.seed, onProgress: options.onProgress, ...options.fair })
    Object.assign(situations, fairness.situations)
  }
  const summary = summarise(situations)
  const idle = path ? undefined : laws.find((law) => Object.keys(situations[law]).length === 0)
  if (idle === undefined) return { seed: result.seed, runs: result.numRuns, situations, summary }
  const advice =
    'Play more `runs`, give the camera or the commands more reach, tighten the budget, or list it in `except`.'
  const message = `${titleOf(idle)} was never exercised in ${runs} stories with seed ${result.seed}. ${advice}\n${summary}`
  throw new LawError(message, idle, null, { seed: result.seed }, situations)
}

/**
 * Plays random stories, and checks the laws on a ladder or on a whole game. It resolves to the situations that were
 * met. If a law is broken or never exercised, it rejects with a `LawError`.
 */
export function checkLaws(ladder: Ladder, options?: RunOptions): Promise<Report>
export function checkLaws<G extends Game, Command = never, Scenario = unknown>(
  createGame: (settings: GameSettings) => G | Promise<G>,
  options?: LawOptions<G, Parameters<G['step']>[1], Command, Scenario>,
): Promise<Report>
export function checkLaws(
  subject: Ladder | ((settings: GameSettings) => unknown),
  options: object = {},
): Promise<Report> {
  if (typeof subject === 'function') return checkGame(subject as Trial['createGame'], options)
  const game = gameAround(subject, (options as RunOptions).jitter ?? 0.01)
  return checkGame(game.createGame, {
    laws: ['no flicker', 'pairing'],
    runs: 100,
    ...game.options,
    ...options,
  } as Options)
}
