import type { Lease } from '@farfield/base'
import { ABSENT } from './buckets'
import wasm from './choose.as?wasm'
import type { Columns } from './columns'
import { type Rule, type Scale, signOf } from './ladder'

type Kernel = Record<'choose' | 'merge' | 'listMoving', (...args: (number | boolean)[]) => number>

/** Values that the kernel is to measure as it scans, so that it reads each thing once. */
export interface Unmeasured {
  /** The address of what to measure. */
  block: number
  count: number
}

/** Finds the things whose values call for another level. It changes no level itself. */
export class Chooser {
  /** The things found, in rising order. */
  readonly ids: Uint32Array
  /** The level that each thing found wants, by id. */
  readonly wanted: Uint8Array
  /** Each scale's enters and exits, signed so that lower is finer. */
  private readonly limits = new Map<Scale, Float32Array>()
  /** For each depth of a combination, what its later parts want. */
  private readonly spares: Uint8Array[] = []
  private readonly kernel: Kernel | null
  private readonly stage: ReturnType<Lease['stage']>

  constructor(
    private readonly lease: Lease,
    private readonly rule: Rule,
    private readonly columns: Columns,
    private readonly levels: Uint8Array,
  ) {
    this.ids = lease.allocate(Uint32Array, levels.length)
    this.wanted = lease.allocate(Uint8Array, levels.length)
    this.kernel = lease.arena.link(wasm)
    this.stage = lease.stage(Float32Array, levels.length)
    this.prepare(rule, 0)
    this.readThresholds()
  }

  readThresholds(): void {
    for (const [scale, limits] of this.limits)
      limits.set(scale.thresholds.flatMap(({ enter, exit }) => [signOf(scale) * enter, signOf(scale) * exit]))
  }

  /** Returns how many it found. The kernel needs levels from `count` on to be absent. */
  choose(count: number, block = 0): number {
    const { rule, kernel, levels, wanted, ids } = this
    if (!('branches' in rule)) return this.scan(rule, count, wanted, true, block)
    this.writeWanted(rule, count, wanted, 0)
    if (kernel) return kernel.listMoving(levels.byteOffset, wanted.byteOffset, count, ids.byteOffset)
    let found = 0
    for (let id = 0; id < count; id++) if (levels[id] !== ABSENT && levels[id] !== wanted[id]) ids[found++] = id
    return found
  }

  private prepare(rule: Rule, depth: number): void {
    if ('branches' in rule) {
      this.spares[depth] ??= this.lease.allocate(Uint8Array, this.levels.length)
      for (const part of rule.branches) this.prepare(part, depth + 1)
    } else this.limits.set(rule, this.lease.allocate(Float32Array, rule.thresholds.length * 2))
  }

  private writeWanted(rule: Rule, count: number, out: Uint8Array, depth: number): void {
    if (!('branches' in rule)) {
      this.scan(rule, count, out, false)
      return
    }
    const spare = this.spares[depth]
    const keepsFiner = rule.combine === 'any'
    this.writeWanted(rule.branches[0], count, out, depth + 1)
    for (let i = 1; i < rule.branches.length; i++) {
      this.writeWanted(rule.branches[i], count, spare, depth + 1)
      if (this.kernel) this.kernel.merge(out.byteOffset, spare.byteOffset, count, keepsFiner)
      else for (let id = 0; id < count; id++) if (spare[id] < out[id] === keepsFiner) out[id] = spare[id]
    }
  }

  private scan(scale: Scale, count: number, out: Uint8Array, isListing: boolean, block = 0): number {
    const { kernel, levels, ids } = this
    const values = this.columns.allOn(scale, count)
    const limits = this.limits.get(scale) as Float32Array
    const sign = signOf(scale)
    const found = kernel
      ? kernel.choose(
          this.stage(values, count),
          levels.byteOffset,
          count,
          limits.byteOffset,
          limits.length / 2,
          sign,
          ids.byteOffset,
          out.byteOffset,
          isListing,
          block,
        )
      : this.scanScalar(values, count, limits, sign, out)
    if (found < 0) throw this.columns.nanError(~found)
    return found
  }

  private scanScalar(
    values: ArrayLike<number>,
    count: number,
    limits: Float32Array,
    sign: number,
    out: Uint8Array,
  ): number {
    const { levels, ids } = this
    let found = 0
    for (let id = 0; id < count; id++) {
      const level = levels[id]
      if (level === ABSENT) continue
      const value = Math.fround(values[id]) * sign
      if (Number.isNaN(value)) return ~id
      let next = level
      while (next * 2 < limits.length && value >= limits[next * 2 + 1]) next++
      while (next > 0 && value < limits[next * 2 - 2]) next--
      out[id] = next
      if (next !== level) ids[found++] = id
    }
    return found
  }
}
