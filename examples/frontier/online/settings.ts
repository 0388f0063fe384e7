// What `launch.mjs` tells the processes that it starts. It goes in the environment, since a database's URL has a password.
import type { WorldSettings } from '../sim/online'

interface Settings extends WorldSettings {
  /** Of every server. */
  urls: string[]
}

export interface ServerSettings extends Settings {
  port: number
  /** The folder of the built page. */
  site: string
  storage: { folder: string } | { regions: string[]; world: string; redis: string; postgres: string }
}

export interface BotSettings extends Settings {
  count: number
}

/** The process also ends, as if asked to, if the one that started it goes. */
export function readSettings<Own extends Settings>(): Own {
  if (!process.env.FRONTIER) throw new Error('Start this with "npm run online".')
  process.on('disconnect', () => process.kill(process.pid, 'SIGTERM'))
  return JSON.parse(process.env.FRONTIER)
}
