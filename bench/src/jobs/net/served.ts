// The whole of a server process: a region in a Colyseus room, with real sockets and a folder to save to.
import { ok } from 'node:assert'
import { fork } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { Region } from '@farfield/net'
import type { OwnJob } from '../../job'
import { createGame, DISTURBED_EACH, DT, Hunter, protocol, RANGE } from './game'
import { scriptsFor } from './script'

/** As many as leave a core for their clients. */
const PLAYERS = 250
const [SECONDS_WARMING, SECONDS_TIMED] = [10, 10]

async function costOf({ metrics }: Pick<Region, 'metrics'>, hits: () => number) {
  for (let second = 0; metrics.players < PLAYERS && second < 60; second++) await setTimeout(1000)
  await setTimeout(1000 * SECONDS_WARMING)
  const [before, usage] = [{ ...metrics, hits: hits() }, process.cpuUsage()]
  await setTimeout(1000 * SECONDS_TIMED)
  const { user, system } = process.cpuUsage(usage)
  const rateOf = (growth: number): number => Number((growth / SECONDS_TIMED / PLAYERS).toPrecision(3))
  const each = { bytes: rateOf(metrics.bytesSent - before.bytesSent), hits: rateOf(hits() - before.hits) }
  ok(metrics.players === PLAYERS && each.hits > 0.9 && metrics.lag < 1, JSON.stringify({ ...metrics, each }))
  return { ms: (user + system) / 1000 / (metrics.steps - before.steps), each }
}

export const servedJob: OwnJob = {
  name: 'net.served',
  peer: 'the most that a tick may take',
  target: 1,
  async run() {
    const { serve } = await import('@farfield/colyseus')
    const [scripts, folder] = [scriptsFor({ players: PLAYERS }), mkdtempSync(join(tmpdir(), 'farfield-bench-'))]
    let hits = 0
    const server = await serve({
      ...{ port: 0, folder, signals: false },
      authenticate: (token) => token,
      createGame() {
        const game = createGame(PLAYERS * DISTURBED_EACH)
        const spawn = (id: string) => game.population.create(Hunter, { position: scripts[Number(id)].start })
        game.population.onEffect(() => void hits++)
        return { game, protocol, range: RANGE, spawn, onClose: game.dispose }
      },
    })
    const clients = fork(new URL('served-clients.js', import.meta.url), [server.url, String(PLAYERS)])
    try {
      const { ms, each } = await costOf(server.regions.get('world') as Region, () => hits)
      return { ours: ms, theirs: 1000 * DT, notes: { players: PLAYERS, eachSecond: each } }
    } finally {
      clients.kill()
      await server.close()
      rmSync(folder, { recursive: true })
    }
  },
}
