// A game on a simulated network, with what the kit adds to follow it: a ticket on each action, and a journal in each region.
import type { Actions, Arguments, Handlers, OnlineGame, Player, Protocol, Region } from '@farfield/net'
import { argument } from '@farfield/net'
import type { Referee } from '../laws'
import { createNetwork } from '../net/create-network'
import type { Network, ServerSetup } from '../net/network'
import { messageOf, short } from '../text'
import { Journal } from './journal'
import type { Options } from './options'
import type { Story } from './story'

export const TICKET = 'test ticket'

const withTickets = (protocol: Protocol): Protocol => ({
  ...protocol,
  actions: Object.fromEntries(
    Object.entries(protocol.actions).map(([name, action]) => [
      name,
      { ...action, args: { ...action.args, [TICKET]: argument.whole(0, 1e9) } },
    ]),
  ),
})

export interface Ticket {
  readonly player: string
  readonly action: string
  readonly target: string | null
  /** Whether a crash, or the end of its replica, may have undone it. */
  isExcused: boolean
}

export interface Process {
  readonly name: string
  readonly game: OnlineGame
  readonly region: Region
  readonly journal: Journal
}

export class World {
  network!: Network
  /** The latest region's, as the game gave it. */
  setup!: ServerSetup<OnlineGame, Arguments, Actions>
  readonly names: readonly string[]
  readonly tickets: Ticket[] = []
  /** By address: whose avatar it is. */
  readonly avatars = new Map<string, string>()
  readonly clientProtocols = new Map<string, Protocol>()
  /** The times until which regions refuse what they are handed. */
  readonly refusingUntil = new Map<string, number>()
  /** The actions that replicas have turned down, and processes that have ended. */
  refusedActions = 0
  private readonly journals = new Map<string, Journal>()
  /** For each region: its players since each commit began that is yet to be acknowledged, and its time before a crash. */
  private readonly unsaved = new Map<string, { acknowledged: Set<string>; latest: Set<string> }>()
  private readonly crashedAt = new Map<string, number>()

  private constructor(
    readonly options: Options,
    readonly referee: Referee,
  ) {
    this.names = options.map?.regions ?? ['world']
  }

  static async open(options: Options, { seed, weather }: Story, referee: Referee): Promise<World> {
    const world = new World(options, referee)
    world.network = await createNetwork({
      ...{ map: options.map, wrapStore: options.wrapStore, seed, weather },
      createServer: async (name) => world.instrument(name, await options.createServer(name, seed)),
      createClient(id) {
        const client = options.createClient(id, seed)
        world.clientProtocols.set(id, client.protocol)
        return { ...client, protocol: withTickets(client.protocol) }
      },
      onError: (error) => referee.record('no errors', 'the game', `it threw "${messageOf(error)}"`),
    })
    world.network.onEvent((event, name) => {
      const unsaved = world.unsavedIn(name)
      if (event === 'committing') unsaved.latest = new Set(world.network.regions[name].players.keys())
      if (event === 'committed') unsaved.acknowledged = new Set(unsaved.latest)
      if (event === 'opened') world.checkLoss(name)
    })
    return world
  }

  /** Those that are up. */
  get processes(): Process[] {
    const { regions, games } = this.network
    return this.names
      .filter((name) => regions[name])
      .map((name) => ({ name, game: games[name], region: regions[name], journal: this.journals.get(name) as Journal }))
  }

  seatOf(id: string): (Process & { player: Player }) | undefined {
    const process = this.processes.find(({ region }) => region.players.has(id))
    return process && { ...process, player: process.region.players.get(id) as Player }
  }

  excuse(id: string): void {
    for (const ticket of this.tickets) if (ticket.player === id) ticket.isExcused = true
  }

  crash(name: string, keepsCommit: boolean): void {
    const { network } = this
    for (const id of this.unsavedIn(name).acknowledged) this.excuse(id)
    this.refusedActions += network.regions[name].metrics.refusedActions
    this.crashedAt.set(name, network.games[name].scheduler.time.now)
    network.crash(name, { keepsCommit })
  }

  private unsavedIn(name: string) {
    const unsaved = this.unsaved.get(name) ?? { acknowledged: new Set<string>(), latest: new Set<string>() }
    this.unsaved.set(name, unsaved)
    return unsaved
  }

  private checkLoss(name: string): void {
    const { maxLoss = 3 } = this.setup
    const lost = (this.crashedAt.get(name) ?? 0) - this.network.games[name].scheduler.time.now
    this.crashedAt.delete(name)
    if (lost > maxLoss + 1e-6)
      this.referee.fail('convergence', `the region "${name}"`, `a crash lost ${short(lost)} s, past its maxLoss`)
  }

  private instrument(name: string, setup: World['setup']): World['setup'] {
    const { game, protocol, sections, accepts, onJoin } = setup
    const { population } = game
    const handlers = setup.handlers ?? {}
    const journal = new Journal()
    const handlerFor =
      (action: string): Handlers<Actions>[string] =>
      (actor, target, { [TICKET]: ticket, ...args }) => {
        journal.performed.push(ticket as number)
        handlers[action]?.(actor, target, args)
      }
    this.setup = setup
    this.journals.set(name, journal)
    population.onDeath(({ reference }) => journal.died.push(population.textOf(reference)))
    return {
      ...setup,
      onError: undefined,
      protocol: withTickets(protocol),
      sections: { ...sections, 'test journal': journal },
      handlers: {
        ...handlers,
        ...Object.fromEntries(Object.keys(protocol.actions).map((key) => [key, handlerFor(key)])),
      },
      accepts: (thing, from) =>
        this.network.time >= (this.refusingUntil.get(name) ?? 0) && (accepts?.(thing, from) ?? true),
      onJoin: (player) => {
        const { acknowledged, latest } = this.unsavedIn(name)
        for (const ids of [acknowledged, latest]) ids.add(player.id)
        this.avatars.set(population.textOf(player.avatar), player.id)
        onJoin?.(player)
      },
    }
  }
}
