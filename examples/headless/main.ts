import { FarfieldError } from '@farfield/base'
import { Argument, Command, InvalidArgumentError } from 'commander'
import { weighSteadyStep } from './allocations'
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

const command = new Command('npm run sim --')
  .description('Plays an example headless with a scripted player.')
  .addArgument(new Argument('<example>').choices(Object.keys(examples)))
  .option('--size <n>', 'how many things the world has', anyCount)
  .option('--seed <n>', 'the seed', anyCount, 1)
  .option('--seconds <n>', 'simulated seconds', numberUpTo(DAY), 60)
  .option('--budget <n>', 'the most things that are live', anyCount)
  .option('--scalar', 'run the TypeScript twins in place of the SIMD kernels')
  .option('--allocations', 'play on, and weigh what a steady step allocates')
  .option('--json', 'print one line of JSON')
  .parse()

const { size, seed, seconds, budget, scalar, allocations, json } = command.opts()
try {
  const game = await examples[command.args[0]]({ size, seed, budget, kernels: scalar ? 'scalar' : 'simd' })
  const report = {
    ...(await playAndReport(game, seconds)),
    ...(allocations && { steadyBytes: await weighSteadyStep(game) }),
  }
  console.log(json ? JSON.stringify(report) : report)
} catch (error) {
  if (!(error instanceof FarfieldError)) throw error
  command.error(`error: ${error.message}`)
}
