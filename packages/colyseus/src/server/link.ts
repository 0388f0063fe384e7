// One client's WebSocket, as the region sees it.
import { type Client, ClientState, CloseCode, getMessageBytes, Protocol } from '@colyseus/core'
import type { WebSocketTransport } from '@colyseus/ws-transport'
import type { Receiver, Socket } from '@farfield/net'
import { PULSE, WORLD } from '../messages'

/** Net stops sending to a client that acknowledges nothing. This is for one that acknowledges what it hasn't read. */
const MOST_BUFFERED_BYTES = 1 << 20

/** The seconds that a client has to finish joining, and to answer a close. */
const PATIENCE = 4

type WebSocket = Parameters<WebSocketTransport['onConnection']>[0]

export interface LinkOptions {
  accept(socket: Socket): Receiver
  onRefusal(): void
}

export class Link implements Socket {
  private readonly socket: WebSocket
  private receiver?: Receiver
  private isClosed = false
  private hasSent = false
  /** The calls of `check` while it was joining. */
  private waited = 0

  constructor(
    private readonly client: Client,
    private readonly options: LinkOptions,
  ) {
    this.socket = client.ref as WebSocket
    // This runs before Colyseus's listener, which would unpack, log and answer kinds of message that no replica sends.
    this.socket.prependListener('message', (frame: Uint8Array) => this.screen(frame))
    this.socket.on('ping', () => this.refuseIfBehind())
    // Colyseus would log a stack for each oversized or broken frame.
    this.socket.removeAllListeners('error').on('error', () => this.refuse())
  }

  receive(bytes: Uint8Array): void {
    this.receiver?.receive(bytes)
  }

  send(bytes: Uint8Array): void {
    this.write(WORLD, bytes)
  }

  close(): void {
    if (this.isClosed) return
    this.isClosed = true
    this.client.state = ClientState.LEAVING
    this.client.leave(CloseCode.NORMAL_CLOSURE)
    setTimeout(() => this.socket.terminate(), 1000 * PATIENCE).unref()
  }

  /** Call it once the socket has closed. */
  closed(): void {
    const { receiver } = this
    this.isClosed = true
    this.receiver = undefined
    receiver?.closed()
  }

  /** Call it once a second. */
  check(): void {
    if (!this.receiver) {
      if (++this.waited > PATIENCE) this.refuse()
    } else if (!this.hasSent) this.write(PULSE, new Uint8Array(0))
    this.hasSent = false
  }

  private screen(frame: Uint8Array): void {
    if (this.isClosed) return
    const [code, type] = frame
    if (code === Protocol.JOIN_ROOM && !this.receiver) this.receiver = this.options.accept(this)
    else if (code === Protocol.ROOM_DATA_BYTES && type === WORLD && this.receiver) return
    else if (code === Protocol.LEAVE_ROOM) this.close()
    else this.refuse()
  }

  private write(type: number, bytes: Uint8Array): void {
    this.refuseIfBehind()
    if (this.isClosed) return
    this.hasSent = true
    this.client.raw(getMessageBytes.raw(Protocol.ROOM_DATA_BYTES, type, undefined, bytes))
  }

  private refuseIfBehind(): void {
    if (this.socket.bufferedAmount > MOST_BUFFERED_BYTES) this.refuse()
  }

  private refuse(): void {
    if (this.isClosed) return
    this.isClosed = true
    this.client.state = ClientState.LEAVING
    this.socket.terminate()
    this.options.onRefusal()
  }
}
