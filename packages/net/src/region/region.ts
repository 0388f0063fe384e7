import type { Point, Saveable } from '@farfield/base'
import type { Migration, Reference } from '@farfield/collective'
import type { Arguments } from '../definitions/arguments'
import type { Actions } from '../definitions/protocol'
import type { Host, HostMetrics, HostOptions } from '../host/host'

/** How a world is divided. Every region must be given the same. */
export interface RegionMap {
  /** Up to `most` names. Add new ones only at the end, since addresses hold their places. */
  readonly regions: readonly string[]
  /** The most regions that there will ever be. It can't change once a world is stored. Default 16. */
  readonly most?: number
  /** The side of a chunk, in metres. Chunks are what regions own, store and hand over. */
  readonly chunkSize: number
  /** Default `'xz'`. */
  readonly plane?: 'xz' | 'xy'
  /** Who owns a chunk until it is handed over, given its centre. It can't change once a world is stored. */
  ownerOf(centre: Point): string
  /** Keeps ghosts along the whole border and this far beyond it, for rules that read their neighbours. */
  readonly halo?: {
    readonly metres: number
    /** How far from the origin the world reaches, along each axis. */
    readonly extent: number
  }
}

/** Where one region is kept: bytes by key. */
export interface RegionStore {
  /** All that it holds. */
  read(): Promise<Iterable<readonly [key: string, bytes: Uint8Array]>>
  /** Atomic and durable, and null deletes a key. It must fail if another process has taken the region over. */
  commit(changes: ReadonlyMap<string, Uint8Array | null>): Promise<void>
}

export interface RegionOptions<Input extends Arguments = Arguments, Acts extends Actions = Actions>
  extends HostOptions<Input, Acts> {
  /** Default: the map's first. */
  name?: string
  /** Default: one region, `world`, in chunks of 4 km. */
  map?: RegionMap
  store: RegionStore
  /** Sends bytes to another region's `receive`. They may be lost, late, repeated or out of order. */
  post?(region: string, bytes: Uint8Array): void
  /** Runs once in a region's life, when its store is empty. Each region sets up only what it owns. */
  begin?(region: Region<NoInfer<Input>>): void
  /** Return false to refuse a leaf or a collective that another region hands over, which then has it again. */
  accepts?(thing: Reference, from: string): boolean
  /** More state to keep in the store, as JSON. References differ after a restart, so it must hold addresses. */
  sections?: Readonly<Record<string, Saveable>>
  /** The game's, as for saves. */
  migrations?: readonly Migration[]
  /** The seconds between commits. A hand-over commits at once. Default 1. */
  commitEvery?: number
  /** The most seconds of play that a crash can lose. Past that, it waits for its store. Default 3. */
  maxLoss?: number
}

export interface RegionMetrics extends HostMetrics {
  /** Leaves, collectives, players and chunks that it has handed over, been handed, and had back after a refusal. */
  handedOver: number
  takenOver: number
  returned: number
  /** Effects and actions that it has sent on to their owners. */
  forwarded: number
  /** Those of now: letters that wait for an acknowledgement, ghosts, and the seconds that a crash would lose. */
  outbox: number
  ghosts: number
  unsaved: number
  commits: number
  chunksWritten: number
  /** To and from other regions. */
  bytesPosted: number
}

/** What one region has of each conserved quantity, beyond what the seed generates. */
export interface Audit {
  /** The sum of its ledger's causes, and what it finds by counting all that it owns. They are equal. */
  readonly ledger: Record<string, number>
  readonly recount: Record<string, number>
  /** What it has been handed, less what it has handed over. Once all outboxes are empty, these sum to 0. */
  readonly transferred: Record<string, number>
  /** The addresses of the living leaves that it owns apart from their birthplaces, and of its created collectives. */
  readonly things: string[]
}

/** A host that owns part of a world, and keeps it in a store. */
export interface Region<Input extends Arguments = Arguments> extends Host<Input> {
  readonly name: string
  readonly metrics: Readonly<RegionMetrics>
  /** Takes what another region posted. It never throws for that. */
  receive(bytes: Uint8Array): void
  /** False for a ghost, which can be read, and changed only by effects. */
  owns(thing: Reference): boolean
  /** Of the chunk that holds a point, as far as this region has heard. */
  ownerAt(point: Point): string
  /** Gives the chunk that holds a point to another region. Whatever moves in it follows. */
  handOver(point: Point, to: string): void
  /** It reads all that it owns, so it isn't for every step. */
  audit(): Audit
  /** Resolves once all that has happened so far is in the store. */
  commit(): Promise<void>
  /** Closes every connection and commits. `dispose` doesn't commit, as if the process had been killed. */
  close(): Promise<void>
}
