import type { MatchMakerDriver, Presence } from '@colyseus/core'
import { LocalDriver, LocalPresence } from '@colyseus/core'
import { FarfieldError } from '@farfield/base'
import { within } from './deadline'

/** How Colyseus lists rooms, and how processes reach each other. Nothing in it needs to last. */
export interface Exchange {
  readonly presence: Presence
  readonly driver: MatchMakerDriver
  /** While this is false, what is asked of either waits in memory. */
  isUp(): boolean
  close(): void
}

export function createLocalExchange(): Exchange {
  const presence = new LocalPresence()
  return { presence, driver: new LocalDriver(), isUp: () => true, close: () => presence.shutdown() }
}

export async function connectToRedis(url: string, onError: (error: unknown) => void): Promise<Exchange> {
  const [{ RedisPresence }, { RedisDriver }] = await Promise.all([
    import('@colyseus/redis-presence'),
    import('@colyseus/redis-driver'),
  ])
  const presence = new RedisPresence(url)
  const driver = new RedisDriver(url)
  // biome-ignore lint/complexity/useLiteralKeys: Colyseus has no public way to its connections
  const connections = [presence['pub'], presence['sub'], driver['_client']]
  const isUp = () => connections.every(({ status }) => status === 'ready')
  const close = () => {
    for (const connection of connections) connection.disconnect()
  }
  let hasStarted = false
  let isReported = false
  const ready = new Promise<void>((resolve, reject) => {
    for (const connection of connections) {
      // Colyseus leaves many commands unawaited, so one that gave up on a lost Redis would end the process.
      connection.options.maxRetriesPerRequest = null
      connection.options.retryStrategy = (tries: number) => Math.min(50 * tries, 500)
      connection.removeAllListeners('error')
      connection.on('error', (error: NodeJS.ErrnoException) => {
        const failure = new FarfieldError(`Could not reach Redis: ${error.message || error.code}.`)
        if (!hasStarted) reject(failure)
        else if (!isReported) onError(failure)
        isReported = true
      })
      connection.on('ready', () => {
        if (!isUp()) return
        hasStarted = true
        isReported = false
        resolve()
      })
    }
  })
  try {
    await within(10, 'Redis did not answer in 10 seconds.', ready)
  } catch (error) {
    close()
    throw error
  }
  return { presence, driver, isUp, close }
}
