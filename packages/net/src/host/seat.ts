// A player who is playing here: his observer, his feed, and the frames that carry it.
import { FarfieldError, type Json, type Point } from '@farfield/base'
import type { Observer, Reference, Rule } from '@farfield/collective'
import { ByteWriter } from '@farfield/collective/sharing'
import type { Values } from '../definitions/arguments'
import { Feed, writeSignal } from '../feed/feed'
import type { Items } from '../feed/items'
import type { Basis } from '../wire/basis'
import {
  bytesOf,
  CENTRE,
  FRAME,
  jsonBytes,
  NOTICE,
  STEERED,
  VERDICT,
  WELCOME,
  writeBlock,
  writeJson,
  writeRaw,
  writeSigned,
} from '../wire/codes'
import { writeMotion } from '../wire/values'
import type { Account } from './accounts'
import type { Connection, Occupant, Request } from './connection'
import { Helm } from './helm'
import type { Player } from './host'
import { gapOf, Perception } from './perception'

/** A player is told of things this share of his range beyond it, so that they have come by the time that they show. */
export const MARGIN = 0.2
/** His replica is told where he is once he has gone this share of it. */
export const STRIDE = 0.025

const SCANS_A_SECOND = 4
const SECONDS_BETWEEN_HEARTBEATS = 0.5
/** How often his prediction is confirmed, and the most often that it is corrected. */
const SECONDS_BETWEEN_CONFIRMATIONS = 1
const SECONDS_BETWEEN_CORRECTIONS = 0.2
/** How much of his budget may be saved up, and how much may be on its way. */
const SECONDS_OF_BURST = 0.25
const SECONDS_UNREAD = 2
const LEAST_WINDOW = 16_384
const MOST_UNREAD_FRAMES = 256
const MOST_NOTICE_BYTES = 16_384
const MOST_WAITING_BYTES = 262_144
const MOST_REQUESTS = 32

export interface Seating {
  readonly basis: Basis
  readonly items: Items
  readonly name: string
  readonly range: number
  /** Of each player's observer. */
  readonly sight: { readonly range: number; readonly when: Rule | undefined }
  readonly budget: number
  readonly minimum: number
  readonly bytesPerSecond: number
  isAsleep(leaf: Reference): boolean
}

export function noticeOf(name: string, data: Json = null): Uint8Array {
  const bytes = jsonBytes([String(name), data])
  if (bytes.length <= MOST_NOTICE_BYTES) return bytes
  throw new FarfieldError(`The notice "${name}" has ${bytes.length} bytes, past the limit of ${MOST_NOTICE_BYTES}.`)
}

export class Seat implements Player, Occupant {
  readonly id: string
  readonly avatar: Reference
  readonly observer: Observer
  readonly helm: Helm
  readonly requests: Request[] = []
  bytesPerSecond: number
  private readonly perception: Perception
  private readonly feed: Feed
  /** The signals that wait for the next frame. */
  private readonly signals = new ByteWriter()
  private readonly centre = { x: Number.NaN, y: 0, z: 0 }
  private allowance: number
  private sentStep = 0
  private scannedStep = Number.NEGATIVE_INFINITY
  private sinceFrame = 0
  private sinceCorrection = Number.POSITIVE_INFINITY

  constructor(
    private readonly seating: Seating,
    readonly connection: Connection,
    readonly account: Account,
    /** Players take turns to scan. */
    private readonly turn: number,
  ) {
    const { basis, items, range, budget, minimum } = seating
    const { population, sharing } = basis
    this.id = account.id
    this.avatar = account.avatar
    this.bytesPerSecond = seating.bytesPerSecond
    this.allowance = this.bytesPerSecond * SECONDS_OF_BURST
    population.pin(this.avatar)
    this.helm = new Helm(basis, account)
    const name = `player ${this.id}`
    this.observer = population.observe({ ...seating.sight, name, position: this.position, budget, minimum })
    const sight = sharing.sightOf(seating.sight.when ? this.observer : null)
    sight.sphere.radius = range * (1 + MARGIN)
    this.perception = new Perception(basis, items, sight, this.avatar, seating.isAsleep)
    this.feed = new Feed(basis, items, this.perception)
    this.aim()
    connection.occupant = this
    connection.say(WELCOME, {
      avatar: population.textOf(this.avatar),
      input: account.input,
      action: account.action,
      range,
    })
    for (const notice of account.notices.splice(0)) this.pass(notice)
  }

  get position(): Point {
    return this.helm.motion
  }

  get input(): Values {
    return this.helm.input
  }

  readonly tell = (name: string, data?: Json): void => this.pass(noticeOf(name, data))

  readonly perceives = (thing: Reference): boolean => {
    // A client may name anything, and looking at something far away could wake it.
    if (!this.feed.isNear(thing)) return false
    const item = this.seating.items.get(thing)
    return item.isLiving && (item.isGroup ? this.feed.hasTold(thing) : this.perception.shows(item))
  }

  readonly moveTo = (position: Point): void => {
    if (this.connection.occupant !== this) throw new FarfieldError(`The player "${this.id}" is no longer playing here.`)
    this.helm.moveTo(position)
    this.sinceCorrection = Number.POSITIVE_INFINITY
    this.scannedStep = Number.NEGATIVE_INFINITY
  }

  readonly kick = (reason: string): void => this.connection.refuse(reason)

  steer(number: number, input: Values): void {
    this.helm.take(number, input)
  }

  request(request: Request): void {
    if (this.requests.length < MOST_REQUESTS) this.requests.push(request)
    else this.answer(request.number, 'Too many actions are waiting.')
  }

  pass(notice: Uint8Array): void {
    writeSignal(this.signals, NOTICE)
    writeBlock(this.signals, notice)
    this.checkBacklog()
  }

  answer(number: number, denial: string | null): void {
    writeSignal(this.signals, VERDICT)
    this.signals.whole(2 * number + Number(denial !== null))
    if (denial !== null) writeJson(this.signals, denial)
    this.checkBacklog()
  }

  /** Call it after the avatar may have moved. */
  aim(): void {
    const { sphere } = this.perception.sight
    sphere.x = this.position.x
    sphere.y = this.position.y
    sphere.z = this.position.z
  }

  /** Sends a frame, unless there is nothing to say or the client has fallen behind. */
  flush(writer: ByteWriter, dt: number): void {
    const { connection, signals, bytesPerSecond } = this
    this.allowance = Math.min(this.allowance + bytesPerSecond * dt, bytesPerSecond * SECONDS_OF_BURST)
    this.sinceFrame += dt
    this.sinceCorrection += dt
    const window = Math.max(bytesPerSecond * SECONDS_UNREAD, LEAST_WINDOW)
    if (connection.unreadBytes > window || connection.unreadFrames >= MOST_UNREAD_FRAMES) return
    this.startFrame(writer)
    const { length: empty } = writer
    if (this.allowance > 0) {
      this.scan(writer)
      this.correct(writer)
      writeRaw(writer, signals.bytes, signals.length)
      signals.length = 0
      // One thing always fits, so that signals can't starve the feed.
      this.feed.write(writer, Math.max(this.allowance, writer.length + 1))
    }
    if (writer.length === empty && this.sinceFrame < SECONDS_BETWEEN_HEARTBEATS) return
    this.sendFrame(writer)
  }

  /** Sends the verdicts and notices that wait, before he leaves for another region. */
  finish(writer: ByteWriter): void {
    if (this.signals.length === 0) return
    this.startFrame(writer)
    writeRaw(writer, this.signals.bytes, this.signals.length)
    this.sendFrame(writer)
  }

  dispose(): void {
    this.connection.occupant = null
    this.feed.dispose()
    this.observer.dispose()
    this.seating.basis.population.unpin(this.avatar)
  }

  private startFrame(writer: ByteWriter): void {
    writer.length = 0
    writer.whole(FRAME)
    writeSigned(writer, this.seating.basis.scheduler.time.steps - this.sentStep)
  }

  private sendFrame(writer: ByteWriter): void {
    this.allowance -= writer.length
    this.sentStep = this.seating.basis.scheduler.time.steps
    this.sinceFrame = 0
    this.connection.sendFrame(bytesOf(writer))
  }

  private checkBacklog(): void {
    if (this.signals.length > MOST_WAITING_BYTES)
      this.connection.refuse('This client has fallen too far behind.', false)
  }

  private scan(writer: ByteWriter): void {
    const { feed, centre, position, seating, turn } = this
    const { scheduler, protocol } = seating.basis
    const period = Math.ceil(scheduler.hertz / SCANS_A_SECOND)
    const { steps } = scheduler.time
    if (Math.floor((steps + turn) / period) === Math.floor((this.scannedStep + turn) / period)) return
    this.scannedStep = steps
    this.perception.sight.scan(feed)
    feed.leaf(this.avatar)
    feed.endRound()
    if (gapOf(centre, position) < seating.range * STRIDE) return
    Object.assign(centre, { x: position.x, y: position.y, z: position.z })
    writeSignal(writer, CENTRE)
    for (const metres of [centre.x, centre.y, centre.z]) writeSigned(writer, Math.round(metres / protocol.tolerance))
  }

  private correct(writer: ByteWriter): void {
    const { helm, sinceCorrection } = this
    if (!this.seating.basis.protocol.steering) return
    const isDue = helm.isSurprising
      ? sinceCorrection >= SECONDS_BETWEEN_CORRECTIONS
      : helm.isSteered && sinceCorrection >= SECONDS_BETWEEN_CONFIRMATIONS
    if (!isDue) return
    helm.isSurprising = helm.isSteered = false
    this.sinceCorrection = 0
    writeSignal(writer, STEERED)
    writer.whole(this.account.input)
    writeMotion(writer, helm.motion)
  }
}
