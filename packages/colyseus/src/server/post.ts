// Carries bytes between regions. Net repeats what matters, so whatever can't go now is dropped.
import type { Exchange } from './redis'

/** The most that may wait for Redis, in characters. */
const MOST_UNSENT = 1 << 25

type Envelope = [from: string, epoch: number, base64: string]

export class Post {
  private readonly boxes = new Map<string, (bytes: Uint8Array) => void>()
  private readonly epochs = new Map<string, number>()
  private unsent = 0

  constructor(
    private readonly exchange: Exchange,
    private readonly world: string,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** From now on, what a region's earlier hosts post is dropped. */
  fence(region: string, epoch: number): void {
    this.epochs.set(region, epoch)
  }

  /** Returns the function that stops it. */
  listen(region: string, receive: (bytes: Uint8Array) => void): () => void {
    const { presence } = this.exchange
    const open = ([from, epoch, text]: Envelope): void => {
      if (epoch >= (this.epochs.get(from) ?? 0)) receive(new Uint8Array(Buffer.from(text, 'base64')))
    }
    this.boxes.set(region, receive)
    presence.subscribe(this.channelOf(region), open).catch(this.onError)
    return () => {
      this.boxes.delete(region)
      Promise.resolve(presence.unsubscribe(this.channelOf(region), open)).catch(() => {})
    }
  }

  send(from: string, epoch: number, to: string, bytes: Uint8Array): void {
    if (this.boxes.has(to)) {
      const copy = new Uint8Array(bytes)
      setImmediate(() => this.boxes.get(to)?.(copy))
    } else if (this.exchange.isUp() && this.unsent < MOST_UNSENT) {
      const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64')
      this.unsent += text.length
      Promise.resolve(this.exchange.presence.publish(this.channelOf(to), [from, epoch, text] satisfies Envelope))
        .catch(this.onError)
        .finally(() => {
          this.unsent -= text.length
        })
    }
  }

  private channelOf(region: string): string {
    return `farfield:${this.world}:post:${region}`
  }
}
