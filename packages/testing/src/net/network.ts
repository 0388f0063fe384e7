import type {
  Actions,
  Arguments,
  OnlineGame,
  Protocol,
  Region,
  RegionMap,
  RegionOptions,
  RegionStore,
  Replica,
} from '@farfield/net'
import type { CommitStage } from './disk'
import type { Weather } from './weather'

/** A new game, with all that `openRegion` takes but its name, its map, its store and its post. */
export type ServerSetup<G extends OnlineGame, Input extends Arguments, Acts extends Actions> = {
  readonly game: G
} & Omit<RegionOptions<Input, Acts>, 'name' | 'map' | 'store' | 'post'>

/** The options of `createNetwork`. */
export interface NetworkOptions<G extends OnlineGame, Input extends Arguments, Acts extends Actions> {
  /** Makes a new game for a region each time that the region opens, and so again after each crash. */
  createServer(region: string): ServerSetup<G, Input, Acts> | Promise<ServerSetup<G, Input, Acts>>
  /** Makes a new game for a player's replica. */
  createClient(id: string): {
    readonly game: OnlineGame
    readonly protocol: Protocol<Input, Acts>
    readonly delay?: number
  }
  /** How the world is divided. The default is one region, `world`. */
  map?: RegionMap
  /** The seed of every delay, loss and failure. The default is 1. */
  seed?: number
  /** How badly the network and the stores behave. */
  weather?: Partial<Weather>
  /** Puts something of the game's own, such as a cache, between a region and its simulated store. */
  wrapStore?(store: RegionStore, region: string): RegionStore
  /** What the stores hold at first, by region. They are changed in place. */
  stores?: Record<string, Map<string, Uint8Array>>
  /**
   * Hears what regions report and what replicas throw, apart from simulated failures. By default `run` rejects with
   * the error.
   */
  onError?(error: unknown): void
}

/** A region has opened, has stepped or has crashed, or its commit has begun, become durable or been acknowledged. */
export type NetworkEvent = 'opened' | 'stepped' | 'crashed' | CommitStage

/** Regions and players in one process, on simulated time. The same options and calls always give the same run. */
export interface Network<
  G extends OnlineGame = OnlineGame,
  Input extends Arguments = Arguments,
  Acts extends Actions = Actions,
> {
  /** The regions that are up, by name. */
  readonly regions: Readonly<Record<string, Region<Input>>>
  /** The games of the regions that are up, by name. */
  readonly games: Readonly<Record<string, G>>
  /** All that is durable, by region. */
  readonly stores: Readonly<Record<string, Map<string, Uint8Array>>>
  /** The replicas, by player. */
  readonly replicas: Readonly<Record<string, Replica<Input, Acts>>>
  /** The seconds that it has run for. */
  readonly time: number
  /** Replaces the weather. Whatever is left out goes back to its default. */
  setWeather(weather: Partial<Weather>): void
  /** Steps every region and replica at the game's rate, and calls `afterTick` each time. */
  run(seconds: number, afterTick?: () => unknown): Promise<void>
  /** Runs until something is true. It rejects if that takes more than so many seconds, by default 30. */
  until(isDone: () => unknown, seconds?: number): Promise<void>
  /** Makes a player's replica, in place of any that he has. */
  join(id: string): Replica<Input, Acts>
  /** Disposes of a player's replica. */
  leave(id: string): void
  /** Cuts a player's connections, and fails his new ones for so many seconds, by default 0. */
  disconnect(id: string, seconds?: number): void
  /** Kills a region's process. A commit that isn't durable yet is lost, unless `keepsCommit` is true. */
  crash(region: string, options?: { keepsCommit?: boolean }): void
  /** Closes a region in good order. The network runs until that is done. */
  stop(region: string): Promise<void>
  /** Opens a region that is down, from its store. */
  revive(region: string): Promise<Region<Input>>
  /** Loses every packet between two regions for so many seconds, or until `heal`. */
  partition(one: string, other: string, seconds?: number): void
  /** Ends every partition and disconnection. */
  heal(): void
  /**
   * Tells a listener of each region's steps and of each stage of its commits, so that a test can crash it at one. It
   * returns a function that stops the listener.
   */
  onEvent(listener: (event: NetworkEvent, region: string) => void): () => void
  /** Disposes of every region and replica. */
  dispose(): void
}
