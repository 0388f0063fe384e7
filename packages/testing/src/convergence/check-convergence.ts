import { checkInteger, checkPositive } from '@farfield/base'
import type { Actions, Arguments, OnlineGame, Protocol } from '@farfield/net'
import fc from 'fast-check'
import { LawError, MisuseError } from '../errors'
import { Referee, type Situations, titleOf, type Violation } from '../laws'
import { Progress } from '../progress'
import { type Report, summarise } from '../report'
import { messageOf, short, textOf } from '../text'
import type { ConvergenceOptions, Options } from './options'
import { Play } from './play'
import { PLAYERS, type Story, stories, tellScene } from './story'
import { World } from './world'

async function checkOptions(options: Options): Promise<Protocol> {
  const { runs = 20, scenes = 30, players = 2, patience = 12, map, commands, command, sees, traded = [] } = options
  checkInteger('The number of runs', runs, 1, Number.MAX_SAFE_INTEGER)
  checkInteger('The number of scenes', scenes, 1, 1000)
  checkInteger('The number of players', players, 1, PLAYERS.length)
  checkPositive('The patience', patience)
  if (Boolean(commands) !== Boolean(command)) throw new MisuseError('Pass both `commands` and `command`, or neither.')
  const { game, protocol, when } = await options.createServer(map?.regions[0] ?? 'world', 1)
  if (when && !sees)
    throw new MisuseError('The host has a `when`, so pass `sees` to say what a player should perceive.')
  const conserved = Object.keys(game.population.ledger())
  const unknown = [...traded, ...(options.mayWrite ?? [])].find((quantity) => !conserved.includes(quantity))
  if (unknown) throw new MisuseError(`Nothing conserves "${unknown}". The quantities are: ${conserved.join(', ')}.`)
  return protocol
}

async function judge(options: Options, story: Story, situations: Situations): Promise<Violation | null> {
  const referee = new Referee(situations, 0)
  let world: World | undefined
  try {
    world = await World.open(options, story, referee)
    const { network, setup } = world
    referee.clock = {
      get now() {
        return network.time
      },
      get steps() {
        return Math.round(network.time * setup.game.scheduler.hertz)
      },
    }
    await new Play(world, story).play()
  } catch (error) {
    if (error instanceof MisuseError) throw error
    referee.record('no errors', 'the game', `it threw "${messageOf(error)}"`)
  }
  const { violation } = referee
  world?.network.dispose()
  return violation
}

function tellFailure(violation: Violation, story: Story, { map }: Options, replay: LawError['replay']): string {
  const { law, thing, problem, scene, aside, seconds } = violation
  const weather = Object.keys(story.weather).length > 0 ? `the weather ${textOf(story.weather)}` : 'calm weather'
  return [
    `${titleOf(law)} is broken by ${thing} after ${short(seconds)} s: ${problem.replace(/\.$/, '')}.`,
    `In a game with seed ${story.seed}, in ${weather}:`,
    ...story.scenes.slice(0, scene + 1).map((each, i) => `  ${i + 1}. ${tellScene(each, map?.regions ?? ['world'])}`),
    ...(aside ? [`  Then ${aside}.`] : []),
    `To replay it, pass { seed: ${replay.seed}, path: '${replay.path}' }.`,
  ].join('\n')
}

/** What no story met, though the game should have let it. */
function lackIn({ convergence, identity }: Situations, { map }: Options): string | null {
  if (!Object.keys(convergence).some((situation) => situation.endsWith(' was compared')))
    return 'No replica had anything that differed from the seed. Give it actions, commands or another player in range.'
  const hasBorders = (map?.regions.length ?? 1) > 1
  return hasBorders && !identity['something was handed over'] ? 'Nothing was handed over. Play more stories.' : null
}

/**
 * Plays random stories on a simulated network, and checks law 14, with laws 1 and 2 for all regions together. It
 * resolves to the situations that were met. If a law is broken or never exercised, it rejects with a `LawError`.
 */
export async function checkConvergence<
  G extends OnlineGame,
  Input extends Arguments,
  Acts extends Actions,
  Command = never,
>(given: ConvergenceOptions<G, Input, Acts, Command>): Promise<Report> {
  const options = given as unknown as Options
  const protocol = await checkOptions(options)
  const { runs = 20, seed, path } = options
  const situations: Situations = { convergence: {}, conservation: {}, identity: {} }
  const progress = new Progress(options, path ? 1 : runs)
  let found: { violation: Violation; story: Story } | undefined
  let misuse: unknown

  async function holds(story: Story): Promise<boolean> {
    if (misuse || (found && !progress.mayShrink())) return true
    if (!found) progress.beginStory()
    try {
      const violation = await judge(options, story, situations)
      // A shorter story that breaks another law would be another failure's story.
      if (!violation || (found && violation.law !== found.violation.law)) return true
      found = { violation, story }
    } catch (error) {
      misuse = error
    }
    return false
  }

  const result = await fc.check(fc.asyncProperty(stories(protocol, options), holds), {
    numRuns: path ? 1 : runs,
    ...(seed === undefined ? {} : { seed }),
    ...(path ? { path, endOnFailure: true } : {}),
  })
  if (misuse) throw misuse
  if (found && found.story === result.counterexample?.[0]) {
    const { violation, story } = found
    const replay = { seed: result.seed, path: result.counterexamplePath ?? undefined }
    throw new LawError(tellFailure(violation, story, options, replay), violation.law, violation, replay, situations)
  }
  if (result.failed) throw new Error(fc.defaultReportMessage(result), { cause: result.errorInstance })
  const summary = summarise(situations)
  const lack = path ? null : lackIn(situations, options)
  if (!lack) return { seed: result.seed, runs: result.numRuns, situations, summary }
  const message = `${titleOf('convergence')} was never exercised in ${runs} stories with seed ${result.seed}. ${lack}`
  throw new LawError(`${message}\n${summary}`, 'convergence', null, { seed: result.seed }, situations)
}
