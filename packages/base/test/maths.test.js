import { acos, asin, atan2, cos, exp, log, pow, sin, tan } from '@farfield/base'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'

const ours = { sin, cos, tan, asin, acos, atan2, exp, log, pow }

function expectClose(name, args, tolerance) {
  const actual = ours[name](...args)
  const expected = Math[name](...args)
  if (Object.is(actual, expected)) return
  const error = Math.abs(actual - expected) / Math.max(Math.abs(expected), 1e-300)
  if (!(error <= tolerance) || expected === 0) expect.fail(`${name}(${args}) is ${actual}, not ${expected}`)
}

const anything = fc.oneof(fc.double(), between(-1, 1), between(-800, 800), between(-3e6, 3e6))

test.each(['sin', 'cos', 'tan', 'asin', 'acos', 'exp', 'log'])('%s is within 1e-15 of the engine', (name) => {
  fc.assert(
    fc.property(anything, (x) => expectClose(name, [x], 1e-15)),
    { numRuns: 20000 },
  )
})

test('atan2 is within 1e-15, and pow within 1e-12', () => {
  fc.assert(
    fc.property(anything, fc.oneof(anything, fc.integer({ min: -1100, max: 1100 })), (a, b) => {
      expectClose('atan2', [a, b], 1e-15)
      expectClose('pow', [a, b], 1e-12)
    }),
    { numRuns: 20000 },
  )
})

test('zeros, infinities and NaN behave as in Math', () => {
  const special = [0, -0, 1, -1, 0.5, -0.5, 2, -2, 3, -3, Infinity, -Infinity, NaN, 5e-324]
  for (const name of Object.keys(ours))
    for (const a of special) for (const b of special) expectClose(name, [a, b], 1e-12)
})

test('angles beside a multiple of π keep their digits', () => {
  for (let turns = 1; turns < 5e6; turns = Math.ceil(turns * 1.1)) expectClose('sin', [turns * Math.PI], 1e-14)
})

test('whole powers are exact', () => {
  expect([pow(2, 53), pow(10, 9), pow(2, -3), pow(-3, 3)]).toEqual([9007199254740992, 1e9, 0.125, -27])
})
