import { finishHash, mixHash } from '@farfield/base'
import { drawFrom, seedOf, uniform } from '@farfield/memento'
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
