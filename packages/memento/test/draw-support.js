import { expect } from 'vitest'

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i))

/** Chi-square over equally likely bins, by Wilson and Hilferty's cube root. Too even a spread fails too. */
export function expectEvenBins(indexes, bins) {
  const counts = new Float64Array(bins)
  for (const index of indexes) counts[index]++
  expect(counts.reduce((sum, count) => sum + count)).toBe(indexes.length)
  const expected = indexes.length / bins
  const chiSquare = counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0)
  const variance = 2 / (9 * (bins - 1))
  expect(Math.abs(Math.cbrt(chiSquare / (bins - 1)) - 1 + variance) / Math.sqrt(variance)).toBeLessThan(4)
}

/** Each row is a point that should be uniform in the unit square or cube. */
export function expectEvenCells(rows, side) {
  expect(rows.every((row) => row.every((share) => share >= 0 && share < 1))).toBe(true)
  const cells = rows.map((row) => row.reduce((cell, share) => cell * side + Math.floor(share * side), 0))
  expectEvenBins(cells, side ** rows[0].length)
}

const unscramble = (word, factor) => {
  let inverse = factor
  for (let i = 0; i < 5; i++) inverse = Math.imul(inverse, 2 - Math.imul(factor, inverse))
  return Math.imul(word, inverse)
}
const rotateBack = (word, by) => (word >>> by) | (word << (32 - by))
const unstir = (state) => rotateBack(unscramble(state - 0xe6546b64, 5), 13)

/** Runs the hash backwards, to reach the words that sampling would never meet. */
export function seedWithFirstWord(word, keySeed) {
  let state = unscramble(word ^ (word >>> 16), 0xc2b2ae35)
  state = unscramble(state ^ (state >>> 13) ^ (state >>> 26), 0x85ebca6b)
  state = unstir(unstir(state ^ (state >>> 16) ^ 12))
  state = unstir(state ^ Math.imul(rotateBack(Math.imul(keySeed, 0xcc9e2d51), 17), 0x1b873593))
  return unscramble(rotateBack(unscramble(state, 0x1b873593), 15), 0xcc9e2d51) >>> 0
}
