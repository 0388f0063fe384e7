/** One level of one cell. The cell spans `x * size` to `(x + 1) * size`, and so on. Level 0 is the finest. */
export interface ChunkId {
  /** The index of the ring that the chunk belongs to. */
  readonly level: number
  readonly x: number
  readonly y: number
  readonly z: number
}

export type ChunkState = 'queued' | 'starved' | 'loading' | 'failed' | 'loaded' | 'cached' | 'idle'

/** What a stream is doing with one chunk. */
export interface ChunkStatus {
  /** Which chunk this is. */
  readonly id: ChunkId
  /**
   * A chunk is `queued` while it waits for its turn to load, `loading` in flight, and `failed` while it waits for a
   * retry. In memory it is `loaded`, or `cached` beyond the unload ring. It is `starved` if it is wanted but doesn't
   * fit in `maxBytes`, and `idle` if it is near or ahead but neither wanted nor being loaded.
   */
  readonly state: ChunkState
  /** Whether logic has had at least the chunk's first slice, and the chunk has not left. */
  readonly isJoined: boolean
  /** Whether this is the level that its cell shows. */
  readonly isShown: boolean
}

// Claims on loads and bytes, strongest first.
export const NEEDED = 0
export const WANTED = 1
export const AHEAD = 2
export const PRELOADED = 3
/** Inside the unload ring: what is here stays, but nothing starts. */
export const NEARBY = 4
export const UNCLAIMED = 5

export class Cell<Data> {
  /** By level. */
  readonly chunks: (Chunk<Data> | undefined)[]
  shown: Chunk<Data> | undefined = undefined
  /** In the same bucket. */
  next: Cell<Data> | undefined = undefined

  constructor(
    readonly x: number,
    readonly y: number,
    readonly z: number,
    levels: number,
  ) {
    this.chunks = Array.from({ length: levels }, () => undefined)
  }
}

export class Chunk<Data> implements ChunkStatus {
  readonly id: ChunkId
  claim = UNCLAIMED
  /** Orders equal claims. Lower goes first. */
  tier = 0
  /** From the nearest view to the cell, in cells. */
  distance = Number.POSITIVE_INFINITY
  /** Orders equal tiers. Lower goes first. */
  order = Number.POSITIVE_INFINITY
  /** Inside its ring now. This and `isNearby` depend only on the latest views. */
  isWanted = false
  isNearby = false
  /** It was wanted, and has stayed inside the unload ring since. */
  isInRange = false
  /** How many strides along a view's path it will be wanted, or -1. */
  stridesAhead = -1
  hasRoom = false
  lastClaimed = 0
  preloads = 0

  loading: AbortController | undefined = undefined
  loaded: { readonly data: Data; page?: Uint8Array } | undefined = undefined
  startedAt = Number.NaN
  isSlow = false
  failures = 0
  retryAt = Number.NEGATIVE_INFINITY

  isJoined = false
  slicesJoined = 0
  slicesToJoin = 0
  slicesPrepared = 0
  isPrepared = false

  /** `bytes` is an estimate until the first load. The true size outlasts eviction, so what won't fit isn't tried again. */
  constructor(
    readonly cell: Cell<Data>,
    level: number,
    public bytes: number,
  ) {
    this.id = Object.freeze({ level, x: cell.x, y: cell.y, z: cell.z })
  }

  get isShown(): boolean {
    return this.cell.shown === this
  }

  get isPinned(): boolean {
    return this.claim === NEEDED || this.isJoined || this.preloads > 0
  }

  get isResident(): boolean {
    return this.loaded !== undefined || this.loading !== undefined
  }

  get state(): ChunkState {
    if (this.loaded) return this.claim === UNCLAIMED && !this.isJoined ? 'cached' : 'loaded'
    if (this.loading) return 'loading'
    if (this.claim >= NEARBY) return 'idle'
    if (!this.hasRoom) return this.isWanted ? 'starved' : 'idle'
    return this.failures > 0 ? 'failed' : 'queued'
  }
}
