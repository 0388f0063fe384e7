// A Redis and a PostgreSQL of one's own, on loopback, for the tests, the soak and the examples.
import { execFileSync, spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { chownSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'

export const NO_DATABASES =
  'no Redis and PostgreSQL were found. Install them (apt-get install redis-server postgresql), or put them on PATH.'

/** Debian keeps PostgreSQL's programs off PATH. */
const DEBIAN = '/usr/lib/postgresql'
const folders = [
  ...(process.env.PATH ?? '').split(delimiter),
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : []),
]

/** @type {(name: string) => string | undefined} */
const find = (name) => folders.map((folder) => join(folder, name)).find((file) => existsSync(file))

/** @type {() => Promise<number>} */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address())
  await once(server.close(), 'close')
  return port
}

/**
 * A server that is up once it prints `greeting`, and that `signal` ends at once, as a crash would.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} options
 * @param {RegExp} greeting
 * @param {NodeJS.Signals} signal
 */
function createDaemon(program, args, options, greeting, signal) {
  /** @type {import('node:child_process').ChildProcess | undefined} */
  let child
  const kill = () => void child?.kill(signal)
  return {
    /** @type {() => Promise<void>} */
    start: () =>
      new Promise((resolve, reject) => {
        // Detached, so that Ctrl-C reaches the game's servers first, and they can still commit.
        child = spawn(program, args, { ...options, detached: true, stdio: ['ignore', 'pipe', 'pipe'] })
        process.on('exit', kill)
        let log = ''
        for (const stream of [child.stdout, child.stderr])
          stream?.on('data', (text) => {
            log = (log + text).slice(-4000)
            if (greeting.test(log)) resolve()
          })
        child.on('error', reject).on('close', () => {
          process.off('exit', kill)
          child = undefined
          reject(new Error(`${program} ended as it started:\n${log}`))
        })
      }),
    async stop() {
      if (!child) return
      kill()
      await once(child, 'close')
    },
  }
}

/**
 * Null if either is not installed. `redis` and `postgres` are URLs, and `daemons` can stop and start each. The data are in
 * a temporary folder, which `stop` removes.
 */
export async function startDatabases() {
  const [redisServer, initdb, postgres] = ['redis-server', 'initdb', 'postgres'].map(find)
  if (!redisServer || !initdb || !postgres) return null
  const folder = mkdtempSync(join(tmpdir(), 'farfield-databases-'))
  const [data, passwordFile, redisConfig] = ['data', 'password', 'redis.conf'].map((name) => join(folder, name))
  const password = randomBytes(16).toString('hex')
  const [redisPort, postgresPort] = await Promise.all([freePort(), freePort()])
  mkdirSync(data)
  writeFileSync(passwordFile, password)
  writeFileSync(redisConfig, `bind 127.0.0.1\nport ${redisPort}\nrequirepass ${password}\nsave ""\n`)

  /** @type {{ cwd: string, env: NodeJS.ProcessEnv, uid?: number, gid?: number }} */
  const options = { cwd: folder, env: { ...process.env, LC_ALL: 'C' } }
  // PostgreSQL refuses to run as root.
  if (process.getuid?.() === 0) {
    const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'nobody'])))
    for (const path of [folder, data, passwordFile, redisConfig]) chownSync(path, uid, gid)
    Object.assign(options, { uid, gid })
  }
  const listening = ['-D', data, '-h', '127.0.0.1', '-p', `${postgresPort}`, '-k', '']
  const daemons = {
    redis: createDaemon(redisServer, [redisConfig], options, /Ready to accept connections/, 'SIGKILL'),
    postgres: createDaemon(postgres, listening, options, /ready to accept connections/, 'SIGQUIT'),
  }
  async function stop() {
    await Promise.all([daemons.redis.stop(), daemons.postgres.stop()])
    rmSync(folder, { recursive: true, force: true })
  }
  try {
    const access = ['-U', 'farfield', '-A', 'scram-sha-256', '--pwfile', passwordFile]
    execFileSync(initdb, ['-D', data, '-E', 'UTF8', '--no-sync', ...access], { ...options, stdio: 'pipe' })
    await Promise.all([daemons.redis.start(), daemons.postgres.start()])
  } catch (error) {
    await stop()
    throw error
  }
  return {
    redis: `redis://:${password}@127.0.0.1:${redisPort}`,
    postgres: `postgres://farfield:${password}@127.0.0.1:${postgresPort}/postgres`,
    daemons,
    stop,
  }
}
