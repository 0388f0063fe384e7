// Plays one story.
import type { Point } from '@farfield/base'
import type { Collective, Leaf, Population, Reference } from '@farfield/collective'
import type { Replica, Steered } from '@farfield/net'
import { firstDifference } from '../difference'
import { textOf } from '../text'
import { Graves } from './graves'
import { checkSecrets, shownBy } from './replicas'
import { rest } from './rest'
import { restart } from './restart'
import { type Deed, PLAYERS, type Story, type Values } from './story'
import { Trap } from './trap'
import { gapOf, lookUp } from './views'
import { checkNoneOwnedTwice, checkWhole } from './whole'
import { TICKET, type World } from './world'

/** How long a region that a trap has crashed stays down. */
const SECONDS_DOWN = 0.5
const STEPS_PREDICTED = 20

type DeedOf<Type> = Deed & { type: Type }

/** Of a kind that a replica shows: the nearest come first, so that players often choose the same. */
function targetsFor(replica: Replica, kind: Leaf | Collective, range: number): Reference[] {
  const { population, motion } = replica
  const leaves = shownBy(replica, range).sort((a, b) => gapOf(a.position, motion) - gapOf(b.position, motion))
  if (!('leaf' in kind)) return leaves.filter((leaf) => leaf.kind === kind).map(({ reference }) => reference)
  const groups = new Set(leaves.flatMap(({ group }) => group ?? []))
  return [...groups].filter((group) => population.group(group)?.kind === kind)
}

export class Play {
  private readonly trap: Trap
  private readonly graves: Graves
  /** When each region that is down comes back. */
  private readonly downUntil = new Map<string, number>()
  private readonly seen = new Set<string>()
  private readonly handOvers = new Map<object, { takenOver: number; returned: number }>()

  constructor(
    private readonly world: World,
    private readonly story: Story,
  ) {
    this.graves = new Graves(world)
    this.trap = new Trap(world.network, (regions, stage) => {
      for (const name of regions) this.crash(name, SECONDS_DOWN, false)
      if (regions.length > 0) world.referee.meet('identity', stage)
    })
  }

  async play(): Promise<void> {
    const { world, story, trap } = this
    const { network, referee, options, names } = world
    for (const id of PLAYERS.slice(0, options.players ?? 2)) this.join(id)
    await this.run(1.5)
    for (const [i, { deed, trap: stage, seconds }] of story.scenes.entries()) {
      if (referee.violation) return
      referee.scene = i
      if (stage) trap.set(stage)
      await this.do(deed)
      await this.run(seconds)
      checkNoneOwnedTwice(world, this.seen)
      for (const [id, replica] of Object.entries(network.replicas)) checkSecrets(world, id, replica)
    }
    if (referee.violation) return
    referee.aside = 'let all settle'
    // A hand-over that the last scene has begun may still spring its trap.
    await this.run(1)
    await this.rest()
    if (referee.violation) return
    referee.aside = 'let all settle, and restart a region'
    await restart(world, names[story.seed % names.length])
  }

  private join(id: string): void {
    const { world } = this
    world.excuse(id)
    const replica = world.network.join(id)
    this.graves.watch(id, replica)
    replica.onDenial((_, reason) => {
      if (reason.startsWith('Too many')) world.refusedActions++
    })
  }

  private crash(name: string, seconds: number, keepsCommit: boolean): void {
    this.world.crash(name, keepsCommit)
    this.downUntil.set(name, this.world.network.time + seconds)
  }

  private async run(seconds: number): Promise<void> {
    await this.world.network.run(seconds, () => this.afterTick(this.world.network.time))
  }

  private async afterTick(time: number): Promise<void> {
    const { world, downUntil, handOvers } = this
    const { network, referee } = world
    for (const { region } of world.processes) {
      const { takenOver, returned } = region.metrics
      const before = handOvers.get(region) ?? { takenOver: 0, returned: 0 }
      if (takenOver > before.takenOver) referee.meet('identity', 'something was handed over')
      if (returned > before.returned) referee.meet('identity', 'a hand-over was refused')
      handOvers.set(region, { takenOver, returned })
    }
    this.graves.check()
    for (const [name, until] of downUntil) if (until <= time && downUntil.delete(name)) await network.revive(name)
  }

  private async rest(): Promise<void> {
    const { world, story } = this
    const { network, referee, setup } = world
    const idle = Object.entries(setup.protocol.steering?.input ?? {}).map(([name, { type, min, max }]) => [
      name,
      type === 'text' ? '' : Math.min(Math.max(0, min), max),
    ])
    this.trap.set(null)
    for (const replica of setup.protocol.steering ? Object.values(network.replicas) : [])
      replica.steer(Object.fromEntries(idle))
    world.refusingUntil.clear()
    network.heal()
    network.setWeather({})
    await this.afterTick(Number.POSITIVE_INFINITY)
    await rest(world)
    if (!referee.violation) checkWhole(world, this.seen)
    network.setWeather(story.weather)
  }

  private async do(deed: Deed): Promise<void> {
    const { world } = this
    const { network, names, options, referee } = world
    const id = 'player' in deed ? PLAYERS[deed.player] : ''
    const name = 'region' in deed ? names[deed.region] : ''
    if (id && !network.replicas[id] && deed.type !== 'leave') this.join(id)
    const seat = world.seatOf(id)
    const isUp = network.regions[name] !== undefined
    if (deed.type === 'steer') this.steer(id, deed.input)
    else if (deed.type === 'jump') seat?.player.moveTo(deed.to)
    else if (deed.type === 'act') this.act(id, deed)
    else if (deed.type === 'command' && seat) options.command?.(deed.command, seat)
    else if (deed.type === 'count' && isUp) this.count(id, name, deed)
    else if (deed.type === 'reload') this.join(id)
    else if (deed.type === 'hand over' && seat) this.handOver(seat.player.position, deed)
    else if (deed.type === 'restart' && isUp) await this.restart(name)
    else if (deed.type === 'partition') network.partition(name, names[(deed.region + 1) % names.length], deed.lasts)
    else if (deed.type === 'refuse') world.refusingUntil.set(name, network.time + deed.lasts)
    else if (deed.type === 'rest') await this.rest()
    else if (deed.type === 'leave') {
      world.excuse(id)
      network.leave(id)
    } else if (deed.type === 'disconnect') {
      referee.meet('convergence', 'a player was disconnected')
      network.disconnect(id, deed.lasts)
    } else if (deed.type === 'crash' && isUp) {
      referee.meet('convergence', 'a region crashed')
      this.crash(name, deed.lasts, deed.keepsCommit)
    }
  }

  private restart(name: string): Promise<void> {
    this.trap.set(null)
    return restart(this.world, name)
  }

  /** Corrections would hide a client that predicts wrongly, so the two sides' steering is compared by itself. */
  private steer(id: string, input: Values): void {
    const { network, referee, setup, clientProtocols } = this.world
    const replica = network.replicas[id]
    const [predicted, actual] = [clientProtocols.get(id), setup.protocol].map((protocol): Steered => {
      const motion = { ...replica.motion }
      for (let i = 0; i < STEPS_PREDICTED; i++) protocol?.steering?.move(motion, input, setup.game.scheduler.time.dt)
      return motion
    })
    const difference = firstDifference(predicted, actual)
    if (difference)
      referee.fail(
        'convergence',
        'the steering',
        `with ${textOf(input)}, ${difference.field} comes to ${difference.first} on a client, but ${difference.second} on the server`,
      )
    replica.steer(input)
  }

  private act(id: string, { action, args, target: place, times }: DeedOf<'act'>): void {
    const { network, setup, tickets, clientProtocols } = this.world
    const replica = network.replicas[id]
    const kind = clientProtocols.get(id)?.actions[action].target
    const targets = kind ? targetsFor(replica, kind, setup.range) : [-1]
    const target = targets[place % targets.length]
    for (let i = 0; target !== undefined && i < times; i++) {
      tickets.push({ player: id, action, target: kind ? replica.population.textOf(target) : null, isExcused: false })
      replica.act(action, target, { ...args, [TICKET]: tickets.length - 1 })
    }
  }

  private count(id: string, name: string, { counter, target: place }: DeedOf<'count'>): void {
    const { network, setup, options, processes } = this.world
    const replica = network.replicas[id]
    const { effect } = (options.counters ?? [])[counter]
    const targets = targetsFor(replica, effect.kind, setup.range)
    if (targets.length === 0) return
    const address = replica.population.textOf(targets[place % targets.length])
    const sender = processes.find((each) => each.name === name)
    const population = sender?.game.population as Population
    const target = lookUp(population, address)
    if (target < 0) return
    population.send(target, effect, 1)
    sender?.journal.counted.push([counter, address])
  }

  private handOver(from: Point, { region: wanted, offset }: DeedOf<'hand over'>): void {
    const { processes, names, options } = this.world
    const { chunkSize = 0, plane = 'xz' } = options.map ?? {}
    const down = plane === 'xz' ? 'z' : 'y'
    const point = { x: from.x, y: from.y, z: from.z }
    point.x += offset[0] * chunkSize
    point[down] += offset[1] * chunkSize
    const owner = processes.find(({ name, region }) => region.ownerAt(point) === name)
    owner?.region.handOver(point, names[names[wanted] === owner.name ? (wanted + 1) % names.length : wanted])
  }
}
