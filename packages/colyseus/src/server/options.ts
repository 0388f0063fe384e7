import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Actions, Arguments, OnlineGame, Region, RegionMap, RegionOptions } from '@farfield/net'

/** A new game for one region, and how to host it. */
export interface RegionSetup<Input extends Arguments = Arguments, Acts extends Actions = Actions>
  extends Omit<RegionOptions<Input, Acts>, 'name' | 'map' | 'store' | 'post' | 'secretKey'> {
  game: OnlineGame
  /** Runs before the first step, for systems that ask the region what it `owns`. */
  onOpen?(region: Region<NoInfer<Input>>): void
  /** Runs once the region has stopped in this process, to free what `createGame` made. */
  onClose?(): void
}

export interface ServeOptions<Input extends Arguments = Arguments, Acts extends Actions = Actions> {
  /** Runs whenever this process starts to host a region. It must make a new game each time. */
  createGame(region: string): RegionSetup<Input, Acts> | Promise<RegionSetup<Input, Acts>>
  /** Default: one region, `world`. */
  map?: RegionMap
  /** Default 2567. With 0, any free port. */
  port?: number
  /** The address to listen on. Default `127.0.0.1`, which only this machine can reach. */
  host?: string
  /** Where one process keeps its world. Default `world`, in the working directory. */
  folder?: string
  /** With the URLs of both, any number of processes share the world. */
  redis?: string
  postgres?: string
  /** Keeps worlds apart that share a Redis and a PostgreSQL. Default `world`. */
  world?: string
  /** How clients reach this very process, such as `west.example.com`. Default: its host and port. */
  publicAddress?: string
  /** The regions that this process hosts whenever nobody else does, or only a standby. Default all. */
  regions?: readonly string[]
  /** Those that it stands in for once they have had no host for a whole lease. Default all the others. */
  standby?: readonly string[]
  /** The seconds after which a silent process loses its regions. Default 5. */
  lease?: number
  /** Turns a client's token into the player's id, or returns null to refuse him. Default: the id is a hash of the token. */
  authenticate?(token: string): string | null | Promise<string | null>
  /** Answers the other HTTP requests. It takes `express.static('dist')`, an Express app, or Vite's `middlewares`. */
  page?(request: IncomingMessage, response: ServerResponse, next: (error?: unknown) => void): void
  /** Serves Prometheus's format at `/metrics` on a port of its own, by default on loopback. Default: not served. */
  metrics?: { port: number; host?: string }
  /** Whether SIGINT and SIGTERM close the server and then end the process. Default true. */
  signals?: boolean
  /** Hears of faults that the server goes on after, such as a lost database. Default: `console.error`. */
  onError?(error: unknown): void
}

export interface WorldServer<Input extends Arguments = Arguments> {
  /** For `joinWorld`, such as `http://127.0.0.1:2567`. */
  readonly url: string
  readonly metricsUrl: string | null
  /** Those that this process hosts now. */
  readonly regions: ReadonlyMap<string, Region<Input>>
  /** Has a region's host commit it and let it go, and resolves once it runs here. Its players follow. */
  moveHere(region: string): Promise<void>
  /** Commits every region, frees them for other processes, and stops listening. */
  close(): Promise<void>
}
