// Peter Acklam's approximation of the normal quantile. It takes one word, and outside the tails needs no logarithm,
// which suits SIMD. Saves depend on the order of every operation, and draw-batch.as.ts repeats `middle`.
import { log } from '@farfield/base'
import { nthWord } from './seed'

const TAIL = 0.02425

function middle(q: number): number {
  const r = q * q
  let above = -39.69683028665376 * r + 220.9460984245205
  above = (above * r - 275.9285104469687) * r + 138.357751867269
  above = (above * r - 30.66479806614716) * r + 2.506628277459239
  let below = -54.47609879822406 * r + 161.5858368580409
  below = (below * r - 155.6989798598866) * r + 66.80131188771972
  below = (below * r - 13.28068155288572) * r + 1
  return (above * q) / below
}

function lowerTail(p: number): number {
  const r = Math.sqrt(-2 * log(p))
  let above = -0.007784894002430293 * r - 0.3223964580411365
  above = (above * r - 2.400758277161838) * r - 2.549732539343734
  above = (above * r + 4.374664141464968) * r + 2.938163982698783
  let below = 0.007784695709041462 * r + 0.3224671290700398
  below = ((below * r + 2.445134137142996) * r + 3.754408661907416) * r + 1
  return above / below
}

export function drawNormal(stream: number, mean: number, deviation: number): number {
  const p = (nthWord(stream, 0) + 0.5) / 0x100000000
  if (p < TAIL) return mean + deviation * lowerTail(p)
  return mean + deviation * (1 - p < TAIL ? -lowerTail(1 - p) : middle(p - 0.5))
}
