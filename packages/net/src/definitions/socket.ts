import type { Population } from '@farfield/collective'
import type { Scheduler } from '@farfield/scheduler'

/** The parts of a game that are replicated. A simulation has them. */
export interface OnlineGame {
  readonly population: Population
  readonly scheduler: Scheduler<string>
}

/** A transport's end of one connection. It must deliver messages whole and in order, or close. */
export interface Socket {
  /** The bytes are never changed afterwards. It may be called before the connection has opened. */
  send(bytes: Uint8Array): void
  close(): void
}

/** Farfield's end of one connection. Neither method throws for what the other side has sent. */
export interface Receiver {
  receive(bytes: Uint8Array): void
  /** Call it once the connection has closed, or has failed to open. */
  closed(): void
}
