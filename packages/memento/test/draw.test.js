import { FarfieldError, hashBytes } from '@farfield/base'
import { drawFrom, seedOf, uniform } from '@farfield/memento'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { expectEvenBins, expectEvenCells, seedWithFirstWord, times } from './draw-support.js'

const MOST = Number.MAX_SAFE_INTEGER
const sample = (count, read) => times(count, (seed) => read(drawFrom(seed)('key')))
const diceWithWord = (word) => drawFrom(seedWithFirstWord(word, seedOf('key')))('key')

/** The documented method, in exact arithmetic. */
function documentedInteger(seed, min, max) {
  const word = (n) => BigInt(hashBytes(new Uint8Array(Uint32Array.of(seed, seedOf('key'), n).buffer)))
  const span = BigInt(max) - BigInt(min) + 1n
  const isWide = span > 2n ** 32n
  const all = isWide ? 2n ** 64n : 2n ** 32n
  for (let n = 0; ; n++) {
    const product = span * (isWide ? word(2 * n) * 2n ** 32n + word(2 * n + 1) : word(n))
    if (product % all >= all % span) return Number(BigInt(min) + product / all)
  }
}

test('integers follow the documented method over any range', () => {
  const end = fc.oneof(fc.maxSafeInteger(), fc.integer(), fc.constantFrom(0, 2 ** 32 - 1, 2 ** 32, MOST, -MOST))
  fc.assert(
    fc.property(fc.nat(), end, end, (seed, a, b) => {
      const [min, max] = a < b ? [a, b] : [b, a]
      expect(drawFrom(seed)('key').integer(min, max)).toBe(documentedInteger(seed, min, max))
    }),
    { numRuns: 3000 },
  )
})

test('integers and picks reach both ends, evenly', () => {
  const steps = sample(30000, (dice) => dice.integer(-3, 3) + 3)
  expectEvenBins(steps, 7)
  expect(sample(30000, (dice) => dice.pick([0, 1, 2, 3, 4, 5, 6]))).toEqual(steps)
})

// With a remainder, the lower half would come up twice as often. With scaling, every other number would.
test.each([Math.round((2 ** 32 * 2) / 3), 2 ** 32, 3 * 2 ** 32, 6e15])('a span of %d has no bias', (span) => {
  const cells = sample(20000, (dice) => dice.integer(0, span - 1)).map((n) => Math.floor((n / span) * 8) * 4 + (n % 4))
  expectEvenBins(cells, 32)
})

/** By the Taylor series of the integral, whose terms all have one sign. */
function normalCdf(x) {
  let sum = 0
  for (let n = 1, term = x; sum + term !== sum; n += 2, term *= (x * x) / n) sum += term
  return 0.5 + (sum * Math.exp((-x * x) / 2)) / Math.sqrt(2 * Math.PI)
}

test('normal draws pass the Kolmogorov–Smirnov test', () => {
  const shares = sample(100_000, (dice) => normalCdf((dice.normal(170, 8) - 170) / 8)).sort((a, b) => a - b)
  const gap = shares.reduce((most, p, i) => Math.max(most, p - i / shares.length, (i + 1) / shares.length - p), 0)
  expect(gap * Math.sqrt(shares.length)).toBeLessThan(1.63)
})

test('a normal draw is the quantile of its word, out to both ends', () => {
  for (const word of [0, ...times(310, (i) => Math.floor(2 ** (i / 10)))]) {
    const z = diceWithWord(word).normal(0, 1)
    expect(normalCdf(z) / ((word + 0.5) / 2 ** 32)).toBeCloseTo(1, word < 1000 ? 4 : 6)
    expect(diceWithWord(2 ** 32 - 1 - word).normal(0, 1)).toBe(-z)
    expect(z).toBeGreaterThan(-6.34)
  }
})

test.each([
  [3, 6],
  [5, 120],
])('all orders of %d items are equally likely', (length, orders) => {
  const list = Object.freeze(times(length, (i) => i))
  const shuffles = sample(30000, (dice) => dice.shuffle(list).join(''))
  const seen = [...new Set(shuffles)]
  expect(new Set(seen.map((order) => [...order].sort().join('')))).toEqual(new Set([list.join('')]))
  const indexes = shuffles.map((order) => seen.indexOf(order))
  expectEvenBins(indexes, orders)
})

test('a shuffle is a copy, and an item added at the end displaces at most one other', () => {
  fc.assert(
    fc.property(fc.nat(), fc.nat(40), (seed, length) => {
      const list = times(length, (i) => i)
      const before = drawFrom(seed)('key').shuffle(list)
      const after = drawFrom(seed)('key').shuffle([...list, length])
      expect(before).not.toBe(list)
      expect(before.toSorted((a, b) => a - b)).toEqual(list)
      expect(before.filter((item, i) => item !== after[i]).length).toBeLessThan(2)
    }),
  )
})

const turnOf = ({ x, z }) => (Math.atan2(z, x) / (2 * Math.PI) + 1) % 1
const lengthOf = ({ x, y, z }) => Math.hypot(x, y, z)

test.each([
  ['inDisc', [30], (p) => [turnOf(p), (lengthOf(p) / 30) ** 2]],
  ['inSphere', [30], (p) => [turnOf(p), (p.y / lengthOf(p) + 1) / 2, (lengthOf(p) / 30) ** 3]],
  ['onSphere', [30], (p) => [turnOf(p), (p.y / 30 + 1) / 2]],
  ['inBox', [2, 4, 8], (p) => [p.x / 2 + 0.5, p.y / 4 + 0.5, p.z / 8 + 0.5]],
])('%s gives equal areas or volumes equal shares', (shape, sizes, toShares) => {
  const rows = sample(30000, (dice) => toShares(dice[shape](...sizes)))
  expectEvenCells(rows, 8)
})

test('points on a surface stay on it', () => {
  for (const dice of sample(200, (same) => same)) {
    expect(lengthOf(dice.onSphere(30))).toBeCloseTo(30, 12)
    expect([dice.inDisc(30).y, dice.inBox(1, 0, 1).y, dice.inSphere(0).x]).toEqual([0, 0, 0])
  }
})

test('a draw tells its seed', () => {
  const draw = drawFrom(seedOf('house'))
  expect(uniform(draw.seed, 'width')).toBe(draw('width').between(0, 1))
})

test.each([
  ['integer', [0.5, 3], 'min must be a whole number'],
  ['integer', [4, 3], 'max must be a whole number from 4'],
  ['integer', [0, 2 ** 53], 'but is 9007199254740992'],
  ['normal', [NaN, 1], 'A mean'],
  ['normal', [0, -1], 'A deviation'],
  ['pick', [[]], 'is empty'],
  ['pick', [], 'must be an array, but is undefined'],
  ['shuffle', [new Set([1])], 'must be an array'],
  ['inDisc', [-1], 'A radius'],
  ['inSphere', [], 'A radius'],
  ['onSphere', [Infinity], 'A radius'],
  ['inBox', [1, 1], 'A depth'],
])('%s refuses %j', (method, args, message) => {
  const call = () => drawFrom(1)('key')[method](...args)
  expect(call).toThrow(FarfieldError)
  expect(call).toThrow(message)
})
