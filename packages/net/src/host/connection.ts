// One client's connection. Nothing that it sends is trusted, and whatever is wrong ends only this connection.
import { FarfieldError, type Json } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import type { ByteReader } from '@farfield/collective/sharing'
import type { Values } from '../definitions/arguments'
import type { Receiver, Socket } from '../definitions/socket'
import type { Basis } from '../wire/basis'
import {
  ACT,
  ASK,
  damaged,
  HELLO,
  MOST_CLIENT_BYTES,
  messageOf,
  RECEIPT,
  REFUSAL,
  readerOf,
  readJson,
  reasonOf,
  STEER,
} from '../wire/codes'
import { readValues } from '../wire/values'
import type { HostMetrics } from './host'

/** A client may send two messages for each step and this many more in a second, and save up some seconds of that. */
const SPARE_MESSAGES = 60
const SECONDS_SAVED_UP = 5
/** A connection is closed after this long without a word. */
const SECONDS_SILENT = 30
const MOST_INPUTS = 64

export interface Request {
  readonly number: number
  readonly name: string
  readonly target: Reference
  readonly args: Values
}

/** Hears what a client has said, once that has been checked. */
export interface ConnectionListener {
  greeted(connection: Connection): void
  asked(connection: Connection): void
  closed(connection: Connection): void
}

/** Whoever is playing over a connection. */
export interface Occupant {
  steer(number: number, input: Values): void
  request(request: Request): void
}

export class Connection implements Receiver {
  /** Tells one replica's connections from another's. It is null until it has said hello. */
  session: string | null = null
  occupant: Occupant | null = null
  isClosed = false
  /** Of the frames that it has yet to acknowledge. */
  unreadBytes = 0
  private readonly unread: number[] = []
  private framesRead = 0
  private allowance: number
  private silence = 0

  constructor(
    readonly id: string,
    private readonly socket: Socket,
    private readonly basis: Basis,
    private readonly metrics: HostMetrics,
    private readonly listener: ConnectionListener,
  ) {
    this.allowance = this.rate * SECONDS_SAVED_UP
  }

  get unreadFrames(): number {
    return this.unread.length
  }

  readonly receive = (bytes: Uint8Array): void => {
    if (this.isClosed) return
    let deed: (() => void) | undefined
    try {
      if (!(bytes instanceof Uint8Array)) throw new FarfieldError('A message must be bytes.')
      this.metrics.bytesReceived += bytes.length
      if (bytes.length > MOST_CLIENT_BYTES)
        throw new FarfieldError(`A message has ${bytes.length} bytes, past the limit of ${MOST_CLIENT_BYTES}.`)
      if (--this.allowance < 0) throw new FarfieldError(`Messages came faster than the limit of ${this.rate} a second.`)
      const reader = readerOf(bytes)
      deed = this.read(reader)
      if (reader.at !== reader.end) throw damaged()
    } catch (error) {
      this.metrics.refusedClients++
      this.refuse(reasonOf(error))
      return
    }
    this.silence = 0
    deed?.()
  }

  readonly closed = (): void => {
    if (this.isClosed) return
    this.isClosed = true
    this.listener.closed(this)
  }

  /** Lets so many seconds of real time pass. */
  wait(dt: number): void {
    this.allowance = Math.min(this.allowance + this.rate * dt, this.rate * SECONDS_SAVED_UP)
    // A server that was held up hasn't had the chance to listen.
    this.silence += Math.min(dt, 1)
    if (this.silence > SECONDS_SILENT) this.close()
  }

  say(code: number, data: Json): void {
    this.send(messageOf(code, data))
  }

  sendFrame(bytes: Uint8Array): void {
    this.unread.push(bytes.length)
    this.unreadBytes += bytes.length
    this.send(bytes)
  }

  /** With `isFinal`, the replica doesn't come back. */
  refuse(reason: string, isFinal = true): void {
    this.say(REFUSAL, { reason, isFinal })
    this.close()
  }

  close(): void {
    if (this.isClosed) return
    this.closed()
    try {
      this.socket.close()
    } catch {
      // It is as closed as it will ever be.
    }
  }

  private get rate(): number {
    return 2 * this.basis.scheduler.hertz + SPARE_MESSAGES
  }

  private send(bytes: Uint8Array): void {
    if (this.isClosed) return
    this.metrics.bytesSent += bytes.length
    try {
      this.socket.send(bytes)
    } catch {
      this.close()
    }
  }

  /** Returns what to do, so that nothing is done for a message that turns out to be damaged. */
  private read(reader: ByteReader): (() => void) | undefined {
    const code = reader.whole()
    if ((code === HELLO) !== (this.session === null))
      throw new FarfieldError('A connection must say hello first, and once.')
    if (code === HELLO) return this.readHello(reader)
    if (code === ASK) return () => this.listener.asked(this)
    if (code === STEER) return this.readInputs(reader)
    if (code === ACT) return this.readRequest(reader)
    const count = reader.whole() - this.framesRead
    if (code !== RECEIPT || count < 0 || count > this.unread.length) throw damaged()
    this.framesRead += count
    for (const length of this.unread.splice(0, count)) this.unreadBytes -= length
    return undefined
  }

  private readHello(reader: ByteReader): () => void {
    const hello = readJson(reader, 'hello')
    const theirs = hello.get('fingerprint')
    const differing = Object.entries(this.basis.fingerprint).find(([part, hash]) => theirs.get(part).value !== hash)
    if (differing)
      throw new FarfieldError(
        `This client's ${differing[0]} differs from the server's. Load the same game as the server runs.`,
      )
    const session = hello.get('session').text()
    return () => {
      this.session = session
      this.listener.greeted(this)
    }
  }

  private readInputs(reader: ByteReader): () => void {
    const shape = this.basis.protocol.steering?.input
    const [first, count] = [reader.whole(), reader.whole()]
    if (!shape || count > MOST_INPUTS || first > Number.MAX_SAFE_INTEGER - count) throw damaged()
    const inputs = Array.from({ length: count }, () => readValues(reader, shape))
    return () => {
      for (const [i, input] of inputs.entries()) this.occupant?.steer(first + i, input)
    }
  }

  private readRequest(reader: ByteReader): () => void {
    const { protocol, codec } = this.basis
    const number = reader.whole()
    const name = Object.keys(protocol.actions)[reader.whole()]
    if (name === undefined) throw damaged()
    const target = codec.addresses.lookUp(reader)
    const args = readValues(reader, protocol.actions[name].args)
    return () => this.occupant?.request({ number, name, target, args })
  }
}
