import { Command, InvalidArgumentError, Option } from 'commander'
import { launch } from './launch.mjs'

/** @type {(least: number, most: number) => (text: string) => number} */
const wholeNumber = (least, most) => (text) => {
  const value = text.trim() === '' ? Number.NaN : Number(text.replaceAll('_', ''))
  if (Number.isInteger(value) && value >= least && value <= most) return value
  throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`)
}

const command = new Command('npm run online --')
  .description('Starts frontier online, on loopback.')
  .option('--regions', 'run two regions in two processes, on a Redis and a PostgreSQL')
  .addOption(new Option('--redis <url>', 'use this Redis, in place of a temporary one').implies({ regions: true }))
  .addOption(new Option('--postgres <url>', 'use this PostgreSQL').implies({ regions: true }))
  .option('--bots <n>', 'scripted players', wholeNumber(0, 200), 0)
  .option('--people <n>', 'people in the land', wholeNumber(1000, 1e8), 1e7)
  .option('--seed <n>', 'the seed', wholeNumber(0, 0xffffffff), 1)
  .addOption(
    new Option('--port <n>', "the first server's port").argParser(wholeNumber(0, 65534)).env('PORT').default(2567),
  )
  .parse()

const options = /** @type {import('./launch.mjs').LaunchOptions} */ (command.opts())
if (!options.redis !== !options.postgres) command.error('error: give both --redis and --postgres, or neither.')

const launching = launch({
  ...options,
  onExit: (name) => console.error(`The process for the ${name} has ended.`),
}).catch((error) => command.error(error.message))
// Ctrl-C comes twice, from the terminal and through npm, so the listeners stay.
new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve)).then(async () =>
  (await launching).stop(),
)

const { urls, folder, processes } = await launching
console.log(`Frontier is online at ${urls[0]}/. Each tab is a player.`)
if (!options.regions) console.log(`The land is saved in ${folder}.`)
else {
  console.log(`The west is process ${processes.get('west')?.pid}, and the east is ${processes.get('east')?.pid}.`)
  if (!options.redis) console.log('Its databases are temporary, so this land ends with the command.')
}
