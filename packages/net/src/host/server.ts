// What a lone host and a region have in common: connections, seats, and the order of a step.
import { checkInteger, checkNumber, checkPositive, FarfieldError } from '@farfield/base'
import { allOf, nearerThan, type Reference } from '@farfield/collective'
import { ByteWriter } from '@farfield/collective/sharing'
import { step } from '@farfield/scheduler'
import type { Receiver, Socket } from '../definitions/socket'
import { Items, isCollective } from '../feed/items'
import type { Basis } from '../wire/basis'
import { FAREWELL, GO, GREETING } from '../wire/codes'
import { type Account, Accounts } from './accounts'
import { denialOf, perform, startCooldown } from './actions'
import { Connection, type ConnectionListener, type Request } from './connection'
import type { HostMetrics, HostOptions } from './host'
import { MARGIN, Seat, type Seating } from './seat'

const LONGEST_ID = 128
/** One call catches up by at most this much, so that the transport gets its turns. */
const SECONDS_A_CALL = 0.5
const MOST_WAITING_NOTICES = 8
const ROUNDING = 1e-7

/** What a region adds. */
export interface Realm {
  /** The region that a player should ask, or null for this one. */
  whereIs(id: string): string | null
  opened(account: Account): void
  /** Returns false if the target is its own. */
  forward(seat: Seat, request: Request): boolean
  mayStep(): boolean
  afterStep(): void
}

const ALONE: Realm = { whereIs: () => null, opened() {}, forward: () => false, mayStep: () => true, afterStep() {} }

export function checkOptions({ protocol, range, budget = 0, minimum = 0, handlers = {}, ...rest }: HostOptions): void {
  checkPositive('The range', range)
  checkPositive('The bytesPerSecond', rest.bytesPerSecond ?? 1)
  for (const [name, count] of Object.entries({ budget, minimum, maxPlayers: rest.maxPlayers ?? 0 }))
    checkInteger(`The ${name}`, count, 0, Number.MAX_SAFE_INTEGER)
  const unknown = Object.keys(handlers).find((name) => !Object.hasOwn(protocol.actions, name))
  if (unknown) throw new FarfieldError(`There is a handler for "${unknown}", but the protocol has no such action.`)
}

export class Server<Metrics extends HostMetrics = HostMetrics> implements ConnectionListener, Seating {
  readonly items: Items
  readonly accounts = new Accounts()
  readonly seats = new Map<string, Seat>()
  readonly range: number
  readonly sight: Seating['sight']
  readonly budget: number
  readonly minimum: number
  readonly bytesPerSecond: number
  realm = ALONE
  isDisposed = false
  /** The steps that it is behind its clock. */
  private owed = 0
  /** The latest step that another region is known to have got to, which sets its clock forward. */
  latestStep = 0
  private readonly connections = new Set<Connection>()
  /** The latest of each player's that has said hello. */
  private readonly greetedBy = new Map<string, Connection>()
  /** Seats come and go only between steps, whenever a transport calls. */
  private readonly unsettled = new Set<string>()
  private readonly writer = new ByteWriter()
  private turns = 0

  constructor(
    readonly basis: Basis,
    readonly name: string,
    private readonly options: HostOptions,
    readonly metrics: Metrics,
  ) {
    this.items = new Items(basis)
    basis.sharing.onReplaced(() => this.startOver())
    this.range = options.range
    const when = options.when && allOf(nearerThan(options.range, { band: MARGIN }), options.when)
    this.sight = { range: options.range, when }
    this.budget = options.budget ?? 0
    this.minimum = options.minimum ?? 0
    this.bytesPerSecond = options.bytesPerSecond ?? 16_000
  }

  get isFull(): boolean {
    return this.seats.size >= (this.options.maxPlayers ?? 2000)
  }

  readonly isAsleep = (leaf: Reference): boolean => {
    const account = this.accounts.byAvatar.get(leaf)
    return account !== undefined && !this.seats.has(account.id) && this.basis.sharing.owns(leaf)
  }

  /** Runs some of the game's code, whose failure must stop nothing else. */
  readonly attempt = (run: () => void): void => {
    try {
      run()
    } catch (error) {
      ;(this.options.onError ?? console.error)(error)
    }
  }

  readonly accept = (id: string, socket: Socket): Receiver => {
    const connection = new Connection(id, socket, this.basis, this.metrics, this)
    this.connections.add(connection)
    if (typeof id !== 'string' || id === '' || id.length > LONGEST_ID)
      connection.refuse(`A player's id must be text of 1 to ${LONGEST_ID} characters.`)
    else if (this.isDisposed) connection.close()
    return connection
  }

  greeted(connection: Connection): void {
    const earlier = this.greetedBy.get(connection.id)
    if (earlier?.session === connection.session) earlier.close()
    else earlier?.refuse('This player has connected from somewhere else.')
    this.greetedBy.set(connection.id, connection)
    connection.say(GREETING, this.name)
    this.asked(connection)
  }

  asked({ id }: { id: string }): void {
    this.unsettled.add(id)
  }

  closed(connection: Connection): void {
    this.connections.delete(connection)
    if (this.greetedBy.get(connection.id) !== connection) return
    this.greetedBy.delete(connection.id)
    this.unsettled.add(connection.id)
  }

  /** Ends a player's seat, if he has one, since his avatar is about to go to another region. */
  release({ id }: Account, to: string): Seat | undefined {
    const seat = this.seats.get(id)
    if (seat) this.unseat(seat)
    seat?.finish(this.writer)
    seat?.connection.say(FAREWELL, to)
    return seat
  }

  /** It waits for a player whose avatar has come before him. */
  notify(id: string, notice: Uint8Array): void {
    const [seat, waiting] = [this.seats.get(id), this.accounts.byId.get(id)?.notices]
    if (seat) seat.pass(notice)
    else if (waiting && waiting.length < MOST_WAITING_NOTICES) waiting.push(notice)
  }

  perform(requester: Parameters<typeof perform>[2], request: Parameters<typeof perform>[3]): void {
    this.attempt(() => perform(this.basis, this.options.handlers ?? {}, requester, request))
  }

  /** Runs the steps that are due. Follow it with `flush`. */
  advance(dt: number): number {
    const { scheduler } = this.basis
    if (this.isDisposed) throw new FarfieldError('This host was disposed.')
    const paid = this.owed + checkNumber('The dt', dt, 0) * scheduler.hertz
    // After the dt, in which that step was heard of. Otherwise regions would push each other's clocks ever faster.
    this.owed = Math.max(paid, this.latestStep - scheduler.time.steps)
    for (const connection of this.connections) connection.wait(dt)
    this.settle()
    let count = 0
    while (this.owed + ROUNDING >= 1 && count < SECONDS_A_CALL * scheduler.hertz && this.realm.mayStep() && this.step())
      count++
    this.metrics.lag = Math.floor(this.owed + ROUNDING) / scheduler.hertz
    return count
  }

  flush(dt: number): void {
    this.settle()
    this.attempt(() => this.items.refresh())
    for (const seat of this.seats.values()) this.attempt(() => seat.flush(this.writer, dt))
    this.metrics.players = this.seats.size
  }

  dispose(): void {
    this.isDisposed = true
    for (const connection of this.connections) connection.close()
    this.settle()
    this.metrics.players = 0
  }

  /** A save has been loaded, in which the players' avatars may be anyone or nobody. Their replicas dial again. */
  private startOver(): void {
    for (const connection of this.connections) connection.close()
    for (const account of this.accounts.byId.values()) this.accounts.close(account)
    for (const thing of this.items.byReference.keys()) this.items.note(thing)
  }

  /** Returns false if the scheduler has stalled. */
  private step(): boolean {
    const { scheduler, sharing } = this.basis
    const before = scheduler.time.steps
    for (const seat of this.seats.values()) this.attempt(() => this.listenTo(seat))
    this.attempt(() => step(scheduler, scheduler.time.dt))
    this.owed--
    if (scheduler.time.steps === before) return false
    this.metrics.steps++
    this.attempt(() => sharing.poll(false))
    for (const seat of this.seats.values()) {
      if (seat.helm.follow()) seat.aim()
      else this.asked(seat)
    }
    this.realm.afterStep()
    return true
  }

  private listenTo(seat: Seat): void {
    const { basis, items } = this
    const { helm, requests, account } = seat
    if (!helm.follow()) return
    helm.step(items.get(seat.avatar).isInside)
    seat.aim()
    for (let request = requests.shift(); request; request = requests.shift()) {
      if (request.number <= account.action) continue
      const denial = denialOf(basis, items, seat, request)
      account.action = request.number
      seat.answer(request.number, denial)
      if (denial !== null) this.metrics.refusedActions++
      else {
        startCooldown(basis, seat, request.name)
        if (!this.realm.forward(seat, request)) this.perform(seat, request)
      }
    }
  }

  private settle(): void {
    for (const id of this.unsettled) {
      this.unsettled.delete(id)
      const [seat, connection] = [this.seats.get(id), this.greetedBy.get(id)]
      if (seat && (seat.connection !== connection || !seat.helm.follow())) this.unseat(seat)
      if (!connection || this.seats.has(id)) continue
      this.attempt(() => {
        try {
          this.seat(connection)
        } catch (error) {
          connection.refuse('The server could not make room for this player.', false)
          throw error
        }
      })
    }
  }

  private seat(connection: Connection): void {
    const { id } = connection
    const { onJoin } = this.options
    const elsewhere = this.realm.whereIs(id)
    if (elsewhere !== null) connection.say(GO, elsewhere)
    else if (this.isFull) connection.refuse('The server is full.', false)
    else {
      const known = this.accounts.byId.get(id)
      const account = known && this.basis.population.inspect(known.avatar) ? known : this.spawn(id, known)
      const seat = new Seat(this, connection, account, this.turns++)
      this.seats.set(id, seat)
      this.items.note(seat.avatar)
      this.attempt(() => onJoin?.(seat))
    }
  }

  private spawn(id: string, earlier: Account | undefined): Account {
    const { sharing, population } = this.basis
    const avatar = this.options.spawn(id)
    if (isCollective(sharing.kindOf(avatar)) || !population.inspect(avatar) || this.accounts.byAvatar.has(avatar))
      throw new FarfieldError(
        `spawn must return a living leaf that is nobody's avatar, but gave ${population.textOf(avatar)}.`,
      )
    const account = this.accounts.open(id, avatar)
    if (earlier) Object.assign(account, { input: earlier.input, action: earlier.action })
    this.realm.opened(account)
    return account
  }

  private unseat(seat: Seat): void {
    this.seats.delete(seat.id)
    this.attempt(() => seat.dispose())
    this.items.stirAll(seat.avatar)
    this.attempt(() => this.options.onLeave?.(seat))
  }
}

export const hostMetrics = (): HostMetrics => ({
  ...{ players: 0, steps: 0, lag: 0 },
  ...{ bytesSent: 0, bytesReceived: 0, refusedClients: 0, refusedActions: 0 },
})
