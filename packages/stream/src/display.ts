import { checkInteger } from '@farfield/base'
import { type Cell, type Chunk, type ChunkId, NEARBY } from './chunk'

/** How chunks reach the screen. The calls depend on latency, so logic must not read what they write. */
export interface Display<Data> {
  /** How many calls of `prepare` the chunk takes. Default 1. */
  slices?(chunk: ChunkId, data: Data): number
  /** The costly part, such as an upload. It runs before the chunk is shown, and `unload` undoes it. */
  prepare?(chunk: ChunkId, data: Data, slice: number): void
  /** Puts a chunk on the screen. */
  show(chunk: ChunkId, data: Data): void
  /** Takes a chunk off the screen. Every `show` gets one `hide`. */
  hide(chunk: ChunkId, data: Data): void
}

/** The finest prepared level in range. While none of those is prepared, any level beats a hole. */
function bestOf<Data>({ chunks }: Cell<Data>): Chunk<Data> | undefined {
  let isInRange = false
  let standIn: Chunk<Data> | undefined
  for (let level = 0; level < chunks.length; level++) {
    const chunk = chunks[level]
    if (!chunk) continue
    if (chunk.isPrepared && chunk.isInRange) return chunk
    if (chunk.isPrepared) standIn ??= chunk
    isInRange ||= chunk.isInRange
  }
  return isInRange ? standIn : undefined
}

/** Keeps at most one level of each cell on show. */
export class Shows<Data> {
  constructor(
    private readonly chunks: readonly Chunk<Data>[],
    private readonly display: Display<Data>,
  ) {}

  /** Runs at least one slice, if any is waiting. */
  prepare(milliseconds: number): void {
    const { chunks, display } = this
    let deadline = Number.NaN
    for (let i = 0; i < chunks.length; i++) {
      const chunk = chunks[i]
      if (chunk.isPrepared || !chunk.loaded || chunk.claim >= NEARBY) continue
      if (!display.prepare) {
        chunk.isPrepared = true
        continue
      }
      if (Number.isNaN(deadline)) deadline = performance.now() + milliseconds
      const { data } = chunk.loaded
      const slices = checkInteger('The result of display.slices', display.slices?.(chunk.id, data) ?? 1, 1, 1e9)
      while (!chunk.isPrepared) {
        display.prepare(chunk.id, data, chunk.slicesPrepared)
        chunk.isPrepared = ++chunk.slicesPrepared >= slices
        if (performance.now() >= deadline) return
      }
    }
  }

  swap(): void {
    const { chunks } = this
    for (let i = 0; i < chunks.length; i++) {
      const { cell } = chunks[i]
      const best = bestOf(cell)
      if (best === cell.shown) continue
      this.hide(cell)
      cell.shown = best
      if (best?.loaded) this.display.show(best.id, best.loaded.data)
    }
  }

  /** Before the chunk's data goes. */
  withdraw(chunk: Chunk<Data>): void {
    if (chunk.isShown) this.hide(chunk.cell)
    chunk.isPrepared = false
    chunk.slicesPrepared = 0
  }

  private hide(cell: Cell<Data>): void {
    const { shown } = cell
    cell.shown = undefined
    if (shown?.loaded) this.display.hide(shown.id, shown.loaded.data)
  }
}
