import { checkInteger } from '@farfield/base'
import { wordsFor } from './flow'
import { savePvs } from './save-pvs'

/** Potentially visible sets: for each cell, the cells that can be seen from somewhere in it. Sight is mutual. */
export interface Pvs {
  readonly cellCount: number
  /** In constant time. False if either is not a cell. */
  canSee(from: number, to: number): boolean
  /** Writes a cell's set in rising order. Returns how many, even if `out` is short. */
  visibleFrom(cell: number, out: Uint32Array): number
  /** Compressed bytes for `loadPvs`. */
  save(): Uint8Array
}

/** Cells joined in any way: a `CellLayout`, a track's sectors, or rooms that you list yourself. */
export interface CellGraph {
  readonly cellCount: number
  readonly portals: readonly { readonly from: number; readonly to: number }[]
}

/** Its bits take 128 MiB. */
export const MOST_PVS_CELLS = 32768

export class BitMatrix implements Pvs {
  readonly words: number
  readonly bits: Int32Array

  /** Each cell starts by seeing only itself. */
  constructor(readonly cellCount: number) {
    this.words = wordsFor(checkInteger('The number of cells in a PVS', cellCount, 1, MOST_PVS_CELLS))
    this.bits = new Int32Array(cellCount * this.words)
    for (let cell = 0; cell < cellCount; cell++) this.add(cell, cell)
  }

  canSee(from: number, to: number): boolean {
    const { cellCount } = this
    if (from >>> 0 !== from || to >>> 0 !== to || from >= cellCount || to >= cellCount) return false
    return ((this.bits[from * this.words + (to >> 5)] >> to) & 1) !== 0
  }

  visibleFrom(cell: number, out: Uint32Array): number {
    const { words, bits } = this
    let count = 0
    checkInteger('A cell', cell, 0, this.cellCount - 1)
    for (let word = 0; word < words; word++) {
      for (let left = bits[cell * words + word]; left !== 0; left &= left - 1)
        out[count++] = word * 32 + 31 - Math.clz32(left & -left)
    }
    return count
  }

  save(): Uint8Array {
    return savePvs(this)
  }

  /** Both ways. */
  add(a: number, b: number): void {
    this.bits[a * this.words + (b >> 5)] |= 1 << b
    this.bits[b * this.words + (a >> 5)] |= 1 << a
  }

  /** One way, so `mirror` must follow. */
  addAll(cell: number, sets: Int32Array, start: number): void {
    for (let word = 0; word < this.words; word++) this.bits[cell * this.words + word] |= sets[start + word]
  }

  mirror(needs: 'both' | 'either'): void {
    const seen = new Uint32Array(this.cellCount)
    for (let cell = 0; cell < this.cellCount; cell++) {
      for (const other of seen.subarray(0, this.visibleFrom(cell, seen))) {
        if (needs === 'either') this.add(cell, other)
        else if (!this.canSee(other, cell)) this.bits[cell * this.words + (other >> 5)] &= ~(1 << other)
      }
    }
  }
}

/** Sets written by hand: `sets[a]` lists what cell a can see. A pair need only be listed one way. */
export function createPvs(sets: readonly Iterable<number>[]): Pvs {
  const matrix = new BitMatrix(sets.length)
  for (const [cell, set] of sets.entries()) {
    for (const other of set)
      matrix.add(cell, checkInteger(`A cell in the set of cell ${cell}`, other, 0, sets.length - 1))
  }
  return matrix
}
