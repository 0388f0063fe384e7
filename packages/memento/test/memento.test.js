import { defineMemento, exact, fraction, listOf, loadMemento, text, within } from '@farfield/memento'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'

const numbers = { hp: exact(-1, 3), glass: fraction(), x: within(0.5, -30, 30.3), plate: exact(0, 2 ** 32 - 1) }
const codec = defineMemento({ ...numbers, dents: listOf(within(0.1, -2, 2), 5), name: text(8) })
const rows = fc.record({
  hp: fc.integer({ min: -1, max: 3 }),
  glass: between(0, 1),
  x: fc.oneof(between(-30, 30.3), between(29, 30.3), fc.constant(30.3)),
  plate: fc.nat(2 ** 32 - 1),
  dents: fc.array(between(-2, 2), { maxLength: 5 }),
  name: fc.oneof(fc.string({ maxLength: 8 }), fc.string({ unit: 'binary', maxLength: 4 })),
})

function roundTrip(values, born) {
  const [{ changes }] = codec.unpack(codec.pack([{ slot: 0, changes: codec.changesOf(values, born) }]))
  return { ...born, ...changes }
}

test('each field comes back within its fidelity, and a second trip through f32 columns changes nothing', () => {
  fc.assert(
    fc.property(rows, rows, (values, born) => {
      const once = roundTrip(values, born)
      for (const [name, { tolerance }] of Object.entries(numbers)) {
        expect(Math.abs(once[name] - values[name])).toBeLessThanOrEqual(tolerance * (1 + 1e-12))
      }
      expect([once.name, once.dents.length]).toEqual([values.name, values.dents.length])
      for (const [i, dent] of values.dents.entries())
        expect(Math.abs(once.dents[i] - dent)).toBeLessThanOrEqual(0.1 + 1e-12)
      expect(roundTrip({ ...once, glass: Math.fround(once.glass), x: Math.fround(once.x) }, born)).toEqual(once)
    }),
    { numRuns: 300 },
  )
})

test('slots, marks and epochs come back, through a codec that was saved too', () => {
  const fates = fc.oneof(
    fc.record({ gone: fc.constantFrom('dead', 'away', 'retired') }),
    fc.record({ changes: fc.record({ hp: fc.nat(3) }) }),
  )
  const loaded = loadMemento(JSON.parse(JSON.stringify(codec.save())))
  fc.assert(
    fc.property(fc.uniqueArray(fc.tuple(fc.nat(65535), fc.nat(1e6), fates), { selector: ([slot]) => slot }), (all) => {
      const members = all.sort(([a], [b]) => a - b).map(([slot, epoch, fate]) => ({ slot, epoch, ...fate }))
      expect(loaded.unpack(codec.pack(members))).toEqual(members)
    }),
  )
})

test('what stayed within tolerance is no change, and no members make no bytes', () => {
  const born = { hp: 3, glass: 0, x: 4.2, plate: 9, dents: [0.123], name: 'Ann' }
  expect(codec.changesOf({ ...born, glass: 0.01, x: 4.6, dents: [0.123] }, born)).toEqual({})
  expect(codec.pack([])).toHaveLength(0)
})

test('the layout is the documented one', () => {
  const bytes = codec.pack([
    { slot: 0, gone: 'dead' },
    { slot: 2, changes: { hp: 2, dents: [-1.8] } },
  ])
  const bits = [...bytes].map((byte) => [...byte.toString(2).padStart(8, '0')].reverse().join('')).join('')
  expect(bits).toBe(
    ['010', '0', '1', '1', '1', '010', '0', '0', '1', '110', '000', '1', '010', '10000', '0', '000'].join(''),
  )
})

test('a squadron with 5 dead, 10 hurt and every offset moved takes under 400 bytes with its key', () => {
  const offset = within(0.5, -30, 30)
  const squadron = defineMemento({ health: exact(0, 3), glass: fraction(), x: offset, y: offset, z: offset })
  const members = Array.from({ length: 100 }, (_, slot) =>
    slot % 20 === 7
      ? { slot, gone: 'dead' }
      : {
          slot,
          changes: {
            x: slot / 4,
            y: -slot / 5,
            z: 30 - slot / 2,
            ...(slot % 10 === 0 ? { health: 1, glass: 0.8 } : {}),
          },
        },
  )
  expect(squadron.pack(members).length + 'armada()/9/9/9/9/9/9/9'.length).toBeLessThanOrEqual(400)
})

test('what cannot be kept is named', () => {
  expect(() => codec.settle('hp', 1.5, 3)).toThrow('"hp" must be a whole number from -1 to 3, but is 1.5')
  expect(() => codec.settle('x', NaN, 3)).toThrow('"x" must be from -30 to 30.3, but is NaN')
  expect(() => codec.settle('dents', Array(6).fill(0))).toThrow('"dents" has a length of 6, past its maxLength of 5')
  expect(() => codec.pack([{ slot: 0, changes: { hit: 1 } }])).toThrow('no field "hit"')
  expect(() => codec.pack([{ slot: 3 }, { slot: 3 }])).toThrow('in rising order')
})

test('bad bytes are refused clearly', () => {
  let refusals = 0
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      try {
        codec.unpack(bytes)
      } catch (error) {
        refusals++
        expect(error.name).toBe('FarfieldError')
      }
    }),
  )
  expect(refusals).toBeGreaterThan(20)
})
