import { checkNumber, FarfieldError, Listeners } from '@farfield/base'
import {
  type Actions,
  type Arguments,
  createReplica,
  type OnlineGame,
  openRegion,
  type Receiver,
  type Region,
  type Replica,
  type Socket,
} from '@farfield/net'
import { CommitFailure, type Lease, leaseOn } from './disk'
import { Link } from './link'
import type { Network, NetworkEvent, NetworkOptions } from './network'
import { Timeline } from './timeline'
import { checkWeather } from './weather'

/** More turns than it takes a region to hear of a commit, through any wrapper of its store that doesn't wait. */
const TURNS = 24

async function letPromisesSettle(): Promise<void> {
  for (let turn = 0; turn < TURNS; turn++) await null
}

/** Opens every region of a map on a simulated network. */
export async function createNetwork<G extends OnlineGame, Input extends Arguments, Acts extends Actions>(
  options: NetworkOptions<G, Input, Acts>,
): Promise<Network<G, Input, Acts>> {
  const { map, seed = 1, stores = {}, createServer, createClient, wrapStore = (store) => store } = options
  const names = map?.regions ?? ['world']
  const regions: Record<string, Region<Input>> = {}
  const games: Record<string, G> = {}
  const replicas: Record<string, Replica<Input, Acts>> = {}
  const leases = new Map<string, Lease>()
  const links = new Set<Link>()
  /** The ticks at which pairs of regions can reach each other again, and at which players can dial. */
  const [partedUntil, offlineUntil] = [new Map<string, number>(), new Map<string, number>()]
  const events = new Listeners<NetworkEvent, string>()
  const errors: unknown[] = []
  const { onError = (error) => errors.push(error) } = options
  const closing = new Set<string>()
  let weather = checkWeather(options.weather ?? {})
  let isStoreHeard = false

  const first = await createServer(names[0])
  const timeline = new Timeline(seed, first.game.scheduler.hertz)
  const dt = 1 / timeline.hertz
  const tickAfter = (seconds: number): number =>
    seconds === Number.POSITIVE_INFINITY ? seconds : timeline.tickAfter(checkNumber('The seconds', seconds, 0))
  const pairOf = (one: string, other: string): string => [one, other].sort().join(' ')
  const isBefore = (ticks: Map<string, number>, key: string): boolean => timeline.tick < (ticks.get(key) ?? 0)

  function attempt(run: () => void): void {
    try {
      run()
    } catch (error) {
      onError(error)
    }
  }

  function checkRegion(name: string, isUp?: boolean): void {
    if (!names.includes(name)) throw new FarfieldError(`There is no region "${name}". There are: ${names.join(', ')}.`)
    if (isUp !== undefined && isUp !== leases.has(name))
      throw new FarfieldError(`The region "${name}" is ${isUp ? 'down' : 'up already'}.`)
  }

  function post(from: string, to: string, bytes: Uint8Array): void {
    if (isBefore(partedUntil, pairOf(from, to)) || timeline.happens(weather.loss)) return
    for (let copies = timeline.happens(weather.repeats) ? 2 : 1; copies > 0; copies--)
      timeline.at(timeline.tickAfter(weather.postDelay), () => regions[to]?.receive(bytes))
  }

  function dial(id: string, wanted: string | undefined, receiver: Receiver): Socket {
    const up = names.filter((name) => regions[name])
    const name = wanted ?? up[Math.floor(timeline.draw() * up.length)]
    const delay = () => weather.socketDelay
    const link: Link = new Link(id, name, timeline, delay, () => links.delete(link))
    links.add(link)
    link.toClient.receiver = receiver
    link.toRegion.later(() => {
      if (!regions[name] || isBefore(offlineUntil, id)) link.cut()
      else if (!link.toRegion.isCut) link.toRegion.receiver = regions[name].accept(id, link.toClient)
    })
    return link.toRegion
  }

  async function open(name: string, { game, ...rest }: typeof first): Promise<Region<Input>> {
    stores[name] ??= new Map()
    const lease = leaseOn(stores[name], {
      timeline,
      weather: () => weather,
      reached: (stage) => events.tellOrThrow(stage, name),
      answered() {
        isStoreHeard = true
      },
    })
    const isUp = (): boolean => leases.get(name) === lease
    leases.set(name, lease)
    try {
      regions[name] = await openRegion(game, {
        ...rest,
        ...{ map, name, store: wrapStore(lease.store, name) },
        post: (to, bytes) => void (isUp() && post(name, to, bytes)),
        onError: (error) => void (isUp() && !(error instanceof CommitFailure) && (rest.onError ?? onError)(error)),
      })
    } catch (error) {
      leases.delete(name)
      throw error
    }
    games[name] = game
    lease.isInstant = false
    events.tellOrThrow('opened', name)
    return regions[name]
  }

  function end(name: string, keepsCommit: boolean): void {
    const region = regions[name]
    leases.get(name)?.cut(keepsCommit)
    leases.delete(name)
    closing.delete(name)
    delete regions[name]
    delete games[name]
    for (const link of links) if (link.region === name) link.close()
    region?.dispose()
  }

  async function runWhatIsDue(): Promise<void> {
    for (let run = timeline.next(); run; run = timeline.next()) {
      attempt(run)
      if (isStoreHeard) await letPromisesSettle()
      isStoreHeard = false
    }
  }

  async function tick(): Promise<void> {
    await runWhatIsDue()
    timeline.tick++
    await runWhatIsDue()
    for (const name of names) {
      if (regions[name] && !closing.has(name)) attempt(() => regions[name].step(dt))
      if (regions[name]) events.tellOrThrow('stepped', name)
    }
    // A wrapper of a store may answer by itself.
    if (options.wrapStore) await letPromisesSettle()
    await runWhatIsDue()
    for (const replica of Object.values(replicas)) if (replica.status !== 'disposed') attempt(() => replica.update(dt))
    if (errors.length > 0) throw errors.splice(0)[0]
  }

  async function until(isDone: () => unknown, seconds = 30): Promise<void> {
    for (const last = tickAfter(seconds); !isDone(); await tick())
      if (timeline.tick >= last) throw new FarfieldError(`After ${seconds} s, this is still false: ${isDone}`)
  }

  function leave(id: string): void {
    replicas[id]?.dispose()
    delete replicas[id]
  }

  for (const name of names) await open(name, name === names[0] ? first : await createServer(name))
  return {
    ...{ regions, games, stores, replicas, until, leave },
    get time() {
      return timeline.tick * dt
    },
    setWeather(given) {
      weather = checkWeather(given)
    },
    async run(seconds, afterTick) {
      for (const last = tickAfter(seconds); timeline.tick < last; await afterTick?.()) await tick()
    },
    join(id) {
      const { game, ...rest } = createClient(id)
      leave(id)
      replicas[id] = createReplica(game, { ...rest, dial: (region, receiver) => dial(id, region, receiver) })
      return replicas[id]
    },
    disconnect(id, seconds = 0) {
      offlineUntil.set(id, tickAfter(seconds))
      for (const link of links) if (link.id === id) link.cut()
    },
    crash(name, { keepsCommit = false } = {}) {
      checkRegion(name, true)
      end(name, keepsCommit)
      events.tellOrThrow('crashed', name)
    },
    async stop(name) {
      checkRegion(name, true)
      const region = regions[name]
      const close = (): Promise<void> =>
        region.close().catch((error) => {
          if (!(error instanceof CommitFailure)) return onError(error)
          return regions[name] === region ? close() : undefined
        })
      closing.add(name)
      close().then(() => regions[name] === region && end(name, false))
      await letPromisesSettle()
      await until(() => regions[name] !== region)
    },
    async revive(name) {
      checkRegion(name, false)
      return open(name, await createServer(name))
    },
    partition(one, other, seconds = Number.POSITIVE_INFINITY) {
      for (const name of [one, other]) checkRegion(name)
      partedUntil.set(pairOf(one, other), tickAfter(seconds))
    },
    heal() {
      partedUntil.clear()
      offlineUntil.clear()
    },
    onEvent: (listener) => events.add(listener),
    dispose() {
      for (const id of Object.keys(replicas)) leave(id)
      for (const name of names) end(name, false)
    },
  }
}
