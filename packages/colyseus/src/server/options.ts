import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Actions, Arguments, OnlineGame, Region, RegionMap, RegionOptions } from '@farfield/net'

/** A new game for one region, and how to host it. */
export interface RegionSetup<Input extends Arguments = Arguments, Acts extends Actions = Actions>
  extends Omit<RegionOptions<Input, Acts>, 'name' | 'map' | 'store' | 'post' | 'secretKey'> {
  /** A game that has never been stepped or changed. Its room steps it at its scheduler's `hertz`. */
  game: OnlineGame
  /** Runs before the first step, for systems that ask the region what it `owns`. */
  onOpen?(region: Region<NoInfer<Input>>): void
  /** Runs once the region has stopped in this process, to free what `createGame` made. */
  onClose?(): void
}

/** The options of `serve`. */
export interface ServeOptions<Input extends Arguments = Arguments, Acts extends Actions = Actions> {
  /** Runs whenever this process starts to host a region. It must make a new game each time. */
  createGame(region: string): RegionSetup<Input, Acts> | Promise<RegionSetup<Input, Acts>>
  /** How the world is divided. The default is one region, `world`. */
  map?: RegionMap
  /** The port to listen on, or 0 for any free one. The default is 2567. */
  port?: number
  /** The address to listen on. The default is `127.0.0.1`, which only this machine can reach. */
  host?: string
  /**
   * Where one process keeps its world. A second process on the same folder is refused. The default is `world`, in the
   * working directory.
   */
  folder?: string
  /** The URL of a Redis. With this and `postgres`, any number of processes share the world. Give both or neither. */
  redis?: string
  /** The URL of the PostgreSQL that holds a shared world. */
  postgres?: string
  /** A name that keeps worlds apart in the same Redis and PostgreSQL. The default is `world`. */
  world?: string
  /**
   * Where clients reach this very process, with no scheme, such as `west.example.com`. The default is its host and
   * port.
   */
  publicAddress?: string
  /**
   * The regions that this process takes whenever they are free, and asks a standby to give back. The default is all of
   * them.
   */
  regions?: readonly string[]
  /** The regions that it stands in for, once they have had no host for a whole lease. The default is all the others. */
  standby?: readonly string[]
  /** The seconds after which a silent process loses its regions. The default is 5. */
  lease?: number
  /**
   * Turns a client's token into the player's id, of up to 128 characters, or returns null to refuse the client. By
   * default everyone is a guest, whose id is a hash of the token.
   */
  authenticate?(token: string): string | null | Promise<string | null>
  /**
   * Answers the other HTTP requests, which by default get a 404. It takes `express.static('dist')`, an Express app, or
   * Vite's `middlewares`.
   */
  page?(request: IncomingMessage, response: ServerResponse, next: (error?: unknown) => void): void
  /**
   * Serves Prometheus's format at `/metrics` on a port of its own, on loopback unless a `host` is given. By default
   * metrics are not served.
   */
  metrics?: { port: number; host?: string }
  /** Whether SIGINT and SIGTERM close the server and then end the process. The default is true. */
  signals?: boolean
  /** Hears of faults that the server goes on after, such as a lost database. The default is `console.error`. */
  onError?(error: unknown): void
}

/** A running server, as `serve` gives it. */
export interface WorldServer<Input extends Arguments = Arguments> {
  /** The address to give `joinWorld`, such as `http://127.0.0.1:2567`. */
  readonly url: string
  /** Where Prometheus can read the metrics, or null if they are not served. */
  readonly metricsUrl: string | null
  /** The regions that this process hosts now, by name. */
  readonly regions: ReadonlyMap<string, Region<Input>>
  /** Has a region's host commit it and let it go, and resolves once it runs here. Its players follow. */
  moveHere(region: string): Promise<void>
  /** Commits every region, frees them for other processes, and stops listening. */
  close(): Promise<void>
}
