import { finishHash, hashBytes, mixHash } from '@farfield/base'
import { drawFrom, seedOf, uniform } from '@farfield/memento'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readData } from '../../../test/support/data.js'

const murmur = (words, seed = 0) => finishHash(words.reduce(mixHash, seed), words.length) >>> 0

test('the hash gives the published MurmurHash3 results', (context) => {
  const vectors = JSON.parse(readData(context, 'hashes/vectors.json')).murmur3_x86_32
  const whole = vectors.filter(({ inputHex }) => inputHex.length % 8 === 0)
  expect(whole.filter(({ inputHex }) => inputHex).length).toBeGreaterThan(4)
  for (const { inputHex, seed, hash } of whole) {
    const words = new Uint32Array(Uint8Array.from(Buffer.from(inputHex, 'hex')).buffer)
    expect(murmur([...words], seed)).toBe(hash)
  }
})

test('the hash of bytes gives every published result, wherever the bytes start', (context) => {
  const vectors = JSON.parse(readData(context, 'hashes/vectors.json')).murmur3_x86_32
  expect(new Set(vectors.map(({ inputHex }) => (inputHex.length / 2) % 4)).size).toBe(4)
  for (const { inputHex, seed, hash } of vectors) {
    expect(hashBytes(Uint8Array.from(Buffer.from(inputHex, 'hex')), seed)).toBe(hash)
    expect(hashBytes(Buffer.from(`ff${inputHex}ff`, 'hex').subarray(1, -1), seed)).toBe(hash)
  }
})

/** The words of docs/formats.md, written without the package. */
function wordsOf(part) {
  if (typeof part === 'number') {
    return (part | 0) === part ? [1, part | 0] : [2, ...new Int32Array(Float64Array.of(part).buffer)]
  }
  const units = Buffer.from(part.length % 2 ? `${part}\0` : part, 'utf16le')
  return [part.length * 4 + 3, ...new Int32Array(Uint8Array.from(units).buffer)]
}

function partsOf([tag, ...rest]) {
  if (tag === undefined) return []
  if (tag === 1) return [rest[0], ...partsOf(rest.slice(1))]
  if (tag === 2) return [new Float64Array(Int32Array.from(rest.slice(0, 2)).buffer)[0], ...partsOf(rest.slice(2))]
  const text = String.fromCharCode(...new Uint16Array(Int32Array.from(rest).buffer, 0, tag >> 2))
  return [text, ...partsOf(rest.slice(Math.ceil(text.length / 2)))]
}

test('the parts can be read back from what is hashed, so different lists never share an input', () => {
  const part = fc.oneof(fc.integer(), fc.nat(4), fc.double({ noNaN: true }), fc.string({ unit: 'binary' }))
  fc.assert(
    fc.property(fc.array(part), (parts) => {
      const words = parts.flatMap(wordsOf)
      expect(seedOf(...parts)).toBe(hashBytes(new Uint8Array(Int32Array.from(words).buffer)))
      expect(partsOf(words)).toEqual(parts.map((value) => (value === 0 ? 0 : value)))
    }),
  )
})

test('seeds and draws hash the documented words', () => {
  expect(seedOf(-2, 0.5, 'abc')).toBe(murmur([1, -2, 2, 0, 0x3fe00000, 15, 0x00620061, 0x63]))
  expect(uniform(7, 'hp')).toBe(murmur([7, seedOf('hp'), 0]) / 2 ** 32)
})

test('equal numbers give equal seeds, and near misses differ', () => {
  expect(seedOf(-0)).toBe(seedOf(0))
  const lists = [
    [223.17, -100.5],
    [223.9, -100.5],
    [1],
    ['1'],
    [1, 0],
    [2 ** 32 + 1],
    ['ab'],
    ['a', 'b'],
    ['a'],
    ['a\0'],
    [''],
    [],
  ]
  expect(new Set(lists.map((parts) => seedOf(...parts))).size).toBe(lists.length)
})

test('dice have the mean and the spread of single rolls', () => {
  const counts = Array.from({ length: 20000 }, (_, seed) => drawFrom(seed)('volley').successes(20.5, 0.3))
  const mean = counts.reduce((sum, count) => sum + count) / counts.length
  const variance = counts.reduce((sum, count) => sum + (count - mean) ** 2, 0) / counts.length
  expect(mean).toBeCloseTo(20.5 * 0.3, 1)
  expect(variance / (20 * 0.3 * 0.7 + 0.15 * 0.85)).toBeCloseTo(1, 1)
})

test.each([
  [0, 0.5],
  [12, 0.3],
  [500, 0.001],
  [700, 0.9],
  [799, 0.5],
  [1e9, 1e-8],
  [1e12, 0.2],
])('binomial(%d, %d) has the mean and the spread of single rolls', (trials, chance) => {
  const counts = Array.from({ length: 20000 }, (_, seed) => drawFrom(seed)('births').binomial(trials, chance))
  const [wanted, spread] = [trials * chance, trials * chance * (1 - chance)]
  const mean = counts.reduce((sum, count) => sum + count) / counts.length
  const variance = counts.reduce((sum, count) => sum + (count - mean) ** 2, 0) / counts.length
  expect(counts.every((count) => Number.isInteger(count) && count >= 0 && count <= trials)).toBe(true)
  expect(Math.abs(mean - wanted)).toBeLessThanOrEqual(4 * Math.sqrt(spread / counts.length))
  expect(Math.abs(variance - spread)).toBeLessThanOrEqual(0.06 * spread)
})

test('a binomial draw is the least count whose cumulative chance passes the uniform draw', () => {
  const cumulative = [0.2401, 0.6517, 0.9163, 0.9919, 1]
  for (let seed = 0; seed < 2000; seed++)
    expect(drawFrom(seed)('n').binomial(4, 0.3)).toBe(cumulative.findIndex((sum) => sum > uniform(seed, 'n')))
})

test('ranges and chances read the same draw as uniform', () => {
  const dice = drawFrom(5)('size')
  const value = uniform(5, 'size')
  expect([dice.between(2, 6), dice.chance(value), dice.chance(value + 1e-9)]).toEqual([2 + 4 * value, false, true])
})

test('what cannot be hashed or drawn is refused', () => {
  expect(() => seedOf(NaN)).toThrow('given NaN')
  expect(() => seedOf(1, undefined)).toThrow('given undefined')
  expect(() => uniform(0.5, 'a')).toThrow('Get one from seedOf')
  expect(() => drawFrom(1)('a').chance(30)).toThrow('from 0 to 1, but is 30')
})
