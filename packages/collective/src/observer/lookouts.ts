// Files observers by where they are, so that asking who sees a leaf costs those near it and not all of them.
import type { Point } from '@farfield/base'
import { VIEW_BAND } from './eye'

/** With fewer, asking them all is as quick. */
const MANY = 16

const hashOf = (x: number, y: number, z: number): number =>
  Math.imul(x, 73_856_093) ^ Math.imul(y, 19_349_663) ^ Math.imul(z, 83_492_791)

export interface Lookout {
  readonly eye: Point
  /** Infinite for one that may see any distance. */
  readonly range: number
}

export class Lookouts<Observer extends Lookout> {
  private all: readonly Observer[] = []
  private readonly unfiled: Observer[] = []
  /** A chain of places in `all` for each hash of a cell. */
  private heads = new Int32Array(0)
  private next = new Int32Array(0)
  /** The longest of those that are filed, or 0 if none is. */
  private range = 0
  private turn = -1

  /** Given the same list again, it takes their eyes not to have moved unless the `turn` is new. */
  file(all: readonly Observer[], turn = 0): void {
    const { unfiled } = this
    if (all === this.all && turn === this.turn) return
    this.turn = turn
    this.all = all
    this.range = 0
    if (all.length < MANY) return
    if (this.next.length < all.length) {
      this.next = new Int32Array(2 * all.length)
      this.heads = new Int32Array(4 << (32 - Math.clz32(all.length)))
    }
    const { heads, next } = this
    heads.fill(-1)
    while (unfiled.length > 0) unfiled.pop()
    for (const { range } of all) if (range < Number.POSITIVE_INFINITY) this.range = Math.max(this.range, range)
    for (let i = 0; i < all.length; i++) {
      const { eye, range } = all[i]
      if (range === Number.POSITIVE_INFINITY) unfiled.push(all[i])
      else {
        const hash = hashOf(this.cellOf(eye.x), this.cellOf(eye.y), this.cellOf(eye.z)) & (heads.length - 1)
        next[i] = heads[hash]
        heads[hash] = i
      }
    }
  }

  /** Whether a test holds for any that might see a sphere of some size at a point. It may be asked twice of one. */
  some({ x, y, z }: Point, size: number, test: (observer: Observer) => boolean): boolean {
    const { all, heads, next, range } = this
    if (!(size < range && Math.abs(x) + Math.abs(y) + Math.abs(z) < 1e9 * range)) return all.some(test)
    const reach = (1.001 * (range + size)) / (1 - VIEW_BAND)
    for (let i = this.cellOf(x - reach); i <= this.cellOf(x + reach); i++)
      for (let j = this.cellOf(y - reach); j <= this.cellOf(y + reach); j++)
        for (let k = this.cellOf(z - reach); k <= this.cellOf(z + reach); k++)
          for (let at = heads[hashOf(i, j, k) & (heads.length - 1)]; at >= 0; at = next[at])
            if (test(all[at])) return true
    return this.unfiled.some(test)
  }

  /** A flat world lies through the middle of a layer of cells, and so needs only that layer. */
  private cellOf(metres: number): number {
    return Math.round(metres / (3 * this.range))
  }
}
