import { seedOf, uniform } from '@farfield/memento'
import { expect, test } from 'vitest'
import { expectEvenBins, expectEvenCells, times } from './draw-support.js'

const WORDS = 2 ** 32
const SAMPLES = 4000

const wordOf = (seed, key) => uniform(seed, key) * WORDS
const floatOf = (low, high) => new Float64Array(Int32Array.of(low, high).buffer)[0]

/** Counters are what games hash, and a harder case than random inputs. Each sample has its own `other`. */
const INPUTS = {
  "a draw's seed": [32, (bits, other) => wordOf(bits, other)],
  'a whole key': [32, (bits, other) => wordOf(other, bits)],
  'a text key': [32, (bits, other) => wordOf(other, `hp${String.fromCharCode(bits & 0xffff, bits >>> 16)}`)],
  'a whole x': [32, (bits, other) => seedOf('house', bits, other)],
  'a whole z': [32, (bits, other) => seedOf('house', other, bits)],
  'the low half of a fraction': [32, (bits, other) => seedOf(other, floatOf(bits, 0x406be000))],
  'the high half of a fraction': [32, (bits, other) => seedOf(other, floatOf(1, bits))],
}

test.each(Object.entries(INPUTS))('each bit of %s flips each bit of the hash half the time', (_, [bits, hash]) => {
  const flips = new Int32Array(bits * 32)
  for (let i = 0; i < SAMPLES; i++) {
    for (let from = 0; from < bits; from++) {
      const changed = hash(i & 63, i) ^ hash((i & 63) ^ (1 << from), i)
      for (let to = 0; to < 32; to++) flips[from * 32 + to] += (changed >>> to) & 1
    }
  }
  const deviations = Array.from(flips, (count) => (2 * count - SAMPLES) / Math.sqrt(SAMPLES))
  expect(Math.max(...deviations.map(Math.abs))).toBeLessThan(5)
  expect(deviations.reduce((sum, z) => sum + z * z, 0) / deviations.length).toBeLessThan(1.2)
})

const SEQUENCES = {
  seeds: (i) => wordOf(i, 'hp'),
  'whole keys': (i) => wordOf(1, i),
  'text keys': (i) => wordOf(1, `wheel ${i}`),
  'two keys of one seed': (i) => wordOf(i >> 1, i & 1 ? 'x' : 'y'),
  'cells along x': (i) => seedOf('tile', (i % 256) - 128, i >> 8),
  'cells along z': (i) => seedOf('tile', i >> 8, (i % 256) - 128),
  'mirrored cells': (i) => (i & 1 ? seedOf(i >> 9, 200 + ((i >> 1) & 255)) : seedOf(200 + ((i >> 1) & 255), i >> 9)),
  centimetres: (i) => seedOf('house', 223 + i / 100, -100.5),
  'adjacent floats': (i) => seedOf('house', 223.17, floatOf(i, 0x406be001)),
}

test.each(Object.entries(SEQUENCES))('neighbouring %s are uniform and uncorrelated', (_, hash) => {
  const words = times(1 << 16, hash)
  for (const shift of [0, 8, 16, 24]) {
    const bytes = words.map((word) => (word >>> shift) & 255)
    expectEvenBins(bytes, 256)
  }
  const shares = words.map((word) => word / WORDS)
  const pairs = times(words.length / 2, (i) => shares.slice(2 * i, 2 * i + 2))
  expectEvenCells(pairs, 32)
  for (const lag of [1, 2, 3, 255, 256, 257]) {
    const products = shares.slice(lag).map((share, i) => 12 * (share - 0.5) * (shares[i] - 0.5))
    expect(Math.abs(products.reduce((sum, product) => sum + product)) / Math.sqrt(products.length)).toBeLessThan(4)
  }
})
