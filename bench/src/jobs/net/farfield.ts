// Our side: a host or a region, with a few replicas and a bot for each other player.
import { deepStrictEqual } from 'node:assert'
import { createView } from '@farfield/base'
import { Listed } from '@farfield/collective'
import {
  createHost,
  createReplica,
  type Host,
  type OnlineGame,
  openRegion,
  type Protocol,
  type Receiver,
} from '@farfield/net'
import { createSimulation } from '@farfield/simulation'
import { Orientation, Position } from '@farfield/soa'
import { createBasis } from '../../../../packages/net/src/wire/basis'
import { Bot, isDeed } from './bot'
import {
  COLUMNS,
  createGame,
  DISTURBED_EACH,
  DT,
  Health,
  Hunter,
  LIVE_EACH,
  PERCEIVED,
  protocol,
  RANGE,
  ROWS,
  settingsFor,
  WOLVES,
  Wolf,
  wound,
} from './game'
import { type Scene, type Script, scriptsFor } from './script'
import { JOINING, pictureIn, rest, type Side, type Traffic, watchedOf } from './side'

const FRAMES_A_STEP = 3
const DELAY_STEPS = 2

export interface Setting extends Scene {
  /** Whether all that a player perceives is live, as it must be for the peer. */
  readonly isAllLive?: boolean
  readonly hasStore?: boolean
  /** How many wolves were hit before play starts. */
  readonly wounded?: number
  readonly clients?: number
}

export interface OurSide extends Side {
  readonly host: Host
  readonly received: Traffic
  arenaBytes(): number
  /** The replicas' frames so far, and their milliseconds. */
  readonly drawn: { frames: number; updating: number; listing: number }
}

async function openHost(
  game: OnlineGame,
  { players, isAllLive, hasStore }: Setting,
  scripts: readonly Script[],
): Promise<Host> {
  const options = {
    protocol,
    range: RANGE,
    budget: isAllLive ? PERCEIVED : 0,
    maxPlayers: players,
    // So that nothing is held back, as the peer holds nothing back.
    bytesPerSecond: 1e6,
    spawn: (id: string) => game.population.create(Hunter, { position: scripts[Number(id)].start }),
    onError(error: unknown) {
      throw error
    },
  }
  if (!hasStore) return createHost(game, options)
  const stored = new Map<string, Uint8Array | null>()
  async function commit(changes: ReadonlyMap<string, Uint8Array | null>): Promise<void> {
    for (const [key, bytes] of changes) stored.set(key, bytes)
  }
  return openRegion(game, { ...options, store: { read: async () => [], commit } })
}

/** A replica that draws 60 frames a second. It fails unless it says what its bot says, and so vouches for all bots. */
function createClient(script: Script, bot: Bot, drawn: OurSide['drawn']) {
  const game = createSimulation({
    ...settingsFor(0),
    tables: { shown: { components: [Position, Orientation, Listed, Health], capacity: PERCEIVED } },
  })
  const [heard, said]: Uint8Array[][] = [[], []]
  const view = createView({ y: 2, far: RANGE })
  let end: Receiver
  const replica = createReplica(game, {
    protocol,
    delay: DELAY_STEPS * DT,
    dial(_, receiver) {
      end = receiver
      return { send: (bytes) => said.push(bytes), close() {} }
    },
  })
  function run(): void {
    let start = performance.now()
    for (const bytes of heard.splice(0)) end.receive(bytes)
    replica.steer(script.input)
    if (script.target >= 0) replica.act('hit', script.target)
    for (let frame = 0; frame < FRAMES_A_STEP; frame++) {
      replica.update(DT / FRAMES_A_STEP)
      const updated = performance.now()
      Object.assign(view, { x: replica.motion.x, z: replica.motion.z })
      for (const kind of [Wolf, Hunter]) replica.list(view, replica.time, game.tables.shown, kind)
      drawn.frames++
      drawn.updating += updated - start
      start = performance.now()
      drawn.listing += start - updated
    }
    deepStrictEqual(said.filter(isDeed), bot.said.filter(isDeed))
    bot.said.splice(0, bot.said.length, ...said.splice(0))
  }
  return { replica, heard, run }
}

export async function farfieldSide(setting: Setting): Promise<OurSide> {
  const scripts = scriptsFor(setting)
  const game = createGame(setting.players * (setting.isAllLive ? LIVE_EACH : DISTURBED_EACH))
  const host = await openHost(game, setting, scripts)
  // A stride that shares no factor with their number comes to each wolf once.
  for (let i = 0; i < (setting.wounded ?? 0); i++) game.population.send((i * 7919) % (COLUMNS * ROWS * WOLVES), wound)
  const basis = createBasis(createSimulation(settingsFor(0)), protocol as Protocol, {})
  const watched = watchedOf(setting.players, setting.clients)
  const [sent, received] = [0, 1].map(() => ({ bytes: 0, messages: 0 }))
  const drawn = { frames: 0, updating: 0, listing: 0 }
  const bots = scripts.map((script) => new Bot(basis, script))
  const clients = new Map(watched.map((player) => [player, createClient(scripts[player], bots[player], drawn)]))
  const connections = bots.map((bot, player) => {
    const heard = clients.get(player)?.heard
    return host.accept(String(player), {
      send(bytes) {
        sent.bytes += bytes.length
        sent.messages++
        bot.receive(bytes)
        heard?.push(bytes)
      },
      close() {},
    })
  })
  const avatars: number[] = []
  const side: OurSide = {
    ...{ host, population: host.population, scripts, avatars, watched, sent, received, drawn, delay: DELAY_STEPS - 1 },
    arenaBytes: () => game.arena.usedBytes,
    runClients() {
      for (const bot of bots) bot.run()
      for (const client of clients.values()) client.run()
    },
    tick() {
      for (let player = 0; player < bots.length; player++) {
        const { said } = bots[player]
        for (const bytes of said) {
          received.bytes += bytes.length
          connections[player].receive(bytes)
        }
        received.messages += said.length
        while (said.length > 0) said.pop()
      }
      host.step(DT)
    },
    pictureOf(player) {
      const replica = clients.get(player)?.replica
      return replica ? pictureIn(replica, replica.motion, RANGE, replica.population.textOf) : new Map()
    },
  }
  rest(side, JOINING)
  for (const { avatar } of host.players.values()) avatars.push(avatar)
  return side
}
