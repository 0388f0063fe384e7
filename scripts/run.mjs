// The root commands. This file runs before anything is installed, so it may import only Node's own modules.
import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { root } from './packages.mjs'

const env = {
  ...process.env,
  PATH: `${join(root, 'node_modules/.bin')}${delimiter}${process.env.PATH}`,
  TURBO_TELEMETRY_DISABLED: '1',
}

/**
 * Runs a command, and exits with its status if it fails. Set-up writes to standard error, so `--json` stays clean.
 * @type {(command: string, args: string[], output?: 'stdout' | 'stderr') => Promise<void>}
 */
function run(command, args, output = 'stdout') {
  const isNode = command === 'node'
  const child = spawn(isNode ? process.execPath : command, args, {
    cwd: root,
    env,
    stdio: ['inherit', process[output], 'inherit'],
    shell: !isNode && process.platform === 'win32',
  })
  /** @type {(signal: NodeJS.Signals) => boolean} */
  const forward = (signal) => child.kill(signal)
  process.on('SIGTERM', forward).on('SIGINT', forward)
  return new Promise((resolve) => {
    child.on('error', (error) => {
      console.error(`Could not run ${command}: ${error.message}`)
      process.exit(1)
    })
    child.on('exit', (status) => {
      process.off('SIGTERM', forward).off('SIGINT', forward)
      if (status !== 0) process.exit(status ?? 1)
      resolve()
    })
  })
}

async function install() {
  const stamp = join(root, 'node_modules/.installed-lockfile')
  const lockfile = createHash('sha256')
    .update(readFileSync(join(root, 'pnpm-lock.yaml')))
    .digest('hex')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lockfile) return
  const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
  const flags = ['--frozen-lockfile', '--config.confirm-modules-purge=false']
  await run('npx', ['-y', packageManager, 'install', ...flags], 'stderr')
  writeFileSync(stamp, lockfile)
}

/** @type {(filter: string) => Promise<void>} */
const build = (filter) => run('turbo', ['run', 'build', `--filter=${filter}`, '--output-logs=errors-only'], 'stderr')

/** @type {(filter?: string) => Promise<void>} */
async function buildWithTypes(filter = './packages/*') {
  await build(filter)
  await run('node', ['scripts/build-types.mjs'], 'stderr')
}

/** @type {Record<string, (args: string[]) => Promise<void>>} */
const commands = {
  // Every command installs first. This one lets CI do so once, before it runs two together.
  async install() {},
  build: () => buildWithTypes(),
  async start(args) {
    await build('farfield-examples')
    await run('node', ['site/serve.mjs', ...args])
  },
  async online(args) {
    await build('farfield-examples')
    await run('node', ['examples/frontier/online/main.mjs', ...args])
  },
  async test(args) {
    await buildWithTypes('*')
    await run('vitest', ['run', '--config=vitest.built.config.ts', ...args])
  },
  async check() {
    await run('biome', ['ci', '--error-on-warnings'])
    await run('tsc', ['-p', 'tsconfig.json'])
    await run('node', ['scripts/check-source.mjs'])
  },
  async api() {
    await buildWithTypes()
    await run('node', ['release/write-api.mjs'])
  },
  reference: () => run('node', ['site/write-reference.mjs']),
  async site() {
    await build('farfield-examples')
    await run('node', ['site/build.mjs'])
  },
  contents: () => run('node', ['site/write-contents.mjs']),
  async faults(args) {
    await build('farfield-examples')
    await run('node', ['scripts/faults/plant.mjs', ...args])
  },
  soak: (args) => run('node', ['packages/colyseus/soak/main.js', ...args]),
  async sim(args) {
    await build('farfield-examples')
    await run('node', ['--expose-gc', 'examples/dist/headless.js', ...args])
  },
  async bench(args) {
    await build('farfield-bench')
    await run('node', ['bench/dist/main.js', ...args])
  },
}

const [name, ...args] = process.argv.slice(2)
await install()
await commands[name](args)
