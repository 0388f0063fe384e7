import type { Arena } from '@farfield/base'
import wasm from './advance.as?wasm'
import { hasBit } from './bits'

/**
 * out = position + velocity × (time − clock), along one axis, for the rows in `mask`. Without a clock, `time` is
 * the elapsed time; without a mask, every row counts.
 */
export type Advance = (
  out: Float64Array,
  position: Float64Array,
  velocity: Float64Array,
  clock: Float64Array | null,
  time: number,
  mask: Uint32Array | null,
  rows: number,
) => void

const advanceScalar: Advance = (out, position, velocity, clock, time, mask, rows) => {
  for (let row = 0; row < rows; row++) {
    if (!mask || hasBit(mask, row)) out[row] = position[row] + velocity[row] * (clock ? time - clock[row] : time)
  }
}

export function linkAdvance(arena: Arena): Advance {
  const kernel = arena.link<{ advance(...addresses: number[]): void }>(wasm)
  if (!kernel) return advanceScalar
  return (out, position, velocity, clock, time, mask, rows) => {
    if (!arena.holds(out)) return advanceScalar(out, position, velocity, clock, time, mask, rows)
    kernel.advance(
      out.byteOffset,
      position.byteOffset,
      velocity.byteOffset,
      clock?.byteOffset ?? 0,
      time,
      mask?.byteOffset ?? 0,
      rows,
    )
  }
}
