import {
  type Arena,
  buildOnLease,
  checkInteger,
  checkNumber,
  FarfieldError,
  finishHash,
  type Lease,
} from '@farfield/base'
import wasm from './draw-batch.as?wasm'
import {
  checkHoldsFractions,
  checkHoldsIntegers,
  checkLength,
  checkSeeds,
  type FloatColumn,
  type NumberColumn,
} from './draw-columns'
import { checkIntegerRange, drawInteger } from './draw-integers'
import { drawNormal } from './draw-normal'
import { hashKey, joinStream, mixPart, nthUniform, type SeedPart, wordsIn } from './seed'

/** The options of `createDrawBatch`. */
export interface DrawBatchOptions {
  /** The greatest `count` of one call, up to 2²⁶. */
  capacity: number
  /** The arena whose columns are read and written in place. Default: a private one. */
  arena?: Arena
}

/** Each call fills the first `count` rows of `out` with what `seedOf` or the dice give for one thing at a time. */
export interface DrawBatch {
  /** Row i is `seedOf(...prefix, first + i)`. */
  seedsFrom(prefix: readonly SeedPart[], first: number, count: number, out: Uint32Array): void
  /** With columns `[x, z]`, row i is `seedOf(...prefix, x[i], z[i])`. */
  seedsAt(prefix: readonly SeedPart[], columns: readonly ArrayLike<number>[], count: number, out: Uint32Array): void
  /** Row i is the dice's `between` for `seeds[i]`, which from 0 to 1 is `uniform`. A `Float32Array` gets it rounded. */
  between(seeds: Uint32Array, key: SeedPart, min: number, max: number, count: number, out: FloatColumn): void
  /** Row i is the dice's `integer` for `seeds[i]`. `out` may be any typed array that holds the whole range. */
  integer(seeds: Uint32Array, key: SeedPart, min: number, max: number, count: number, out: NumberColumn): void
  /** Row i is the dice's `normal` for `seeds[i]`. A `Float32Array` gets it rounded. */
  normal(seeds: Uint32Array, key: SeedPart, mean: number, deviation: number, count: number, out: FloatColumn): void
  /** Gives the batch's working columns back to their arena. */
  dispose(): void
}

type Kernel = Record<
  'setUp' | 'seedsFrom' | 'mixParts' | 'finishSeeds' | 'between' | 'integer' | 'normal',
  (...args: number[]) => number
>

/** As in the kernel. */
const BLOCK_ROWS = 1024
const MAX_CAPACITY = 1 << 26
/** Three scratch columns, and the two that inputs are staged in. */
const BYTES_PER_ROW = 4 + 4 + 8 + 4 + 8

function stateAfter(prefix: readonly SeedPart[]): number {
  if (!Array.isArray(prefix)) throw new FarfieldError(`A prefix must be an array of parts, but is ${String(prefix)}.`)
  return prefix.reduce(mixPart, 0)
}

const addWords = (words: number, part: SeedPart): number => words + wordsIn(part)

function copyRows(from: NumberColumn, to: NumberColumn, count: number): void {
  if (from !== to) to.set(from.length === count ? from : from.subarray(0, count))
}

/** Kernels take rows in fours. The loops here are their twins, and also finish the rows that a kernel leaves. */
class ColumnDraws implements DrawBatch {
  private readonly kernel: Kernel | null
  private readonly block: Uint32Array
  private readonly words: Uint32Array
  private readonly signedWords: Int32Array
  private readonly floats: Float64Array
  /** The lengths of hashes under way, or the rows that a kernel left. */
  private readonly notes: Uint32Array
  private readonly stageSeeds: ReturnType<Lease['stage']>
  private readonly stageParts: ReturnType<Lease['stage']>

  constructor(
    private readonly lease: Lease,
    private readonly capacity: number,
  ) {
    this.kernel = lease.arena.link(wasm)
    this.block = lease.allocate(Uint32Array, BLOCK_ROWS)
    this.words = lease.allocate(Uint32Array, capacity)
    this.signedWords = new Int32Array(this.words.buffer, this.words.byteOffset, capacity)
    this.floats = lease.allocate(Float64Array, capacity)
    this.notes = lease.allocate(Uint32Array, capacity)
    this.stageSeeds = lease.stage(Uint32Array, capacity)
    this.stageParts = lease.stage(Float64Array, capacity)
  }

  seedsFrom(prefix: readonly SeedPart[], first: number, count: number, out: Uint32Array): void {
    this.begin(out, count)
    checkInteger('The first number', first, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER - Math.max(count - 1, 0))
    const state = stateAfter(prefix)
    const words = prefix.reduce(addWords, 0)
    let row = 0
    if (this.kernel && first >= -0x80000000 && first + count <= 0x80000000) {
      const target = this.lease.arena.holds(out) ? out : this.words
      row = count & ~3
      this.kernel.seedsFrom(target.byteOffset, row, state, words, first)
      copyRows(target, out, row)
    }
    for (; row < count; row++) out[row] = finishHash(mixPart(state, first + row), words + wordsIn(first + row))
  }

  seedsAt(prefix: readonly SeedPart[], columns: readonly ArrayLike<number>[], count: number, out: Uint32Array): void {
    this.begin(out, count)
    if (!Array.isArray(columns)) throw new FarfieldError('The columns must be in an array, such as [x, z].')
    for (const column of columns) checkLength('a column of parts', column, count)
    const { kernel, words: states, notes: lengths } = this
    states.fill(stateAfter(prefix), 0, count)
    lengths.fill(prefix.reduce(addWords, 0), 0, count)
    for (let i = 0; i < columns.length; i++) this.mixColumn(columns[i], i, count)
    let row = kernel ? count & ~3 : 0
    kernel?.finishSeeds(states.byteOffset, lengths.byteOffset, row)
    for (; row < count; row++) states[row] = finishHash(states[row], lengths[row])
    copyRows(states, out, count)
  }

  between(seeds: Uint32Array, key: SeedPart, min: number, max: number, count: number, out: FloatColumn): void {
    this.begin(seeds, count)
    checkHoldsFractions(out)
    checkLength('the output', out, count)
    const span = checkNumber('max', max, checkNumber('min', min)) - min
    const keyHash = hashKey(key)
    let row = 0
    if (this.kernel) {
      const target = this.lease.arena.holds(out) ? out : this.floats
      const isSingle = Number(target instanceof Float32Array)
      row = count & ~3
      this.kernel.between(target.byteOffset, row, this.stageSeeds(seeds, row), keyHash, min, span, isSingle)
      copyRows(target, out, row)
    }
    for (; row < count; row++) out[row] = min + span * nthUniform(joinStream(seeds[row], keyHash), 0)
  }

  integer(seeds: Uint32Array, key: SeedPart, min: number, max: number, count: number, out: NumberColumn): void {
    this.begin(seeds, count)
    checkIntegerRange(min, max)
    checkHoldsIntegers(out, min, max)
    checkLength('the output', out, count)
    const keyHash = hashKey(key)
    const fitsInWords =
      max - min < 0xffffffff && (min < 0 ? min >= -0x80000000 && max <= 0x7fffffff : max <= 0xffffffff)
    let row = 0
    if (this.kernel && fitsInWords) {
      const { notes: left } = this
      // The rows that are left still need their seeds.
      const isDirect = (out instanceof Int32Array || out instanceof Uint32Array) && out !== seeds
      const target = isDirect && this.lease.arena.holds(out) ? out : min < 0 ? this.signedWords : this.words
      row = count & ~3
      const from = this.stageSeeds(seeds, row)
      const leftCount = this.kernel.integer(target.byteOffset, row, from, keyHash, min, max - min + 1, left.byteOffset)
      for (let i = 0; i < leftCount; i++) target[left[i]] = drawInteger(joinStream(seeds[left[i]], keyHash), min, max)
      copyRows(target, out, row)
    }
    for (; row < count; row++) out[row] = drawInteger(joinStream(seeds[row], keyHash), min, max)
  }

  normal(seeds: Uint32Array, key: SeedPart, mean: number, deviation: number, count: number, out: FloatColumn): void {
    this.begin(seeds, count)
    checkHoldsFractions(out)
    checkLength('the output', out, count)
    checkNumber('A mean', mean)
    checkNumber('A deviation', deviation, 0)
    const keyHash = hashKey(key)
    let row = 0
    if (this.kernel) {
      const { kernel, notes: left } = this
      const target = this.lease.arena.holds(out) ? out : this.floats
      const isSingle = Number(target instanceof Float32Array)
      row = count & ~3
      const from = this.stageSeeds(seeds, row)
      const leftCount = kernel.normal(target.byteOffset, row, from, keyHash, mean, deviation, isSingle, left.byteOffset)
      for (let i = 0; i < leftCount; i++) {
        target[left[i]] = drawNormal(joinStream(seeds[left[i]], keyHash), mean, deviation)
      }
      copyRows(target, out, row)
    }
    for (; row < count; row++) out[row] = drawNormal(joinStream(seeds[row], keyHash), mean, deviation)
  }

  dispose(): void {
    this.lease.dispose()
  }

  private begin(seeds: Uint32Array, count: number): void {
    this.lease.checkOpen()
    if (count > this.capacity) {
      throw new FarfieldError(`The count is ${count}, past the capacity of ${this.capacity}. Pass a larger capacity.`)
    }
    checkSeeds(seeds, checkInteger('A count', count, 0, this.capacity))
    this.kernel?.setUp(this.block.byteOffset)
  }

  private mixColumn(column: ArrayLike<number>, place: number, count: number): void {
    const { kernel, words: states, notes: lengths } = this
    let row = 0
    // Copying a plain array could turn what is no number into one.
    if (kernel && ArrayBuffer.isView(column) && typeof column[0] === 'number') {
      row = count & ~3
      // After a NaN the hashes are of no use, and the loop has only to name its row.
      if (!kernel.mixParts(states.byteOffset, lengths.byteOffset, row, this.stageParts(column, row))) row = 0
    }
    for (; row < count; row++) {
      const part = column[row]
      if (typeof part !== 'number' || Number.isNaN(part)) {
        throw new FarfieldError(`Row ${row} of column ${place} must be a number, but is ${String(part)}.`)
      }
      states[row] = mixPart(states[row], part)
      lengths[row] += wordsIn(part)
    }
  }
}

/** Creates a batch, which fills columns with seeds and draws on SIMD. */
export function createDrawBatch({ capacity, arena }: DrawBatchOptions): DrawBatch {
  checkInteger("A draw batch's capacity", capacity, 1, MAX_CAPACITY)
  return buildOnLease('draw batch', arena, capacity * BYTES_PER_ROW, (lease) => new ColumnDraws(lease, capacity))
}
