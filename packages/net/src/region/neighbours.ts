// The packets between regions. Each has the sender's time and a receipt, and any letters, wants and ghosts that are due.
import { FarfieldError, hashBytes } from '@farfield/base'
import { ByteWriter } from '@farfield/collective/sharing'
import {
  bytesOf,
  damaged,
  readBlock,
  readerOf,
  readJson,
  reasonOf,
  WIRE_VERSION,
  writeBlock,
  writeJson,
} from '../wire/codes'
import { textsOf } from './chart'
import { Intake } from './intake'
import type { Parts } from './parts'
import { Supply } from './supply'
import type { Tiles } from './tiles'
import { readVisitors, type Visitor, Visitors } from './visitors'
import type { Wants } from './wants'

const [LETTER, WANTS, GHOSTS] = [0, 1, 2]
const SECONDS_BETWEEN_WANTS = 0.5
/** A neighbour that has been silent for this long is fed no more. Its own ghosts stay as they were. */
const SECONDS_SILENT = 5
/** The ids of feeds and of wants start from this many times the number of the process. */
const IDS_A_PROCESS = 0x100000000

const NO_TILES: ReadonlySet<string> = /* @__PURE__ */ new Set()

class Neighbour {
  supply: Supply | null = null
  /** What it wants, the id of the message that said so, and the feed that it can no longer follow. */
  wanted = NO_TILES
  visiting: readonly Visitor[] = []
  wantedId = 0
  broken = 0
  silence = Number.POSITIVE_INFINITY
  /** What this region last told it of its own wants. */
  told: { tiles: readonly string[]; broken: number } | null = null
  sinceTold = 0

  constructor(
    readonly name: string,
    readonly intake: Intake,
    readonly visitors: Visitors,
  ) {}
}

export class Neighbours {
  private readonly all: (Neighbour | null)[]
  private readonly writer = new ByteWriter()
  private readonly complaints = new Set<string>()
  private lastId: number

  constructor(
    private readonly parts: Parts,
    private readonly tiles: Tiles,
    private readonly wants: Wants,
    private readonly post: (region: string, bytes: Uint8Array) => void,
    /** Of all that two regions must agree on. */
    private readonly fingerprint: number,
    /** How many processes have opened this region, this one included. */
    process: number,
  ) {
    const { chart, basis, mirror } = parts
    this.all = chart.map.regions.map((name) =>
      name === chart.name ? null : new Neighbour(name, new Intake(basis, mirror, name), new Visitors(parts, name)),
    )
    this.lastId = process * IDS_A_PROCESS
  }

  receive(packet: Uint8Array): void {
    try {
      this.read(packet)
    } catch (error) {
      // Packets come many times a second, and each is wrong in the same way.
      const complaint = `A packet from another region was refused. ${reasonOf(error)}`
      if (this.complaints.size > 64 || this.complaints.has(complaint)) return
      this.complaints.add(complaint)
      throw new FarfieldError(complaint, { cause: error })
    }
  }

  applyGhosts(dt: number): void {
    for (const neighbour of this.all) if (neighbour) this.parts.server.attempt(() => neighbour.intake.apply(dt))
  }

  /** With a `dt` of 0, it sends only letters and receipts. */
  send(dt: number): void {
    for (const neighbour of this.all) if (neighbour) this.parts.server.attempt(() => this.sendTo(neighbour, dt))
  }

  dispose(): void {
    for (const neighbour of this.all) neighbour?.supply?.dispose()
  }

  private read(packet: Uint8Array): void {
    const { mail, server } = this.parts
    const outer = readerOf(packet)
    const [version, checksum, body] = [outer.whole(), outer.whole(), readBlock(outer)]
    if (version !== WIRE_VERSION)
      throw new FarfieldError(`Its format is version ${version}, and this is ${WIRE_VERSION}.`)
    if (hashBytes(body) !== checksum) throw damaged()
    const reader = readerOf(body)
    const [fingerprint, from, step, receipt] = [
      reader.whole(),
      this.all[reader.whole()],
      reader.whole(),
      reader.whole(),
    ]
    if (!from) throw new FarfieldError('It is from a region that this map lacks.')
    if (fingerprint !== this.fingerprint)
      throw new FarfieldError(`The region "${from.name}" has another game, seed, map, range or secretKey.`)
    // The world's clock is that of whichever region is ahead.
    server.latestStep = Math.max(server.latestStep, step)
    from.silence = 0
    mail.acknowledge(from.name, receipt)
    while (reader.at < reader.end) {
      const [sort, number] = [reader.whole(), reader.whole()]
      if (sort === LETTER) mail.deliver(from.name, number, readBlock(reader))
      else if (sort === GHOSTS) from.intake.take(number, reader.whole(), step, readBlock(reader))
      else {
        const [broken, tiles, visiting] = [reader.whole(), textsOf(readJson(reader)), readVisitors(readJson(reader))]
        const isSame = tiles.length === from.wanted.size && tiles.every((tile) => from.wanted.has(tile))
        if (number > from.wantedId)
          Object.assign(from, { wantedId: number, broken, visiting, wanted: isSame ? from.wanted : new Set(tiles) })
      }
    }
  }

  private sendTo(to: Neighbour, dt: number): void {
    const { writer } = this
    const { mail, chart, basis, server } = this.parts
    const { letters, receipt, isOwed } = mail.collect(to.name, dt)
    writer.length = 0
    for (const number of [this.fingerprint, chart.number, basis.scheduler.time.steps, receipt]) writer.whole(number)
    const { length: empty } = writer
    for (const [number, bytes] of letters) {
      writer.whole(LETTER)
      writer.whole(number)
      writeBlock(writer, bytes)
    }
    if (dt > 0) {
      this.writeWants(to, dt)
      this.writeGhosts(to, dt)
    }
    if (writer.length === empty && !isOwed) return
    const body = bytesOf(writer)
    writer.length = 0
    writer.whole(WIRE_VERSION)
    writer.whole(hashBytes(body))
    writeBlock(writer, body)
    server.metrics.bytesPosted += writer.length
    this.post(to.name, bytesOf(writer))
  }

  /** They are repeated, since any may be lost, and so they keep the clocks together too. */
  private writeWants(to: Neighbour, dt: number): void {
    const { writer } = this
    const [tiles, { broken }] = [this.wants.from(to.name), to.intake]
    to.sinceTold += dt
    if (to.told?.tiles === tiles && to.told.broken === broken && to.sinceTold < SECONDS_BETWEEN_WANTS) return
    to.told = { tiles, broken }
    to.sinceTold = 0
    for (const number of [WANTS, ++this.lastId, broken]) writer.whole(number)
    writeJson(writer, tiles)
    writeJson(writer, this.wants.visitorsTo(to.name))
  }

  private writeGhosts(to: Neighbour, dt: number): void {
    const { writer } = this
    to.silence += Math.min(dt, 1)
    if (to.silence > SECONDS_SILENT || to.supply?.id === to.broken) {
      to.supply?.dispose()
      to.supply = null
    }
    if (to.silence > SECONDS_SILENT && to.visiting.length > 0) to.visiting = []
    to.visitors.follow(to.visiting)
    this.wants.expect(to.name, to.visiting)
    if (to.silence > SECONDS_SILENT) return
    to.supply ??= new Supply(++this.lastId, this.parts, this.tiles)
    to.supply.want(to.wanted)
    const frame = this.wants.unheeded(() => to.supply?.nextFrame(dt))
    if (!frame) return
    for (const number of [GHOSTS, to.supply.id, to.supply.frames - 1]) writer.whole(number)
    writeBlock(writer, frame)
  }
}
