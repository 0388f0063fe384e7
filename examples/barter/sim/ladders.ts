import { allOf, anyOf, defineLadder } from '@farfield/lod'

/** In seconds. */
export const DAY = 90
/** The menu's levels. The deepest is the finest. */
export const MENU = { haggling: 0, offers: 1, wares: 2, street: 3 } as const
/** Seconds of haggling at each level of `pace`. */
export const HAGGLE_SECONDS = [3.2, 2, 1, 0.4]

export const EXPERTISE = {
  trades: { sum: 'trade' },
  practice: { sum: 'trade', halfLife: DAY },
  absence: { since: 'trade' },
  bestSale: { best: 'sale' },
  carried: { sum: 'goods' },
} as const

/** The metres within which wares unfold, and so show what they are worth. */
export const eyesightAt = (practice: number): number => 1 + 0.7 * practice

// A count can't jitter, so it needs no band: its thresholds lie between whole numbers.
const countAbove = <Axis extends string>(axis: Axis, ...thresholds: number[]) =>
  defineLadder({ axis, finer: 'above', thresholds, band: 0 })
const countBelow = <Axis extends string>(axis: Axis, ...thresholds: number[]) =>
  defineLadder({ axis, finer: 'below', thresholds, band: 0 })

export const LADDERS = {
  menu: allOf(
    defineLadder({ axis: 'depth', finer: 'above', thresholds: [2.5, 1.5, 0.5], band: 0, fade: 0.2 }),
    countAbove('open', 0.5),
    // No count is negative, so running out bars only the deepest level.
    countAbove('lots', 0.5, -0.5, -1.5),
  ),
  // Practice rusts and trades don't, so an old hand never falls back to the very slowest.
  pace: defineLadder({
    axis: { practice: { weight: 0.75, to: 8 }, trades: { weight: 0.25, to: 24 } },
    finer: 'below',
    thresholds: [0.15, 0.4, 0.65].map((enter) => ({ enter, exit: enter + 0.05 })),
  }),
  // These three are on at level 0.
  tutorial: anyOf(countBelow('trades', 2.5), countBelow('bestSale', 0.5)),
  reminder: allOf(
    defineLadder({ axis: 'absence', finer: 'above', thresholds: [{ enter: 3 * DAY, exit: 2 * DAY }] }),
    countAbove('trades', 2.5),
    countAbove('bestSale', 0.5),
  ),
  bulk: allOf(
    defineLadder({ axis: 'practice', finer: 'above', thresholds: [{ enter: 4.5, exit: 3 }] }),
    countAbove('carried', 2.5),
  ),
}
