import { checkInteger, type SavedData, type SavedValue } from '@farfield/base'
import { type Chunk, type ChunkId, NEEDED } from './chunk'
import type { ChunkTable } from './chunk-table'
import type { Pager } from './paging'

/** How level 0 enters and leaves the simulation. The calls depend only on the views at each step. */
export interface Logic<Data> {
  /** How many calls of `join` the chunk takes. Default 1. */
  slices?(chunk: ChunkId, data: Data): number
  /** Adds one slice of a chunk to the game. Chunks join one at a time, nearest first. */
  join(chunk: ChunkId, data: Data, slice: number): void
  /** Called once for each chunk that had its first slice, even if it never had its last. */
  leave(chunk: ChunkId, data: Data): void
  /**
   * Loading a save calls neither `leave` nor `join`, since the save has their results. This comes in the next step, for
   * whatever it doesn't have: it lists the chunks that are now joined, each with how many of its slices have run.
   */
  resume?(joined: readonly { chunk: ChunkId; data: Data; slices: number }[]): void
}

/** A total order that knows nothing of loading. */
function joinsBefore<Data>(a: Chunk<Data>, b: Chunk<Data>): boolean {
  if (a.distance !== b.distance) return a.distance < b.distance
  return (a.cell.y - b.cell.y || a.cell.z - b.cell.z || a.cell.x - b.cell.x) < 0
}

const FARTHEST = 2e9

/** Which chunks are in the simulation. */
export class Joins<Data> {
  /** Oldest first. Only the last may have slices to go. */
  private joined: Chunk<Data>[] = []
  private mustResume = false

  constructor(
    private readonly table: ChunkTable<Data>,
    private readonly logic: Logic<Data> | undefined,
    private readonly pager: Pager | undefined,
  ) {}

  /** Whether a view is in a chunk that hasn't joined. */
  get hasJumped(): boolean {
    return this.next()?.distance === 0
  }

  /** Every needed chunk must be loaded. A leave or a slice is one unit of work. */
  advance(work: number): void {
    const { joined } = this
    if (this.mustResume) this.resume()
    let done = 0
    for (let i = 0; i < joined.length && done < work; i++) {
      if (joined[i].isNearby) continue
      this.leave(joined[i--], this.pager)
      done++
    }
    for (; done < work; done++) {
      const last = joined.at(-1)
      const chunk = last && last.slicesJoined < last.slicesToJoin ? last : this.next()
      if (!chunk?.loaded) return
      const { data } = chunk.loaded
      if (!chunk.isJoined) {
        const slices = checkInteger('The result of logic.slices', this.logic?.slices?.(chunk.id, data) ?? 1, 1, 1e9)
        this.pager?.join(chunk.id, chunk.loaded)
        Object.assign(chunk, { isJoined: true, slicesJoined: 0, slicesToJoin: slices })
        joined.push(chunk)
      }
      const slice = chunk.slicesJoined++
      this.logic?.join(chunk.id, data, slice)
    }
  }

  /** It writes no pages, so that a slot still matches the game that was last put in it. */
  leaveAll(): void {
    while (this.joined.length > 0) this.leave(this.joined[0])
  }

  save(): SavedData {
    return this.joined.map(({ id, slicesJoined, slicesToJoin }) => [id.x, id.y, id.z, slicesJoined, slicesToJoin])
  }

  /** Checks saved chunks, and returns the function that makes them the joined ones. */
  prepareLoad(saved: SavedValue): () => void {
    const entries = saved.list().map((entry, i, all) => {
      const [x, y, z, done, slices] = entry.list(5)
      const slicesToJoin = slices.integer(1, 1e9)
      const slicesJoined = done.integer(i < all.length - 1 ? slicesToJoin : 1, slicesToJoin)
      return { at: [x, y, z].map((value) => value.integer(-FARTHEST, FARTHEST)), slicesJoined, slicesToJoin }
    })
    if (new Set(entries.map(({ at }) => String(at))).size < entries.length) saved.refuse('a list of different chunks')
    return () => {
      for (const chunk of this.joined) chunk.isJoined = false
      this.joined = entries.map(({ at: [x, y, z], ...slices }) =>
        Object.assign(this.table.obtain(0, x, y, z), slices, { isJoined: true, claim: NEEDED }),
      )
      this.table.sort()
      this.mustResume = true
    }
  }

  private resume(): void {
    this.mustResume = false
    this.logic?.resume?.(
      this.joined.map(({ id, loaded, slicesJoined }) => ({
        chunk: id,
        data: loaded?.data as Data,
        slices: slicesJoined,
      })),
    )
  }

  private leave(chunk: Chunk<Data>, pager?: Pager): void {
    const { loaded, id } = chunk
    const onLeft = (): void => {
      this.joined.splice(this.joined.indexOf(chunk), 1)
      chunk.isJoined = false
    }
    try {
      if (pager && loaded) pager.leave(id, loaded, onLeft)
      else onLeft()
    } finally {
      if (loaded && !chunk.isJoined && !this.mustResume) this.logic?.leave(id, loaded.data)
    }
  }

  private next(): Chunk<Data> | undefined {
    const chunks = this.table.all
    let best: Chunk<Data> | undefined
    for (let i = 0; i < chunks.length && chunks[i].claim === NEEDED; i++) {
      const chunk = chunks[i]
      if (chunk.isWanted && !chunk.isJoined && (!best || joinsBefore(chunk, best))) best = chunk
    }
    return best
  }
}
