import { FarfieldError } from '@farfield/base'
import { Argument, Command, InvalidArgumentError, Option } from 'commander'
import { WAYS_OF_WATCHING } from '../frontier/sim'
import { weighSteadyStep } from './allocations'
import { fitBattles, playBattles, readSizes } from './battles'
import { examples } from './examples'
import { playAndReport } from './report'

const DAY = 86400

const numberUpTo =
  (most: number) =>
  (text: string): number => {
    const value = text.trim() === '' ? Number.NaN : Number(text.replaceAll('_', ''))
    if (!(value >= 0 && value <= most)) throw new InvalidArgumentError(`It must be a number from 0 to ${most}.`)
    return value
  }
const anyCount = numberUpTo(Number.MAX_SAFE_INTEGER)
/** The options that mean something only when an example is played through. */
const PLAYING = ['size', 'seconds', 'budget', 'scalar', 'allocations']
const MOST_RUNS = 1_000_000

function readRuns(text: string): number {
  const runs = Number(text.replaceAll('_', ''))
  if (Number.isInteger(runs) && runs >= 1 && runs <= MOST_RUNS) return runs
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${MOST_RUNS}.`)
}

const command = new Command('npm run sim --')
  .description('Plays an example headless with a scripted player.')
  .addArgument(new Argument('<example>').choices(Object.keys(examples)))
  .option('--size <n>', 'how many things the world has', anyCount)
  .option('--seed <n>', 'the seed', anyCount, 1)
  .option('--seconds <n>', 'simulated seconds', numberUpTo(DAY), 60)
  .option('--budget <n>', 'the most things that are live', anyCount)
  .option('--scalar', 'run the TypeScript twins in place of the SIMD kernels')
  .option('--allocations', 'play on, and weigh what a steady step allocates')
  .addOption(
    new Option('--battle <a,b>', 'for frontier: play battles between bands of these sizes')
      .argParser(readSizes)
      .conflicts(PLAYING),
  )
  .addOption(new Option('--watch <way>', 'how the battles are watched').choices(WAYS_OF_WATCHING).default('never'))
  .option('--runs <n>', 'how many battles', readRuns, 1)
  .addOption(
    new Option('--calibrate [report.html]', "for frontier: fit its battles' dice, and plot the result").conflicts([
      'battle',
      ...PLAYING,
    ]),
  )
  .option('--json', 'print one line of JSON')
  .parse()

const { size, seed, seconds, budget, scalar, allocations, battle, watch, runs, calibrate, json } = command.opts()
const [example] = command.args
if ((battle || calibrate) && example !== 'frontier')
  command.error(`error: --${battle ? 'battle' : 'calibrate'} is for frontier, and not for ${example}.`)
for (const option of battle ? [] : ['watch', 'runs'])
  if (command.getOptionValueSource(option) === 'cli')
    command.error(`error: --${option} needs --battle, such as --battle 60,45.`)

async function playExample() {
  const start = await examples[example]()
  const game = await start({ size, seed, budget, kernels: scalar ? 'scalar' : 'simd' })
  return {
    ...(await playAndReport(game, seconds)),
    ...(allocations && { steadyBytes: await weighSteadyStep(game) }),
  }
}

try {
  const report = calibrate
    ? await fitBattles(seed, calibrate === true ? null : calibrate)
    : battle
      ? playBattles({ sizes: battle, watch, seed }, runs)
      : await playExample()
  if (json) console.log(JSON.stringify(report))
  else if ('summary' in report) console.log(report.summary)
  else console.dir(report, { depth: null, maxArrayLength: null })
} catch (error) {
  if (!(error instanceof FarfieldError)) throw error
  command.error(`error: ${error.message}`)
}
