import { finishHash, mixHash } from '@farfield/base'
import { Cell, Chunk } from './chunk'

const byPriority = <Data>(a: Chunk<Data>, b: Chunk<Data>): number =>
  a.claim - b.claim || a.tier - b.tier || (a.order < b.order ? -1 : a.order > b.order ? 1 : 0)

/** The chunks that a stream knows of, by coordinates and in order of priority. A look-up makes no key. */
export class ChunkTable<Data> {
  readonly all: Chunk<Data>[] = []
  private buckets: (Cell<Data> | undefined)[] = new Array(64).fill(undefined)
  private cells = 0

  /** Takes each level's estimated bytes. */
  constructor(private readonly estimates: readonly number[]) {}

  obtain(level: number, x: number, y: number, z: number): Chunk<Data> {
    let cell = this.buckets[this.bucketOf(x, y, z)]
    while (cell && (cell.x !== x || cell.y !== y || cell.z !== z)) cell = cell.next
    if (!cell) {
      if (++this.cells > this.buckets.length) this.grow()
      cell = new Cell<Data>(x, y, z, this.estimates.length)
      this.link(cell)
    }
    let chunk = cell.chunks[level]
    if (!chunk) {
      chunk = new Chunk(cell, level, this.estimates[level])
      cell.chunks[level] = chunk
      this.all.push(chunk)
    }
    return chunk
  }

  /** An insertion sort, since little moves from frame to frame. After a jump, the engine's sort takes over. */
  sort(): void {
    const { all } = this
    let movesLeft = 16 * all.length
    for (let i = 1; i < all.length && movesLeft >= 0; i++) {
      const chunk = all[i]
      let at = i
      for (; at > 0 && byPriority(all[at - 1], chunk) > 0; at--) all[at] = all[at - 1]
      all[at] = chunk
      movesLeft -= i - at
    }
    if (movesLeft < 0) all.sort(byPriority)
  }

  forget(isDone: (chunk: Chunk<Data>) => boolean): void {
    const { all } = this
    let kept = 0
    for (let i = 0; i < all.length; i++) {
      const chunk = all[i]
      if (isDone(chunk)) this.remove(chunk)
      else all[kept++] = chunk
    }
    if (kept < all.length) all.length = kept
  }

  private remove({ cell, id }: Chunk<Data>): void {
    cell.chunks[id.level] = undefined
    if (cell.chunks.some(Boolean)) return
    const bucket = this.bucketOf(cell.x, cell.y, cell.z)
    let before = this.buckets[bucket]
    while (before && before.next !== cell) before = before.next
    if (before) before.next = cell.next
    else this.buckets[bucket] = cell.next
    this.cells--
  }

  private bucketOf(x: number, y: number, z: number): number {
    return finishHash(mixHash(mixHash(mixHash(0, x), y), z), 3) & (this.buckets.length - 1)
  }

  private link(cell: Cell<Data>): void {
    const bucket = this.bucketOf(cell.x, cell.y, cell.z)
    cell.next = this.buckets[bucket]
    this.buckets[bucket] = cell
  }

  private grow(): void {
    const old = this.buckets
    this.buckets = new Array(2 * old.length).fill(undefined)
    for (let cell of old) {
      while (cell) {
        const { next } = cell
        this.link(cell)
        cell = next
      }
    }
  }
}
