// What our server costs as players are added. No peer gets that far, so it is compared with the time that a tick may take.
import { ok } from 'node:assert'
import type { OwnJob } from '../../job'
import { bytesInUse } from '../../memory'
import { farfieldSide, type Setting } from './farfield'
import { DT, HERTZ } from './game'
import { prepare } from './side'

const AIM = 1000
const TICK_MILLISECONDS = 1000 * DT
/** Bolts last two seconds, so by then as many wolves are disturbed as ever will be. */
const WARMING = 2 * HERTZ
/** As many as a thousand players hit in 100 seconds. */
const WOUNDED = 100_000

const rounded = (value: number): number => Number(value.toPrecision(3))

/** The mean is of the processor's time, so it includes the collector's threads. The slowest tick is by the clock. */
export async function costOf(setting: Setting) {
  const { players } = setting
  const side = await farfieldSide({ ...setting, clients: 0 })
  // Each player hits once a second, so one second is a fair sample where ticks are long.
  const timed = (players > AIM ? 1 : 2) * HERTZ
  let [microseconds, slowest] = [0, 0]
  for (let step = -WARMING; step < timed; step++) {
    prepare(side)
    const [usage, start] = [process.cpuUsage(), performance.now()]
    side.tick()
    // A region's commit ends here.
    await new Promise(setImmediate)
    const { user, system } = process.cpuUsage(usage)
    if (step < 0) continue
    microseconds += user + system
    slowest = Math.max(slowest, performance.now() - start)
  }
  const { metrics } = side.host
  ok(metrics.players === players && metrics.refusedActions === 0 && metrics.lag === 0, JSON.stringify(metrics))
  const bytes = bytesInUse() + side.arenaBytes()
  side.host.dispose()
  return { players, ms: rounded(microseconds / 1000 / timed), slowestMs: rounded(slowest), bytes }
}

/** Tries fewer and fewer, from a guess, until their mean tick fits. */
async function mostHeld(guess: number): Promise<{ players: number; ms: number }> {
  const players = 50 * Math.max(Math.floor(guess / 50), 1)
  const { ms } = await costOf({ players })
  return ms <= TICK_MILLISECONDS || players === 50
    ? { players, ms }
    : mostHeld((0.95 * players * TICK_MILLISECONDS) / ms)
}

export const playersJob: OwnJob = {
  name: 'net.players',
  peer: `the most that a tick of ${AIM} players may take`,
  target: 1,
  async run() {
    // It warms the code up, and makes sure that no later host is the only one that V8 has seen.
    await costOf({ players: 200, hasStore: true })
    const hosts = []
    for (const players of [50, 500, AIM, 5000]) {
      // V8 may hold on to the last host that ran, which would be weighed with the next.
      await costOf({ players: 10 })
      hosts.push(await costOf({ players }))
    }
    const [, some, aim, many] = hosts
    const timesOf = ({ bytes, ...times }: typeof some) => times
    const notes = {
      host: hosts.map(timesOf),
      region: timesOf(await costOf({ players: AIM, hasStore: true })),
      agedRegion: timesOf(await costOf({ players: AIM, wounded: WOUNDED, hasStore: true })),
      held: await mostHeld(
        AIM * (TICK_MILLISECONDS / aim.ms) ** (Math.log(many.players / AIM) / Math.log(many.ms / aim.ms)),
      ),
      bytesEachPlayer: Math.round((many.bytes - some.bytes) / (many.players - some.players)),
    }
    return { ours: aim.ms, theirs: TICK_MILLISECONDS, notes }
  },
}
