// Builds the page, and starts the processes of an online land: one server, or two with their databases, and any bots.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { freePort, NO_DATABASES, startDatabases } from '../../../scripts/databases.mjs'
import { buildExamples } from '../../../scripts/examples-site.mjs'
import { root } from '../../../scripts/packages.mjs'

/**
 * @typedef {object} LaunchOptions
 * @property {number} seed
 * @property {number} people
 * @property {number} port Of the first server, and the second has the next. With 0, any that are free.
 * @property {number} [bots]
 * @property {boolean} [regions]
 * @property {string} [redis] With `postgres`, the URLs of databases to use in place of temporary ones.
 * @property {string} [postgres]
 * @property {string} [folder] Where a single server keeps the land.
 * @property {(name: string) => void} [onExit] Hears of a process that has ended of itself.
 */

/** @param {LaunchOptions} options */
export async function launch(options) {
  const { seed, people: size, port, bots = 0, regions = false, onExit } = options
  const { folder = join(root, '.frontier', `seed-${seed}-people-${size}`) } = options
  const names = regions ? ['west', 'east'] : ['world']
  const ports = await Promise.all(names.map((_, i) => (port === 0 ? freePort() : port + i)))
  const urls = ports.map((each) => `http://127.0.0.1:${each}`)
  const site = mkdtempSync(join(tmpdir(), 'farfield-site-'))
  /** @type {Map<string, import('node:child_process').ChildProcess>} */
  const processes = new Map()
  /** @type {Awaited<ReturnType<typeof startDatabases>>} */
  let databases = null
  let isStopping = false

  /** @type {(name: string, program: string, settings: object) => Promise<void>} */
  const start = (name, program, settings) =>
    new Promise((resolve, reject) => {
      const env = { ...process.env, FRONTIER: JSON.stringify({ seed, size, urls, ...settings }) }
      const child = fork(join(root, 'examples/dist', program), { env, execArgv: [] })
      processes.set(name, child)
      child.on('message', (message) => message === 'ready' && resolve()).on('error', reject)
      child.on('exit', (status) => {
        processes.delete(name)
        reject(new Error(`The process for the ${name} could not start.`))
        if (!isStopping && status !== 0) onExit?.(name)
      })
    })

  async function stop() {
    isStopping = true
    // The servers commit as they end, so the databases must outlast them.
    await Promise.all([...processes.values()].map((child) => child.kill() && once(child, 'exit')))
    await databases?.stop()
    rmSync(site, { recursive: true, force: true })
  }

  try {
    if (regions && !options.redis) {
      databases = await startDatabases()
      if (!databases) throw new Error(`For --regions, ${NO_DATABASES} Or give the URLs of --redis and --postgres.`)
    }
    await buildExamples({ names: ['frontier'], outDir: site })
    const { redis, postgres } = databases ?? options
    const shared = { redis, postgres, world: `frontier-${seed}-${size}` }
    const storageOf = (/** @type {string} */ name) => (regions ? { ...shared, regions: [name] } : { folder })
    await Promise.all(
      names.map((name, i) => start(name, 'frontier-server.js', { site, port: ports[i], storage: storageOf(name) })),
    )
    if (bots > 0) await start('bots', 'frontier-bots.js', { count: bots })
  } catch (error) {
    await stop()
    throw error
  }
  return { urls, folder, processes, stop }
}
