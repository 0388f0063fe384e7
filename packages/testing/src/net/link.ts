// One connection between a client and a region. Each way keeps its order, as a WebSocket does.
import type { Receiver, Socket } from '@farfield/net'
import type { Delay, Timeline } from './timeline'

class Way implements Socket {
  receiver: Receiver | null = null
  /** Whether its sender has closed it, and whether what is on its way is lost too. */
  isClosed = false
  isCut = false
  private busyUntil = 0

  constructor(
    private readonly timeline: Timeline,
    private readonly delay: () => Delay,
    private readonly onClosed: () => void,
  ) {}

  send(bytes: Uint8Array): void {
    if (!this.isClosed) this.later(() => this.isCut || this.receiver?.receive(bytes))
  }

  close(): void {
    if (this.isClosed) return
    this.isClosed = true
    this.later(() => {
      this.receiver?.closed()
      this.onClosed()
    })
  }

  later(run: () => void): void {
    this.busyUntil = Math.max(this.busyUntil, this.timeline.tickAfter(this.delay()))
    this.timeline.at(this.busyUntil, run)
  }
}

export class Link {
  readonly toRegion: Way
  readonly toClient: Way

  constructor(
    readonly id: string,
    readonly region: string,
    timeline: Timeline,
    delay: () => Delay,
    onClosed: () => void,
  ) {
    const closed = (): void => {
      this.close()
      onClosed()
    }
    this.toRegion = new Way(timeline, delay, closed)
    this.toClient = new Way(timeline, delay, closed)
  }

  /** Both ends hear of it once what is on its way has come. */
  close(): void {
    this.toRegion.close()
    this.toClient.close()
  }

  cut(): void {
    this.toRegion.isCut = this.toClient.isCut = true
    this.close()
  }
}
