// A replica's connections. One feeds it, and any others wait at the regions that its player may go to next.
import type { ByteReader } from '@farfield/collective/sharing'
import type { Receiver, Socket } from '../definitions/socket'
import type { Basis } from '../wire/basis'
import {
  ASK,
  damaged,
  encode,
  FAREWELL,
  FRAME,
  GO,
  GREETING,
  HELLO,
  messageOf,
  NEAR,
  RECEIPT,
  REFUSAL,
  readerOf,
  readJson,
  reasonOf,
  WELCOME,
} from '../wire/codes'
import type { ReplicaOptions } from './replica'

const MOST_LINES = 3
/** Without a frame for this long, a connection is taken to be dead. One that waits is closed after the second. */
const SECONDS_SILENT = 5
const SECONDS_UNWANTED = 12
const SECONDS_BETWEEN_ASKS = 1
const [FIRST_RETRY, LONGEST_RETRY] = [0.25, 4]
const [FRAMES_A_RECEIPT, BYTES_A_RECEIPT] = [8, 4096]

export interface LinesListener {
  welcomed(region: string, reader: ByteReader): void
  frame(reader: ByteReader): void
  refused(reason: string, isFinal: boolean): void
}

interface Line {
  region: string | undefined
  socket: Socket | null
  /** The seconds since it last fed the replica, or was asked for. */
  idle: number
  frames: number
  unacknowledged: { frames: number; bytes: number }
}

export class Lines {
  /** The one that feeds the replica. */
  private feeding: Line | null = null
  private readonly all = new Set<Line>()
  private readonly session = crypto.getRandomValues(new Uint32Array(2)).join()
  private lastRegion: string | undefined
  private failures = 0
  private wait = 0
  private isOver = false

  constructor(
    private readonly basis: Basis,
    private readonly dial: ReplicaOptions['dial'],
    private readonly listener: LinesListener,
  ) {}

  get isFed(): boolean {
    return this.feeding !== null
  }

  send(bytes: Uint8Array): void {
    if (this.feeding) this.sendOn(this.feeding, bytes)
  }

  update(dt: number): void {
    for (const line of this.all) {
      // A tab that was hidden has had its frames all the same.
      line.idle += Math.min(dt, 0.25)
      if (line.idle > (line === this.feeding ? SECONDS_SILENT : SECONDS_UNWANTED)) this.close(line)
    }
    this.wait -= dt
    if (this.feeding || this.wait > 0 || this.isOver) return
    for (const line of this.all) this.sendOn(line, Uint8Array.of(ASK))
    this.wait =
      this.all.size > 0
        ? SECONDS_BETWEEN_ASKS
        : Math.min(FIRST_RETRY * (1 << Math.min(this.failures, 8)), LONGEST_RETRY)
    // The region that it was in may be down, and any other can say where the player is.
    if (this.all.size === 0) this.open(this.failures++ % 2 === 0 ? this.lastRegion : undefined)
  }

  dispose(): void {
    this.isOver = true
    for (const line of this.all) this.close(line)
  }

  private open(region: string | undefined): void {
    const known = [...this.all].find((each) => each.region === region)
    if (known && known !== this.feeding) known.idle = 0
    if (known || this.isOver) return
    const waiting = [...this.all].filter((each) => each !== this.feeding).sort((a, b) => b.idle - a.idle)
    if (this.all.size >= MOST_LINES) this.close(waiting[0])
    const line: Line = { region, socket: null, idle: 0, frames: 0, unacknowledged: { frames: 0, bytes: 0 } }
    const receiver: Receiver = { receive: (bytes) => this.receive(line, bytes), closed: () => this.forget(line) }
    this.all.add(line)
    try {
      line.socket = this.dial(region, receiver)
    } catch (error) {
      this.forget(line)
      this.listener.refused(reasonOf(error), false)
    }
    this.sendOn(line, messageOf(HELLO, { fingerprint: this.basis.fingerprint, session: this.session }))
  }

  private sendOn(line: Line, bytes: Uint8Array): void {
    try {
      if (this.all.has(line)) line.socket?.send(bytes)
    } catch {
      this.close(line)
    }
  }

  private forget(line: Line): void {
    this.all.delete(line)
    if (line === this.feeding) this.feeding = null
  }

  private close(line: Line): void {
    const isOpen = this.all.has(line)
    this.forget(line)
    if (isOpen) line.socket?.close()
  }

  private receive(line: Line, bytes: Uint8Array): void {
    if (!this.all.has(line)) return
    try {
      this.read(line, readerOf(bytes))
    } catch (error) {
      // A new connection starts a new feed, which mends whatever this one has missed.
      this.close(line)
      this.listener.refused(reasonOf(error), false)
    }
  }

  private read(line: Line, reader: ByteReader): void {
    const code = reader.whole()
    if (code === FRAME) this.readFrame(line, reader)
    else if (code === GREETING) line.region = readJson(reader).text()
    else if (code === NEAR) this.open(readJson(reader).text())
    else if (code === GO && !this.feeding) this.open(readJson(reader).text())
    else if (code === FAREWELL && line === this.feeding) {
      this.feeding = null
      this.wait = SECONDS_BETWEEN_ASKS
      this.lastRegion = readJson(reader).text()
      this.open(this.lastRegion)
    } else if (code === WELCOME) {
      this.feeding = line
      this.failures = line.idle = 0
      this.lastRegion = line.region
      this.listener.welcomed(line.region as string, reader)
    } else if (code === REFUSAL) {
      const refusal = readJson(reader)
      const isFinal = refusal.get('isFinal').flag()
      if (isFinal) this.dispose()
      else this.close(line)
      this.listener.refused(refusal.get('reason').text(), isFinal)
    } else if (code !== GO && code !== FAREWELL) throw damaged()
  }

  private readFrame(line: Line, reader: ByteReader): void {
    const { unacknowledged } = line
    line.frames++
    unacknowledged.frames++
    unacknowledged.bytes += reader.end
    // A region that has handed the player over may be heard from after the one that has him now.
    if (line === this.feeding) {
      line.idle = 0
      this.listener.frame(reader)
    }
    if (unacknowledged.frames < FRAMES_A_RECEIPT && unacknowledged.bytes < BYTES_A_RECEIPT) return
    line.unacknowledged = { frames: 0, bytes: 0 }
    const receipt = encode((writer) => {
      writer.whole(RECEIPT)
      writer.whole(line.frames)
    })
    this.sendOn(line, receipt)
  }
}
