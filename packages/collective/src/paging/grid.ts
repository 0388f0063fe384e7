import { checkPositive, FarfieldError, type Point } from '@farfield/base'
import { type Collective, isCollective } from '../definitions/collective'
import type { Migration } from '../stored/migration'

/** Divides an endless world into chunks, whose records leave memory with them. */
export interface ChunkOptions {
  /** A chunk's side, in metres. */
  readonly size: number
  /** Each chunk has one root of each, whose `at` is the chunk's. */
  readonly roots: readonly Collective[]
  /** With `'xz'`, the default, chunks are columns and `at` is `[x, z]`. With `'xy'`, it is `[x, y]`. */
  readonly axes?: 'xz' | 'xy' | 'xyz'
  /** Those that `createSaves` has, since a page may be older than the game's save. */
  readonly migrations?: readonly Migration[]
}

export class ChunkGrid {
  readonly size: number
  readonly roots: readonly Collective[]
  readonly axes: readonly ('x' | 'y' | 'z')[]
  readonly migrations: readonly Migration[]
  /** As a save has it. */
  readonly name: string

  constructor({ size, roots, axes = 'xz', migrations = [] }: ChunkOptions) {
    if (axes !== 'xz' && axes !== 'xy' && axes !== 'xyz')
      throw new FarfieldError(`chunks.axes must be 'xz', 'xy' or 'xyz', but is ${axes}.`)
    if (roots.length === 0 || new Set(roots).size < roots.length || !roots.every(isCollective))
      throw new FarfieldError('chunks.roots must list one or more collectives, each once.')
    this.size = checkPositive('chunks.size', size)
    this.roots = [...roots]
    this.axes = (['x', 'y', 'z'] as const).filter((axis) => axes.includes(axis))
    this.migrations = migrations
    this.name = `${axes} ${size}`
  }

  check(at: readonly number[]): readonly number[] {
    if (at.length === this.axes.length && at.every(Number.isSafeInteger)) return at
    throw new FarfieldError(
      `A chunk is at [${this.axes.join(', ')}] in whole numbers, but this is at [${at.join(', ')}].`,
    )
  }

  holds(at: readonly number[], point: Point): boolean {
    return this.axes.every((axis, i) => Math.floor(point[axis] / this.size) === at[i])
  }

  /** A box is its least x, y and z, and then its most. */
  touches(at: readonly number[], box: readonly number[]): boolean {
    return this.axes.every((axis, i) => {
      const side = 'xyz'.indexOf(axis)
      return box[side] <= (at[i] + 1) * this.size + 1e-6 && box[side + 3] >= at[i] * this.size - 1e-6
    })
  }
}
