import type { Lease } from '@farfield/base'
import { ABSENT } from './buckets'
import wasm from './choose.as?wasm'
import { type Ladder, signOf } from './ladder'

/** Finds the things whose value calls for another level. It changes no level itself. */
export class Chooser {
  /** The things found, in rising order. */
  readonly ids: Uint32Array
  /** The level that each thing found wants, by id. */
  readonly wanted: Uint8Array
  /** Each threshold's enter and exit, signed so that lower is finer. */
  private readonly limits: Float32Array
  private readonly sign: number
  private readonly kernel: { choose(...args: number[]): number } | null
  private readonly stage: ReturnType<Lease['stage']>

  constructor(
    lease: Lease,
    ladder: Ladder,
    private readonly levels: Uint8Array,
  ) {
    this.ids = lease.allocate(Uint32Array, levels.length)
    this.wanted = lease.allocate(Uint8Array, levels.length)
    this.sign = signOf(ladder)
    this.limits = lease.allocate(Float32Array, ladder.thresholds.length * 2)
    this.limits.set(ladder.thresholds.flatMap(({ enter, exit }) => [this.sign * enter, this.sign * exit]))
    this.kernel = lease.arena.link(wasm)
    this.stage = lease.stage(Float32Array, levels.length)
  }

  /** How many it found, or `~id` for the first NaN. The kernel needs levels from `count` on to be absent. */
  choose(values: ArrayLike<number>, count: number): number {
    const { kernel, levels, limits, sign, ids, wanted } = this
    if (!kernel) return this.chooseScalar(values, count)
    const at = this.stage(values, count)
    return kernel.choose(
      at,
      levels.byteOffset,
      count,
      limits.byteOffset,
      limits.length / 2,
      sign,
      ids.byteOffset,
      wanted.byteOffset,
    )
  }

  private chooseScalar(values: ArrayLike<number>, count: number): number {
    const { levels, limits, sign, ids, wanted } = this
    let found = 0
    for (let id = 0; id < count; id++) {
      const level = levels[id]
      if (level === ABSENT) continue
      const value = Math.fround(values[id]) * sign
      if (Number.isNaN(value)) return ~id
      let next = level
      while (next * 2 < limits.length && value >= limits[next * 2 + 1]) next++
      while (next > 0 && value < limits[next * 2 - 2]) next--
      if (next === level) continue
      wanted[id] = next
      ids[found++] = id
    }
    return found
  }
}
