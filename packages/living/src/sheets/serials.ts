import { grown } from './grown'

export const NO_SERIAL = 0xffffffff

/** Which party is in which row. A serial is never given out again, but a row is. */
export class Serials {
  byRow = new Uint32Array(0)
  next = 0
  /** How many rows have ever been used, and those of them that are free, of which the last is taken first. */
  rows = 0
  free: number[] = []
  /** Open addressing. Each holds a row plus 1. A `Map` would take four times the memory. */
  private buckets = new Uint32Array(16)

  /** −1 if there is no such party. */
  rowOf(serial: number): number {
    return this.buckets[this.bucketOf(serial)] - 1
  }

  /** Returns the row of a new party, or of one that another process has founded. */
  add(serial = this.next): number {
    const row = this.free.pop() ?? this.rows++
    this.byRow = grown(this.byRow, this.rows)
    this.byRow[row] = serial
    this.next = Math.max(this.next, serial + 1)
    if (4 * this.rows > 3 * this.buckets.length) this.index()
    else this.buckets[this.bucketOf(this.byRow[row])] = row + 1
    return row
  }

  delete(row: number): void {
    const { buckets, byRow } = this
    const mask = buckets.length - 1
    let bucket = this.bucketOf(byRow[row])
    buckets[bucket] = 0
    byRow[row] = NO_SERIAL
    this.free.push(row)
    // Those after it may have been pushed past it.
    for (bucket = (bucket + 1) & mask; buckets[bucket] !== 0; bucket = (bucket + 1) & mask) {
      const moved = buckets[bucket]
      buckets[bucket] = 0
      buckets[this.bucketOf(byRow[moved - 1])] = moved
    }
  }

  /** Builds the buckets afresh from `byRow`. */
  index(): void {
    let length = 16
    while (4 * this.rows > 3 * length) length *= 2
    this.buckets = new Uint32Array(length)
    for (let row = 0; row < this.rows; row++)
      if (this.byRow[row] !== NO_SERIAL) this.buckets[this.bucketOf(this.byRow[row])] = row + 1
  }

  private bucketOf(serial: number): number {
    const { buckets, byRow } = this
    const mask = buckets.length - 1
    let bucket = Math.imul(serial, 0x9e3779b1) >>> Math.clz32(mask)
    while (buckets[bucket] !== 0 && byRow[buckets[bucket] - 1] !== serial) bucket = (bucket + 1) & mask
    return bucket
  }
}
