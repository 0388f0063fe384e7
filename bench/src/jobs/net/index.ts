import { type Contender, defineJob, type OwnJob } from '../../job'
import { farfieldSide } from './farfield'
import { HERTZ } from './game'
import { playersJob } from './players'
import { schemaSide } from './schema'
import type { Scene } from './script'
import { servedJob } from './served'
import { checkAlike, finish, type Outcome, play, prepare, type Side, type Traffic } from './side'

const PEER = 'Colyseus Schema with StateView'
const SPREAD = { players: 200 }
const [SECONDS_WARMING, SECONDS_COUNTED] = [2, 3]

const contenderOf = (side: Side): Contender<Outcome> => ({
  prepare: () => prepare(side),
  run: side.tick,
  answer: () => finish(side),
})

const tickJob = (name: string, target: number, { isAllLive = false, perState = SPREAD.players } = {}) =>
  defineJob<Outcome>({
    name,
    peer: PEER,
    target,
    runsPerRound: HERTZ / 4,
    warmUps: 4 * SECONDS_WARMING,
    rounds: 7,
    async ours() {
      // Our tick runs far less code than the peer's, so V8 needs more ticks to optimise it.
      play(await farfieldSide({ ...SPREAD, clients: 0 }), 5 * HERTZ)
      return contenderOf(await farfieldSide({ ...SPREAD, isAllLive }))
    },
    theirs: () => contenderOf(schemaSide(SPREAD, perState)),
    compare: checkAlike,
  })

/** Plays, and returns by how much some totals grow in each second, for each player. */
function ratesOf(side: Side, ...totals: Traffic[]): Traffic[] {
  const before = totals.map((total) => ({ ...total }))
  const rateOf = (growth: number): number => Number((growth / SECONDS_COUNTED / side.scripts.length).toPrecision(3))
  play(side, SECONDS_COUNTED * HERTZ)
  return totals.map(({ bytes, messages }, i) => ({
    bytes: rateOf(bytes - before[i].bytes),
    messages: rateOf(messages - before[i].messages),
  }))
}

const bytesJob = (name: string, target: number, scene: Scene): OwnJob => ({
  name,
  peer: PEER,
  target,
  async run() {
    const ours = await farfieldSide(scene)
    play(ours, SECONDS_WARMING * HERTZ)
    const drawn = Object.assign(ours.drawn, { frames: 0, updating: 0, listing: 0 })
    const [sent, fromEachClient] = ratesOf(ours, ours.sent, ours.received)
    const [update, list] = [drawn.updating, drawn.listing].map((ms) => Number((ms / drawn.frames).toPrecision(2)))
    const theirs = schemaSide(scene)
    play(theirs, SECONDS_WARMING * HERTZ)
    const [patches] = ratesOf(theirs, theirs.sent)
    const notes = {
      ...checkAlike(finish(ours), finish(theirs)),
      messages: [sent.messages, patches.messages],
      fromEachClient,
      replicaMsEachFrame: { update, list },
    }
    return { ours: sent.bytes, theirs: patches.bytes, unit: 'B/s', notes }
  },
})

export const netJobs = [
  tickJob('net.tick', 5),
  tickJob('net.tick-live', 1, { isAllLive: true }),
  { ...tickJob('net.tick-apart', 1, { perState: 1 }), peer: 'Colyseus Schema with a state for each player' },
]

export const netCounts = [
  bytesJob('net.bytes', 30, SPREAD),
  bytesJob('net.crowded', 3, { ...SPREAD, isCrowded: true }),
  playersJob,
  servedJob,
]
