// Keeps the regions that run here in step with the leases in PostgreSQL. Redis only makes that quicker.
import { matchMaker } from '@colyseus/core'
import { FarfieldError } from '@farfield/base'
import type { Database, Lease } from '../stores/postgres'
import { within } from './deadline'
import type { Hosting } from './hosting'
import { finishAll, type Placement } from './placement'
import type { Post } from './post'
import type { Exchange } from './redis'
import type { Listed } from './room'

const ROUNDS_PER_LEASE = 5

/** The seconds that a move may take, beyond the lease of a holder that has died. */
const LONGEST_MOVE = 30

export interface LeaseholderOptions {
  hosting: Hosting
  database: Database
  exchange: Exchange
  post: Post
  world: string
  roomName: string
  regions: readonly string[]
  standby: readonly string[]
  lease: number
  onError(error: unknown): void
}

interface Held {
  readonly epoch: number
  /** While it opens or closes. It never rejects. */
  work: Promise<void> | null
}

interface Move {
  readonly done: Promise<void>
  settle(error?: unknown): void
}

export class Leaseholder implements Placement {
  private readonly held = new Map<string, Held>()
  private readonly moves = new Map<string, Move>()
  /** When each region that failed to open may be tried again. */
  private readonly retries = new Map<string, number>()
  private readonly channel: string
  /** Since when PostgreSQL has answered without a break. */
  private steadySince = Number.NEGATIVE_INFINITY
  private readonly startedAt = performance.now()
  private round: Promise<void> | null = null
  private isRoundDue = false
  private isRelisting = false
  private isClosing = false
  private timer?: NodeJS.Timeout
  private onOpenFailure: (error: unknown) => void

  constructor(private readonly options: LeaseholderOptions) {
    this.channel = `farfield:${options.world}:leases`
    this.onOpenFailure = options.onError
  }

  async start(): Promise<void> {
    const { exchange, lease, onError } = this.options
    const failures: unknown[] = []
    this.onOpenFailure = (error) => failures.push(error)
    this.timer = setInterval(this.wake, (1000 * lease) / ROUNDS_PER_LEASE)
    await exchange.presence.subscribe(this.channel, this.hear)
    this.wake()
    await this.round
    await this.settled()
    this.onOpenFailure = onError
    if (failures.length > 0) throw failures[0]
  }

  moveHere(region: string): Promise<void> {
    const known = this.moves.get(region)
    if (known) return known.done
    const seconds = LONGEST_MOVE + this.options.lease
    let settle!: Move['settle']
    const arrival = new Promise<void>((resolve, reject) => {
      settle = (error) => (error ? reject(error) : resolve())
    })
    const late = `The region "${region}" did not come here in ${seconds} seconds.`
    const done = within(seconds, late, arrival).finally(() => this.moves.delete(region))
    this.moves.set(region, { done, settle })
    this.wake()
    return done
  }

  async close(): Promise<void> {
    this.isClosing = true
    for (const [region, move] of this.moves)
      move.settle(new FarfieldError(`The server closed before "${region}" came.`))
    try {
      await this.round
      const closing = [...this.held].map(async ([region, held]) => {
        if (held.work) await within(LONGEST_MOVE, `The region "${region}" was still opening or closing.`, held.work)
        if (this.held.has(region)) await this.giveUp(region, held)
      })
      await finishAll(closing)
    } finally {
      clearInterval(this.timer)
      this.timer = undefined
    }
  }

  private settled(): Promise<unknown> {
    return Promise.all([...this.held.values()].map(({ work }) => work))
  }

  /** Another process has changed a lease. If it names one of ours, this one may be cut off from PostgreSQL. */
  private readonly hear = (claimed: Partial<Listed>): void => {
    const { region = '', epoch = 0 } = claimed
    const held = this.held.get(region)
    if (held && !held.work && !this.isClosing && epoch > held.epoch) this.drop(region, held)
    this.wake()
  }

  private tell(claimed: Partial<Listed> = {}): void {
    const { exchange, onError } = this.options
    if (exchange.isUp()) Promise.resolve(exchange.presence.publish(this.channel, claimed)).catch(onError)
  }

  private readonly wake = (): void => {
    this.isRoundDue = true
    if (this.round || !this.timer) return
    this.isRoundDue = false
    this.round = this.runRound()
      .catch((error) => {
        // A round that outlasts `close` finds the pool ended, which is no fault.
        if (this.timer && this.steadySince !== Number.POSITIVE_INFINITY)
          this.options.onError(new FarfieldError(`Could not reach PostgreSQL: ${error.message || error.code}.`))
        this.steadySince = Number.POSITIVE_INFINITY
        this.isRoundDue = false
      })
      .finally(() => {
        this.round = null
        if (this.isRoundDue) this.wake()
      })
  }

  private async runRound(): Promise<void> {
    const { database, post } = this.options
    const leases = await database.renew([...this.held.keys()])
    this.steadySince = Math.min(this.steadySince, performance.now())
    for (const lease of leases) {
      post.fence(lease.region, lease.epoch)
      const held = this.held.get(lease.region)
      if (this.isClosing || held?.work) continue
      await (held ? this.review(lease, held) : this.consider(lease))
    }
    this.relist(leases)
  }

  private async review({ region, epoch, wantedBy, isStandby }: Lease, held: Held): Promise<void> {
    const { database, onError } = this.options
    const move = this.moves.get(region)
    if (epoch !== held.epoch) this.drop(region, held)
    else if (move) {
      if (isStandby) await database.keep(region)
      move.settle()
    } else if (wantedBy && wantedBy !== database.self) held.work = this.giveUp(region, held).catch(onError)
  }

  private async consider(lease: Lease): Promise<void> {
    const { database, exchange, regions, standby, lease: seconds } = this.options
    const { region, holder, hasExpired, wantedBy } = lease
    const now = performance.now()
    const isMoving = this.moves.has(region)
    const isOwn = isMoving || regions.includes(region)
    if (!isOwn && !standby.includes(region)) return
    if (wantedBy && wantedBy !== database.self) return
    if (!exchange.isUp() || (!isMoving && now < (this.retries.get(region) ?? 0))) return

    // After an outage every lease has run out, and the living need the time to renew theirs.
    const isAbandoned = hasExpired && now - this.steadySince > 1000 * seconds
    const mayClaim = isOwn ? !holder || isAbandoned : isAbandoned && now - this.startedAt > 1000 * seconds
    if (mayClaim) {
      const epoch = await database.claim(lease, !isOwn)
      if (epoch !== null) this.open(region, epoch)
    } else if (isMoving || (isOwn && lease.isStandby)) {
      await database.ask(region)
      if (!wantedBy) this.tell()
    }
  }

  private open(region: string, epoch: number): void {
    const { hosting, database, lease } = this.options
    const held: Held = { epoch, work: null }
    this.held.set(region, held)
    this.tell({ region, epoch })
    held.work = hosting.start(region, epoch, database.storeOf(region, epoch)).then(
      () => {
        held.work = null
        this.wake()
      },
      async (error) => {
        this.retries.set(region, performance.now() + 2000 * lease)
        await this.release(region, held)
        const report = this.moves.get(region)?.settle ?? this.onOpenFailure
        report(error)
      },
    )
  }

  private async giveUp(region: string, held: Held): Promise<void> {
    try {
      await this.options.hosting.stop(region, true)
    } finally {
      await this.release(region, held)
    }
  }

  /** If this fails, the lease runs out instead. */
  private async release(region: string, { epoch }: Held): Promise<void> {
    await this.options.database.release(region, epoch).catch(this.options.onError)
    this.held.delete(region)
    this.tell()
  }

  private drop(region: string, held: Held): void {
    const { hosting, onError } = this.options
    onError(new FarfieldError(`Another process has taken over "${region}", since this one did not renew its lease.`))
    held.work = hosting
      .stop(region, false)
      .catch(onError)
      .then(() => void this.held.delete(region))
  }

  /** Lists this process's rooms again if Redis has forgotten them, and removes the listings of dead processes. */
  private relist(leases: readonly Lease[]): void {
    const { exchange, roomName, onError } = this.options
    if (this.isRelisting || this.isClosing || !exchange.isUp()) return
    this.isRelisting = true
    const tidy = async (): Promise<void> => {
      await matchMaker.restoreMissingRoomCaches()
      for (const { roomId, processId, metadata } of await matchMaker.query({ name: roomName })) {
        if (!leases.some(({ region, epoch }) => region === metadata.region && epoch > metadata.epoch)) continue
        await exchange.driver.remove(roomId)
        await matchMaker.stats.excludeProcess(processId)
      }
    }
    tidy()
      .catch((error) => this.isClosing || onError(error))
      .finally(() => {
        this.isRelisting = false
      })
  }
}
