import { defineMemento, exact, fraction, within } from '@farfield/memento'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'

const fields = { hp: exact(-1, 3), glass: fraction(), x: within(0.5, -30, 30.3), plate: exact(0, 2 ** 32 - 1) }
const codec = defineMemento(fields)
const row = fc.tuple(
  fc.integer({ min: -1, max: 3 }),
  between(0, 1),
  fc.oneof(between(-30, 30.3), between(29, 30.3), fc.constant(30.3)),
  fc.nat(2 ** 32 - 1),
)
const squadrons = fc.array(fc.record({ born: row, now: fc.option(row, { freq: 3 }), isDead: fc.boolean() }), {
  maxLength: 40,
})

const membersOf = (squadron) => ({
  isDead: Uint8Array.from(squadron, ({ isDead }) => isDead),
  generated: Float64Array.from(squadron.flatMap(({ born }) => born)),
  values: Float64Array.from(squadron.flatMap(({ born, now }) => now ?? born)),
})

function roundTrip(members) {
  const restored = { ...members, isDead: members.isDead.map(() => 1), values: members.values.map(() => NaN) }
  codec.unpack(codec.pack(members), restored)
  return restored
}

test('each field comes back within its fidelity, and a second trip through f32 columns changes nothing', () => {
  const tolerances = Object.values(fields).map(({ tolerance }) => tolerance)
  fc.assert(
    fc.property(squadrons, (squadron) => {
      const members = membersOf(squadron)
      const once = roundTrip(members)
      expect(once.isDead).toEqual(members.isDead)
      members.values.forEach((value, at) => {
        if (members.isDead[at >> 2]) return
        expect(Math.abs(once.values[at] - value)).toBeLessThanOrEqual(tolerances[at % 4] * (1 + 1e-12))
        expect(once.values[at]).toBe(codec.settle(at % 4, value, members.generated[at]))
      })
      const narrowed = once.values.map((value, at) => (tolerances[at % 4] ? Math.fround(value) : value))
      expect(roundTrip({ ...once, values: narrowed })).toEqual(once)
    }),
    { numRuns: 300 },
  )
})

test('what stayed within tolerance stores nothing', () => {
  expect(codec.pack(membersOf([{ born: [3, 0, 4.2, 9], now: [3, 0.01, 4.6, 9] }]))).toHaveLength(0)
})

test('the layout is the documented one', () => {
  const born = [3, 0, 0, 0]
  const bytes = codec.pack(membersOf([{ born, isDead: true }, { born }, { born, now: [2, 0, 0, 0] }]))
  const bits = [...bytes].map((byte) => [...byte.toString(2).padStart(8, '0')].reverse().join('')).join('')
  expect(bits).toBe(['010', '1', '1', '010', '0', '1', '110', '000'].join(''))
})

test('a value out of range is named', () => {
  expect(() => codec.settle(0, 1.5, 3)).toThrow('"hp" must be a whole number from -1 to 3, but is 1.5')
  expect(() => codec.settle(2, NaN, 3)).toThrow('"x" must be from -30 to 30.3, but is NaN')
})

test('bad bytes are refused and change nothing', () => {
  let refusals = 0
  fc.assert(
    fc.property(squadrons, fc.uint8Array(), (squadron, bytes) => {
      const members = membersOf(squadron)
      try {
        codec.unpack(bytes, members)
      } catch (error) {
        refusals++
        expect([error.name, members]).toEqual(['FarfieldError', membersOf(squadron)])
      }
    }),
  )
  expect(refusals).toBeGreaterThan(20)
})
