import { brand, checkNumber, FarfieldError, openSaved, type Point, type Saveable, type SavedData } from '@farfield/base'
import { Budget, type BudgetOptions } from './budget'
import { type Chunk, type ChunkStatus, NEEDED, PRELOADED, UNCLAIMED } from './chunk'
import { ChunkTable } from './chunk-table'
import { type ClaimOptions, Claims } from './claims'
import { type Display, Shows } from './display'
import { type LoadOptions, Loads } from './loads'
import { Joins, type Logic } from './logic'
import { Pager, type Paging } from './paging'
import { isUsable, type StreamView, unusable } from './rings'

/** The options of `createStream`. */
export interface StreamOptions<Data> extends ClaimOptions, LoadOptions<Data>, BudgetOptions {
  /** With this, the chunks of ring 0 are needed: `step` stalls without them. */
  logic?: Logic<Data>
  /** Has a population's chunks join and leave with those of ring 0, which are then needed too. */
  paging?: Paging
  /** How chunks reach the screen. `present` makes its calls. */
  display?: Display<Data>
}

/** Holds the chunks around a point in memory, as for a teleport. */
export interface Preload {
  /** True once every chunk is loaded, or false if the preload was released first. */
  readonly ready: Promise<boolean>
  /** Stops holding the chunks. */
  release(): void
}

/**
 * Keeps the chunks around some views loaded. Its save says which chunks are joined, and has the pages unless a slot
 * does.
 */
export interface Stream extends Saveable<SavedData> {
  /** A cell's side, in metres. */
  readonly size: number
  /** The axes along which space is cut into cells. */
  readonly axes: 'xz' | 'xy' | 'xyz'
  /** Every chunk that the stream knows of. The array and its items are live. */
  readonly chunks: readonly ChunkStatus[]
  /** The total size of the loaded and cached chunks. */
  readonly bytes: number
  /** Whether every chunk that logic needs for the latest views is loaded. */
  readonly isReady: boolean
  /** Whether a view is in a chunk that hasn't joined, as at the start or after a teleport. */
  readonly hasJumped: boolean
  /** Starts, cancels, retries and evicts. `time` is in seconds, and must go on during a stall. Logic hears nothing. */
  update(views: readonly StreamView[], time: number): void
  /**
   * Makes up to `work` calls of `leave` and `join`, 1 by default. Unless `isReady`, it makes none and returns false,
   * which is a stall.
   */
  step(work?: number): boolean
  /** Prepares chunks for about this many milliseconds, 2 by default, and then shows the best level of each cell. */
  present(milliseconds?: number): void
  /** Loads and holds what a view at `point` would want. */
  preload(point: Point): Preload
  /** Every chunk leaves, is hidden and is unloaded. */
  dispose(): void
}

/** Creates a stream, which keeps the chunks around some views loaded. */
export const createStream = <Data>(options: StreamOptions<Data>): Stream => brand('stream', new ChunkStream(options))

interface Hold<Data> {
  readonly missing: Set<Chunk<Data>>
  resolve(isLoaded: boolean): void
}

const isForgettable = <Data>(chunk: Chunk<Data>): boolean => chunk.claim === UNCLAIMED && !chunk.isResident

class ChunkStream<Data> implements Stream {
  readonly size: number
  readonly axes: 'xz' | 'xy' | 'xyz'
  readonly chunks: readonly Chunk<Data>[]
  private readonly table: ChunkTable<Data>
  private readonly claims: Claims<Data>
  private readonly budget: Budget
  private readonly loads: Loads<Data>
  private readonly pager: Pager | undefined
  private readonly joins: Joins<Data>
  private readonly shows: Shows<Data> | undefined
  private readonly holds = new Set<Hold<Data>>()
  private isBusy = false
  private isDisposed = false

  constructor(options: StreamOptions<Data>) {
    const { rings = [{ reach: 1 }], axes = 'xz', logic, paging, display } = options
    const callbacks = {
      load: options.load,
      ...(logic && { 'logic.join': logic.join, 'logic.leave': logic.leave }),
      ...(display && { 'display.show': display.show, 'display.hide': display.hide }),
    }
    for (const [name, callback] of Object.entries(callbacks)) {
      if (typeof callback !== 'function') throw new FarfieldError(`${name} must be a function, but is ${callback}.`)
    }
    if (Number.isFinite(options.maxBytes) && !options.bytesOf && rings.some((ring) => ring.bytes === undefined)) {
      throw new FarfieldError('maxBytes needs the sizes of chunks. Pass bytesOf, or give every ring its bytes.')
    }
    this.table = new ChunkTable(rings.map((ring, level) => checkNumber(`rings[${level}].bytes`, ring.bytes ?? 0, 0)))
    this.chunks = this.table.all
    this.claims = new Claims(this.table, rings, options, logic !== undefined || paging !== undefined)
    this.size = this.claims.size
    this.axes = axes
    this.budget = new Budget(options)
    this.pager = paging && new Pager(paging, options.size, axes)
    this.loads = new Loads(this.chunks, options, this.pager, (chunk) => {
      for (const { missing, resolve } of this.holds) if (missing.delete(chunk) && missing.size === 0) resolve(true)
    })
    this.joins = new Joins(this.table, logic, this.pager)
    this.shows = display && new Shows(this.chunks, display)
  }

  get bytes(): number {
    const { chunks } = this
    let bytes = 0
    for (let i = 0; i < chunks.length; i++) if (chunks[i].loaded) bytes += chunks[i].bytes
    return bytes
  }

  get isReady(): boolean {
    const { chunks } = this
    for (let i = 0; i < chunks.length && chunks[i].claim === NEEDED; i++) if (!chunks[i].loaded) return false
    return true
  }

  get hasJumped(): boolean {
    return this.joins.hasJumped
  }

  save(): SavedData {
    return { format: 'stream', version: 1, joined: this.joins.save(), pages: null, ...this.pager?.save() }
  }

  load(saved: unknown): void {
    const data = openSaved(saved, 'stream', 1)
    this.enter('load')
    try {
      const commits = [this.joins.prepareLoad(data.get('joined')), this.pager?.prepareLoad(data)]
      for (const commit of commits) commit?.()
    } finally {
      this.isBusy = false
    }
  }

  update(views: readonly StreamView[], time: number): void {
    const { chunks, loads } = this
    if (!Array.isArray(views)) throw new FarfieldError('update takes a list of views, as in update([view], time).')
    if (!Number.isFinite(time) || time < loads.time) {
      checkNumber('The time', time, Number.isNaN(loads.time) ? undefined : loads.time)
    }
    for (let i = 0; i < views.length; i++) if (!isUsable(views[i], this.claims)) throw unusable(`View ${i}`, views[i])
    this.enter('update')
    try {
      loads.time = time
      this.claims.update(views)
      this.budget.share(chunks)
      for (let i = 0; i < chunks.length; i++) if (!chunks[i].hasRoom && chunks[i].isResident) this.evict(chunks[i])
      this.table.forget(isForgettable)
      loads.watch()
      loads.start()
    } finally {
      this.isBusy = false
    }
  }

  step(work = 1): boolean {
    if (!(work >= 0)) throw new FarfieldError(`The work must be at least 0, but is ${work}.`)
    this.enter('step')
    try {
      if (!this.isReady) return false
      this.joins.advance(work)
      return true
    } finally {
      this.isBusy = false
    }
  }

  present(milliseconds = 2): void {
    if (!(milliseconds >= 0)) throw new FarfieldError(`The milliseconds must be at least 0, but are ${milliseconds}.`)
    this.enter('present')
    try {
      this.shows?.prepare(milliseconds)
      this.shows?.swap()
    } finally {
      this.isBusy = false
    }
  }

  preload(point: Point): Preload {
    if (this.isDisposed) throw new FarfieldError('preload was called on a disposed stream.')
    if (!isUsable(point, this.claims)) throw unusable('A preloaded point', point)
    const held = this.claims.around(point)
    for (const chunk of held) {
      chunk.preloads++
      chunk.claim = Math.min(chunk.claim, PRELOADED)
      chunk.hasRoom = true
    }
    const hold: Hold<Data> = { missing: new Set(held.filter((chunk) => !chunk.loaded)), resolve: () => {} }
    const ready = new Promise<boolean>((resolve) => {
      hold.resolve = resolve
    })
    this.holds.add(hold)
    if (hold.missing.size === 0) hold.resolve(true)
    this.loads.start()
    const release = (): void => {
      if (this.holds.delete(hold)) for (const chunk of held.splice(0)) chunk.preloads--
      hold.missing.clear()
      hold.resolve(false)
    }
    return { ready, release }
  }

  dispose(): void {
    if (this.isBusy) throw insideCallback('dispose')
    this.isDisposed = true
    for (const hold of this.holds) hold.resolve(false)
    this.holds.clear()
    for (const chunk of this.chunks) chunk.claim = UNCLAIMED
    this.pager?.dispose()
    this.joins.leaveAll()
    for (const chunk of this.chunks) this.evict(chunk)
    this.table.forget(isForgettable)
  }

  private evict(chunk: Chunk<Data>): void {
    this.shows?.withdraw(chunk)
    // `hide` may have preloaded it.
    if (this.isDisposed || !chunk.hasRoom) this.loads.drop(chunk)
  }

  private enter(method: string): void {
    if (this.isDisposed) throw new FarfieldError(`${method} was called on a disposed stream.`)
    if (this.isBusy) throw insideCallback(method)
    this.isBusy = true
  }
}

const insideCallback = (method: string): FarfieldError =>
  new FarfieldError(`${method} was called from one of the stream's own callbacks. Call it afterwards.`)
