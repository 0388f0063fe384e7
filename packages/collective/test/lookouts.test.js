import { Lookouts } from '@farfield/collective/sharing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'
import { gap } from './orders.js'

const point = fc.record({ x: between(-600, 600), y: between(-60, 60), z: between(-600, 600) })
const observer = fc.record({ eye: point, range: fc.constantFrom(0, 30, 80, Number.POSITIVE_INFINITY) })

function askedBy(lookouts, at, size) {
  const asked = new Set()
  lookouts.some(at, size, (each) => !asked.add(each))
  return asked
}

test('every observer that could see a held leaf is asked about it, wherever they have moved', () => {
  const lookouts = new Lookouts()
  fc.assert(
    fc.property(fc.array(observer, { maxLength: 200, size: 'max' }), point, between(0, 100), (all, at, size) => {
      for (const turn of [0, 1]) {
        lookouts.file(all, turn)
        const asked = askedBy(lookouts, at, size)
        const seers = all.filter(({ eye, range }) => 0.9 * gap(eye, at) - size <= range)
        expect(seers.filter((each) => !asked.has(each))).toEqual([])
        for (const { eye } of all) Object.assign(eye, { x: (eye.z + at.x) / 2, z: (eye.x + at.z) / 2 })
      }
    }),
    { seed: 18 },
  )
})

test('few of many observers that are far apart are asked', () => {
  const lookouts = new Lookouts()
  lookouts.file(Array.from({ length: 2500 }, (_, i) => ({ eye: { x: 200 * (i % 50), y: 0, z: 4 * i }, range: 50 })))
  expect(askedBy(lookouts, { x: 5000, y: 0, z: 5000 }, 1).size).toBeLessThan(20)
})
