import type { Arena } from '@farfield/base'
import { checkId } from './axes/options'
import wasm from './batch.as?wasm'
import type { Chooser } from './choose'
import { checkLevel } from './rule'

type Kernel = Record<'check', (...args: number[]) => number>

type Scratch = Pick<Chooser, 'ids' | 'wanted'>

/** Checks a caller's ids and levels, and copies them into the arena. So the ids may even be one of the buckets. */
export class BatchReader {
  private readonly kernel: Kernel | null

  constructor(
    arena: Arena,
    private readonly capacity: number,
    private readonly coarsest: number,
  ) {
    this.kernel = arena.link(wasm)
  }

  /** Returns one more than the greatest id. */
  read(ids: ArrayLike<number>, levels: ArrayLike<number>, count: number, out: Scratch): number {
    const { kernel, capacity, coarsest } = this
    // Copying other types could turn a wrong number into a right one.
    const isExact = (ids instanceof Uint32Array || ids instanceof Int32Array) && levels instanceof Uint8Array
    if (kernel && isExact && Math.max(ids.length, levels.length) <= Math.min(capacity, count * 16)) {
      out.ids.set(ids)
      out.wanted.set(levels)
      const end = kernel.check(out.ids.byteOffset, out.wanted.byteOffset, count, capacity, coarsest)
      if (end >= 0) return end
    }
    let end = 0
    for (let i = 0; i < count; i++) {
      const id = checkId(ids[i], capacity)
      out.ids[i] = id
      out.wanted[i] = checkLevel(coarsest, levels[i])
      if (id >= end) end = id + 1
    }
    return end
  }
}
