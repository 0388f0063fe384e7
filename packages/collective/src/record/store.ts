// Runs of bytes under whole-number keys, in sorted blocks. A record costs its bytes, its key and its end, and no object.
import { FarfieldError } from '@farfield/base'
import { ByteReader, ByteWriter } from './bytes'

const MOST_IN_BLOCK = 256

class Block {
  count = 0
  keys: Float64Array
  ends: Uint32Array
  bytes: Uint8Array

  constructor(rows: number, bytes: number) {
    this.keys = new Float64Array(rows)
    this.ends = new Uint32Array(rows)
    this.bytes = new Uint8Array(bytes)
  }

  startOf(row: number): number {
    return row === 0 ? 0 : this.ends[row - 1]
  }

  /** The first row whose key is at least this. */
  rowOf(key: number): number {
    let low = 0
    for (let high = this.count; low < high; ) {
      const middle = (low + high) >> 1
      if (this.keys[middle] < key) low = middle + 1
      else high = middle
    }
    return low
  }

  /** A copy of some rows, with room for so many more. */
  slice(from: number, to: number, rows = 0, bytes = 0): Block {
    const [start, end] = [this.startOf(from), this.startOf(to)]
    const block = new Block(to - from + rows, end - start + bytes)
    block.count = to - from
    block.keys.set(this.keys.subarray(from, to))
    block.bytes.set(this.bytes.subarray(start, end))
    for (let row = from; row < to; row++) block.ends[row - from] = this.ends[row] - start
    return block
  }

  /** Replaces `removed` rows, which is 0 or 1, with `length` bytes, or with no row if that is 0. It must have room. */
  splice(row: number, removed: number, key: number, source: Uint8Array, length: number): void {
    const { keys, ends, bytes, count } = this
    const added = length > 0 ? 1 : 0
    const start = this.startOf(row)
    const end = this.startOf(row + removed)
    const growth = length - (end - start)
    if (growth !== 0) bytes.copyWithin(start + length, end, this.startOf(count))
    if (added !== removed) {
      keys.copyWithin(row + added, row + removed, count)
      ends.copyWithin(row + added, row + removed, count)
      this.count += added - removed
    }
    for (let i = row + added; growth !== 0 && i < this.count; i++) ends[i] += growth
    for (let i = 0; i < length; i++) bytes[start + i] = source[i]
    if (added === 0) return
    keys[row] = key
    ends[row] = start + length
  }
}

export class Store {
  count = 0
  /** Of the records alone. */
  bytes = 0
  private blocks: Block[] = []
  private readonly reader = new ByteReader()

  /** The one reader, open on a key's bytes, or null if it has none. */
  read(key: number): ByteReader | null {
    if (this.count === 0) return null
    const block = this.blocks[this.placeOf(key)]
    const row = block.rowOf(key)
    if (row === block.count || block.keys[row] !== key) return null
    return this.reader.open(block.bytes, block.startOf(row), block.ends[row])
  }

  /** Copies the first `length` bytes. None deletes the key. */
  write(key: number, source: Uint8Array, length: number): void {
    const { blocks } = this
    if (blocks.length === 0) blocks.push(new Block(4, 64))
    const place = this.placeOf(key)
    let block = blocks[place]
    const row = block.rowOf(key)
    const removed = row < block.count && block.keys[row] === key ? 1 : 0
    const used = block.startOf(block.count)
    const growth = length - (block.startOf(row + removed) - block.startOf(row))
    if (block.count - removed === block.keys.length || used + growth > block.bytes.length)
      block = blocks[place] = block.slice(0, block.count, 1 + (block.count >> 2), Math.max(growth, 0) + (used >> 2))
    this.count -= block.count
    block.splice(row, removed, key, source, length)
    this.count += block.count
    this.bytes += growth
    if (block.count > MOST_IN_BLOCK)
      blocks.splice(place, 1, block.slice(0, block.count >> 1), block.slice(block.count >> 1, block.count))
    else if (block.count === 0) blocks.splice(place, 1)
    else if (4 * block.count + 16 < block.keys.length) blocks[place] = block.slice(0, block.count)
  }

  /** Calls `each` for the keys from `from` up to `to`, in order. It must not write to the store. */
  scan(from: number, to: number, each: (key: number, reader: ByteReader) => void): void {
    const reader = new ByteReader()
    for (let place = this.placeOf(from); place < this.blocks.length; place++) {
      const block = this.blocks[place]
      for (let row = block.rowOf(from); row < block.count; row++) {
        if (block.keys[row] >= to) return
        each(block.keys[row], reader.open(block.bytes, block.startOf(row), block.ends[row]))
      }
    }
  }

  keysIn(from: number, to: number): number[] {
    const keys: number[] = []
    for (let place = this.placeOf(from); place < this.blocks.length; place++) {
      const block = this.blocks[place]
      for (let row = block.rowOf(from); row < block.count; row++) {
        if (block.keys[row] >= to) return keys
        keys.push(block.keys[row])
      }
    }
    return keys
  }

  /** Every record, or those of some rising keys. A key with no record is written as deleted. */
  toRun(keys?: ArrayLike<number>): Uint8Array {
    const writer = new ByteWriter()
    let next = 0
    function add(key: number, reader: ByteReader | null): void {
      const length = reader ? reader.end - reader.at : 0
      writer.whole(key - next)
      writer.whole(length)
      writer.reserve(length)
      for (let i = 0; reader && i < length; i++) writer.bytes[writer.length++] = reader.bytes[reader.at + i]
      next = key + 1
    }
    if (keys) for (let i = 0; i < keys.length; i++) add(keys[i], this.read(keys[i]))
    else {
      writer.reserve((this.bytes >> 1) + this.count)
      this.scan(0, Number.POSITIVE_INFINITY, add)
    }
    return writer.bytes.slice(0, writer.length)
  }

  /** Writes what `toRun` gave over what is there. */
  addRun(run: Uint8Array): void {
    const reader = new ByteReader().open(run, 0, run.length)
    // An empty store is filled block by block, with no search.
    let filling = this.count === 0 ? new Block(MOST_IN_BLOCK, 1024) : null
    for (let key = -1; reader.at < reader.end; ) {
      key += reader.whole() + 1
      const length = reader.whole()
      const start = reader.at
      reader.at += length
      if (reader.at > reader.end) throw new FarfieldError('A run of stored records is cut off.')
      if (!filling) this.write(key, run.subarray(start), length)
      else if (length > 0) {
        let end = filling.startOf(filling.count)
        if (end + length > filling.bytes.length)
          filling = filling.slice(0, filling.count, MOST_IN_BLOCK - filling.count, end + length)
        for (let i = 0; i < length; i++) filling.bytes[end++] = run[start + i]
        filling.keys[filling.count] = key
        filling.ends[filling.count++] = end
        if (filling.count === MOST_IN_BLOCK) this.append(filling)
      }
    }
    if (filling?.count) this.append(filling)
  }

  private append(filling: Block): void {
    this.blocks.push(filling.slice(0, filling.count))
    this.count += filling.count
    this.bytes += filling.startOf(filling.count)
    filling.count = 0
  }

  /** The last block whose first key is at most this, or the first. */
  private placeOf(key: number): number {
    let low = 0
    for (let high = this.blocks.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1
      if (this.blocks[middle].keys[0] <= key) low = middle
      else high = middle - 1
    }
    return low
  }
}
