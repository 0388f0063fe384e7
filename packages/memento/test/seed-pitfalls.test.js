import { seedOf } from '@farfield/memento'
import { expect, test } from 'vitest'
import { times } from './draw-support.js'

test('houses at nearby fractional coordinates get different seeds', () => {
  expect(seedOf('house', 223.17, -100.5)).not.toBe(seedOf('house', 223.9, -100.5))
  const street = times(1000, (i) => seedOf('house', 223 + i / 1000, -100.5))
  expect(new Set(street).size).toBe(street.length)
})

test.each([1, 0.1, 0.25, 32])('houses on a grid of %s m share seeds no more often than by chance', (spacing) => {
  const seeds = times(512 * 512, (i) => seedOf('house', ((i % 512) - 256) * spacing, ((i >> 9) - 256) * spacing))
  const expected = seeds.length ** 2 / 2 ** 33
  expect(seeds.length - new Set(seeds).size).toBeLessThan(expected + 5 * Math.sqrt(expected))
})
