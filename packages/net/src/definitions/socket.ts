import type { Population } from '@farfield/collective'
import type { Scheduler } from '@farfield/scheduler'

/** The parts of a game that a host or a replica needs. What `createSimulation` returns has them. */
export interface OnlineGame {
  /** The population that is replicated. */
  readonly population: Population
  /** The scheduler that the population has been added to. */
  readonly scheduler: Scheduler<string>
}

/** A transport's end of one connection. It must deliver messages whole and in order, or close. */
export interface Socket {
  /** Sends one message, whose bytes are never changed afterwards. It may be called before the connection has opened. */
  send(bytes: Uint8Array): void
  /** Closes the connection. */
  close(): void
}

/** Farfield's end of one connection. Neither method throws for what the other side has sent. */
export interface Receiver {
  /** Call this with each message that arrives. */
  receive(bytes: Uint8Array): void
  /** Call it once the connection has closed, or has failed to open. */
  closed(): void
}
