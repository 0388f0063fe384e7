import { defineLadder } from '@farfield/lod'
import type { AnyOptions } from './options'

/** The same game with nothing folded and nothing slowed, which is what the usual one is compared with. */
export function atFullDetail(options: AnyOptions, capacity: number): AnyOptions {
  const { population, lod } = options
  return {
    ...options,
    population: population && {
      ...population,
      budget: capacity,
      unfold: { enter: 0, exit: 0, perStep: capacity, lag: 0 },
    },
    lod: lod && {
      ...lod,
      ladder: defineLadder({ axis: 'distance', finer: 'below', thresholds: [] }),
      budget: undefined,
      costs: undefined,
      tick: lod.tick && { ...lod.tick, hertz: lod.tick.hertz.slice(0, 1) },
    },
  }
}
