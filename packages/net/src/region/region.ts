import type { Point, Saveable } from '@farfield/base'
import type { Migration, Reference } from '@farfield/collective'
import type { Arguments } from '../definitions/arguments'
import type { Actions } from '../definitions/protocol'
import type { Host, HostMetrics, HostOptions } from '../host/host'

/** How a world is divided. Every region must be given the same map. */
export interface RegionMap {
  /**
   * The names of the regions, up to `most` of them. Add new ones only at the end, since addresses hold their places.
   */
  readonly regions: readonly string[]
  /** The most regions that there will ever be. It can't change once a world is stored. The default is 16. */
  readonly most?: number
  /** The side of a chunk, in metres. Chunks are what regions own, store and hand over. */
  readonly chunkSize: number
  /** The plane that is cut into chunks. The default is `'xz'`. */
  readonly plane?: 'xz' | 'xy'
  /**
   * Given a chunk's centre, says who owns the chunk until it is handed over. It can't change once a world is stored.
   */
  ownerOf(centre: Point): string
  /**
   * Keeps ghosts along the whole border, for rules that read their neighbours. By default there are ghosts only near
   * players.
   */
  readonly halo?: {
    /** How far beyond the border ghosts are kept. */
    readonly metres: number
    /** How far from the origin the world reaches, along each axis. */
    readonly extent: number
  }
}

/** Where one region is kept: bytes by key. */
export interface RegionStore {
  /** Gives all that the store holds. */
  read(): Promise<Iterable<readonly [key: string, bytes: Uint8Array]>>
  /**
   * Writes some changes atomically and durably, where null deletes a key. It must fail if another process has taken
   * the region over.
   */
  commit(changes: ReadonlyMap<string, Uint8Array | null>): Promise<void>
}

/** The options of `openRegion`. */
export interface RegionOptions<Input extends Arguments = Arguments, Acts extends Actions = Actions>
  extends HostOptions<Input, Acts> {
  /** Which of the map's regions this is. The default is the first. */
  name?: string
  /** How the world is divided. The default is one region, `world`, in chunks of 500 m. */
  map?: RegionMap
  /** Where the region is kept. */
  store: RegionStore
  /**
   * Sends bytes to another region's `receive`. They may be lost, late, repeated or out of order. A lone region doesn't
   * need it.
   */
  post?(region: string, bytes: Uint8Array): void
  /** Runs once in a region's life, when its store is empty. Each region sets up only what it owns. */
  begin?(region: Region<NoInfer<Input>>): void
  /** Return false to refuse a leaf or a collective that another region hands over, which then has it again. */
  accepts?(thing: Reference, from: string): boolean
  /** More state to keep in the store, as JSON. References differ after a restart, so it must hold addresses. */
  sections?: Readonly<Record<string, Saveable>>
  /** The game's migrations, as for saves. */
  migrations?: readonly Migration[]
  /** The seconds between commits. A hand-over commits at once. The default is 1. */
  commitEvery?: number
  /**
   * The most seconds of play that a crash can lose. A region that is this far ahead of its store waits for it. The
   * default is 3.
   */
  maxLoss?: number
}

/** What a region has done. `outbox`, `ghosts` and `unsaved` are of the present, and its other counts are totals. */
export interface RegionMetrics extends HostMetrics {
  /** The leaves, collectives, players and chunks that it has handed over. */
  handedOver: number
  /** The things that it has been handed. */
  takenOver: number
  /** The things that it has had back after a refusal. */
  returned: number
  /** Effects and actions that it has sent on to their owners. */
  forwarded: number
  /** The letters that wait for a receipt. */
  outbox: number
  /** The ghosts that it has. */
  ghosts: number
  /** The seconds of play that a crash would lose. */
  unsaved: number
  /** The commits that it has made. */
  commits: number
  /** The chunks that those commits wrote. */
  chunksWritten: number
  /** The bytes that it has sent to other regions. */
  bytesPosted: number
}

/** What one region has of each conserved quantity, beyond what the seed generates. */
export interface Audit {
  /** The sum of the causes in its ledger. */
  readonly ledger: Record<string, number>
  /** What it finds by counting all that it owns, which must equal `ledger`. */
  readonly recount: Record<string, number>
  /** What it has been handed, less what it has handed over. Once all outboxes are empty, these sum to 0. */
  readonly transferred: Record<string, number>
  /** The addresses of the living leaves that it owns apart from their birthplaces, and of its created collectives. */
  readonly things: string[]
}

/** A host that owns part of a world, and keeps it in a store. */
export interface Region<Input extends Arguments = Arguments> extends Host<Input> {
  /** Its name in the map. */
  readonly name: string
  /** Counts of its work, for monitoring. */
  readonly metrics: Readonly<RegionMetrics>
  /** Takes what another region posted. It never throws for bad bytes. */
  receive(bytes: Uint8Array): void
  /** Says whether this region owns a thing. It is false for a ghost, which can be read, but changed only by effects. */
  owns(thing: Reference): boolean
  /** Names the owner of the chunk that holds a point, as far as this region has heard. */
  ownerAt(point: Point): string
  /** Gives the chunk that holds a point to another region. Whatever moves in it follows. */
  handOver(point: Point, to: string): void
  /**
   * Recounts what the region owns, to check that nothing was lost or doubled. It reads everything, so don't call it in
   * every step.
   */
  audit(): Audit
  /** Resolves once all that has happened so far is in the store. */
  commit(): Promise<void>
  /** Closes every connection and commits. `dispose` doesn't commit, as if the process had been killed. */
  close(): Promise<void>
}
