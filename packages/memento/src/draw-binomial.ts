// Saves depend on the order of every operation here. docs/formats.md gives the method.
import { drawNormal } from './draw-normal'
import { nthUniform } from './seed'

/** Past this mean, the chance of no success would soon underflow, and a bell curve is as good as exact. */
const LARGEST_EXACT_MEAN = 400

function power(base: number, exponent: number): number {
  let result = 1
  for (let rest = exponent, square = base; rest > 0; square *= square) {
    if (rest & 1) result *= square
    rest = rest > 0x7fffffff ? Math.floor(rest / 2) : rest >> 1
  }
  return result
}

export function drawBinomial(stream: number, trials: number, probability: number): number {
  if (probability > 0.5) return trials - drawBinomial(stream, trials, 1 - probability)
  const mean = trials * probability
  if (mean > LARGEST_EXACT_MEAN) return Math.round(drawNormal(stream, mean, Math.sqrt(mean * (1 - probability))))
  const luck = nthUniform(stream, 0)
  // The chance of no success is at least this, which spares working it out.
  if (luck < 1 - mean) return 0
  const odds = probability / (1 - probability)
  let chance = power(1 - probability, trials)
  let count = 0
  for (let left = luck - chance; left >= 0 && count < trials && chance > 0; left -= chance) {
    chance *= (odds * (trials - count)) / (count + 1)
    count++
  }
  return count
}
