import { checkPositive, FarfieldError, finishHash, mixHash, type Point } from '@farfield/base'
import type { Collective } from '../definitions'
import type { Migration } from '../saves/migration'

export interface ChunkOptions {
  /** A chunk's side, in metres. */
  readonly size: number
  /** Each chunk has one root of each, whose `at` is the chunk's. */
  readonly roots: readonly Collective[]
  /** With `'xz'`, the default, chunks are columns and `at` is `[x, z]`. */
  readonly axes?: 'xz' | 'xyz'
  /** Those that `createSaves` has, since a page may be older than the game's save. */
  readonly migrations?: readonly Migration[]
}

/** Numbers chunks in the order that they are first named. It takes about 20 bytes each, so that a trip can be long. */
export class ChunkGrid {
  readonly size: number
  readonly roots: readonly Collective[]
  readonly axes: readonly ('x' | 'y' | 'z')[]
  readonly migrations: readonly Migration[]
  count = 0
  private coordinates = new Int32Array(0)
  /** Open addressing. Each holds a chunk's number plus 1. */
  private buckets = new Uint32Array(0)

  constructor({ size, roots, axes = 'xz', migrations = [] }: ChunkOptions) {
    if (axes !== 'xz' && axes !== 'xyz') throw new FarfieldError(`chunks.axes must be 'xz' or 'xyz', but is ${axes}.`)
    if (roots.length === 0 || new Set(roots).size < roots.length || !roots.every((kind) => 'leaf' in kind))
      throw new FarfieldError('chunks.roots must list one or more collectives, each once.')
    this.size = checkPositive('chunks.size', size)
    this.roots = [...roots]
    this.axes = axes === 'xz' ? ['x', 'z'] : ['x', 'y', 'z']
    this.migrations = migrations
    this.grow()
  }

  check(at: readonly number[]): readonly number[] {
    if (at.length === this.axes.length && at.every((value) => value === (value | 0))) return at
    throw new FarfieldError(
      `A chunk is at [${this.axes.join(', ')}] in whole numbers, but this is at [${at.join(', ')}].`,
    )
  }

  holds(at: readonly number[], point: Point): boolean {
    return this.axes.every((axis, i) => Math.floor(point[axis] / this.size) === at[i])
  }

  /** −1 for a new chunk, unless it `mayAdd` one. */
  numberOf(at: readonly number[], mayAdd: boolean): number {
    if (2 * this.count === this.buckets.length) this.grow()
    const bucket = this.find(at)
    if (this.buckets[bucket] === 0 && mayAdd) {
      this.coordinates.set(at, this.count * at.length)
      this.buckets[bucket] = ++this.count
    }
    return this.buckets[bucket] - 1
  }

  atOf(chunk: number): number[] {
    return this.axes.map((_, i) => this.coordinates[chunk * this.axes.length + i])
  }

  /** The chunk's bucket, or the empty one that it would take. */
  private find(at: readonly number[]): number {
    const { buckets, coordinates } = this
    const hash = at.reduce((sum, value) => mixHash(sum, value), 0)
    for (let probe = finishHash(hash, at.length); ; probe++) {
      const bucket = probe & (buckets.length - 1)
      const start = (buckets[bucket] - 1) * at.length
      if (start < 0 || at.every((value, i) => value === coordinates[start + i])) return bucket
    }
  }

  private grow(): void {
    const capacity = Math.max(2 * this.count, 64)
    const { coordinates } = this
    this.coordinates = new Int32Array(capacity * this.axes.length)
    this.coordinates.set(coordinates)
    this.buckets = new Uint32Array(2 * capacity)
    for (let chunk = 0; chunk < this.count; chunk++) this.buckets[this.find(this.atOf(chunk))] = chunk + 1
  }
}
