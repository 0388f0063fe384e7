import { checkInteger } from '@farfield/base'
import { type Chunk, type ChunkId, NEEDED } from './chunk'

/** How level 0 enters and leaves the simulation. The calls depend only on the views at each step. */
export interface Logic<Data> {
  /** How many calls of `join` the chunk takes. Default 1. */
  slices?(chunk: ChunkId, data: Data): number
  join(chunk: ChunkId, data: Data, slice: number): void
  /** Called once for each chunk that had its first slice, even if it never had its last. */
  leave(chunk: ChunkId, data: Data): void
}

/** A total order that knows nothing of loading. */
function joinsBefore<Data>(a: Chunk<Data>, b: Chunk<Data>): boolean {
  if (a.distance !== b.distance) return a.distance < b.distance
  return (a.cell.y - b.cell.y || a.cell.z - b.cell.z || a.cell.x - b.cell.x) < 0
}

/** Which chunks are in the simulation. */
export class Joins<Data> {
  /** Oldest first. */
  private readonly joined: Chunk<Data>[] = []
  /** The one chunk that has slices to go. */
  private joining: Chunk<Data> | undefined = undefined
  private slice = 0
  private slices = 0

  constructor(
    private readonly chunks: readonly Chunk<Data>[],
    private readonly logic: Logic<Data>,
  ) {}

  /** Every needed chunk must be loaded. A leave or a slice is one unit of work. */
  advance(work: number): void {
    const { joined } = this
    let done = 0
    for (let i = 0; i < joined.length && done < work; i++) {
      if (joined[i].isNearby) continue
      this.leave(i--)
      done++
    }
    for (; done < work; done++) {
      const chunk = this.joining ?? this.next()
      if (!chunk?.loaded) return
      const { data } = chunk.loaded
      if (!chunk.isJoined) {
        this.slices = checkInteger('The result of logic.slices', this.logic.slices?.(chunk.id, data) ?? 1, 1, 1e9)
        this.slice = 0
        chunk.isJoined = true
        joined.push(chunk)
      }
      const slice = this.slice++
      this.joining = this.slice < this.slices ? chunk : undefined
      this.logic.join(chunk.id, data, slice)
    }
  }

  leaveAll(): void {
    while (this.joined.length > 0) this.leave(0)
  }

  private leave(index: number): void {
    const [chunk] = this.joined.splice(index, 1)
    chunk.isJoined = false
    if (this.joining === chunk) this.joining = undefined
    if (chunk.loaded) this.logic.leave(chunk.id, chunk.loaded.data)
  }

  private next(): Chunk<Data> | undefined {
    const { chunks } = this
    let best: Chunk<Data> | undefined
    for (let i = 0; i < chunks.length && chunks[i].claim === NEEDED; i++) {
      if (!chunks[i].isJoined && (!best || joinsBefore(chunks[i], best))) best = chunks[i]
    }
    return best
  }
}
