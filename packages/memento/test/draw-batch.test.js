import { createArena, FarfieldError } from '@farfield/base'
import { createDrawBatch, drawFrom, seedOf, uniform } from '@farfield/memento'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { seedWithFirstWord, times } from './draw-support.js'

const CAPACITY = 70
const UNTOUCHED = 77

const part = fc.oneof(fc.integer(), fc.double({ noNaN: true }), fc.string())
const prefixes = fc.array(part, { maxLength: 3 })
const seedLists = fc.array(fc.nat(2 ** 32 - 1), { maxLength: CAPACITY, size: 'max' })
const finite = fc.double({ min: -1e30, max: 1e30, noNaN: true })
const floatTypes = fc.constantFrom(Float32Array, Float64Array)

describe.each([
  ['simd', 'in the arena'],
  ['simd', 'elsewhere'],
  ['scalar', 'in the arena'],
])('%s kernels, with columns %s', (kernels, place) => {
  const arena = createArena({ kernels, bytes: 1 << 24 })
  const batch = createDrawBatch({ capacity: CAPACITY, arena })

  /** It starts off a 64-byte line, as a user's subarray may. */
  function columnOf(type, values) {
    const whole = place === 'elsewhere' ? new type(values.length + 1) : arena.allocate(type, values.length + 1)
    whole.set(values, 1)
    return whole.subarray(1)
  }

  function expectFills(type, expected, fill) {
    const spare = Array(5).fill(UNTOUCHED)
    const out = columnOf(type, [...expected.map(() => UNTOUCHED), ...spare])
    fill(expected.length, out)
    expect([...out]).toEqual([...type.from(expected), ...spare])
  }

  function expectDice(method, type, seeds, key, a, b) {
    const expected = seeds.map((seed) => drawFrom(seed)(key)[method](a, b))
    expectFills(type, expected, (count, out) => batch[method](columnOf(Uint32Array, seeds), key, a, b, count, out))
  }

  test('numbered seeds equal seedOf', () => {
    expect(arena.kernels).toBe(kernels)
    const nearEnds = fc.integer({ min: -CAPACITY, max: 4 }).chain((by) => fc.constantFrom(by + 2 ** 31, by - 2 ** 31))
    fc.assert(
      fc.property(
        prefixes,
        fc.oneof(fc.integer(), nearEnds, fc.constant(1e12)),
        fc.nat(CAPACITY),
        (prefix, first, n) => {
          const expected = times(n, (i) => seedOf(...prefix, first + i))
          expectFills(Uint32Array, expected, (count, out) => batch.seedsFrom(prefix, first, count, out))
        },
      ),
    )
  })

  test('seeds at whole and fractional coordinates equal seedOf', () => {
    const edges = fc.constantFrom(-0, 2 ** 31, 2 ** 31 - 1, -(2 ** 31), -(2 ** 31) - 1, Infinity, 5e-324)
    const values = fc.array(fc.oneof(fc.integer(), fc.double({ noNaN: true }), edges), {
      minLength: CAPACITY,
      maxLength: CAPACITY,
    })
    const types = fc.constantFrom(Float64Array, Float32Array, Int32Array, Uint32Array, Array)
    const lists = fc.array(fc.tuple(types, values), { maxLength: 3 })
    fc.assert(
      fc.property(prefixes, lists, fc.nat(CAPACITY), (prefix, given, n) => {
        const columns = given.map(([type, list]) => (type === Array ? list : columnOf(type, list)))
        const expected = times(n, (i) => seedOf(...prefix, ...columns.map((column) => column[i])))
        expectFills(Uint32Array, expected, (count, out) => batch.seedsAt(prefix, columns, count, out))
      }),
    )
  })

  test('ranges and normal draws equal the dice', () => {
    fc.assert(
      fc.property(seedLists, part, finite, finite, floatTypes, (seeds, key, a, b, type) => {
        expectDice('between', type, seeds, key, Math.min(a, b), Math.max(a, b))
        expectDice('normal', type, seeds, key, a, Math.abs(b))
      }),
    )
  })

  test('so they do for the words at the ends, and where the tails start', () => {
    const tail = Math.round(0.02425 * 2 ** 32)
    const words = [2, tail, 2 ** 31, 2 ** 32 - tail, 2 ** 32 - 2].flatMap((word) => times(4, (i) => word - 2 + i))
    const seeds = words.map((word) => seedWithFirstWord(word, seedOf('key')))
    expect(seeds.map((seed) => uniform(seed, 'key') * 2 ** 32)).toEqual(words)
    for (const method of ['between', 'normal', 'integer']) expectDice(method, Float64Array, seeds, 'key', 0, 2)
  })

  test.each([
    [Uint8Array, 0, 255],
    [Int16Array, -32768, 32767],
    [Int32Array, -(2 ** 31), 2 ** 31 - 1],
    [Uint32Array, 0, 2 ** 32 - 1],
    [Float32Array, -(2 ** 24), 2 ** 24],
    [Float64Array, -(2 ** 32), 2 ** 32],
  ])('integers equal the dice (%#)', (type, least, most) => {
    const end = fc.oneof(fc.integer({ min: least, max: most }), fc.constantFrom(least, most, 0))
    fc.assert(
      fc.property(seedLists, part, end, end, (seeds, key, a, b) => {
        expectDice('integer', type, seeds, key, Math.min(a, b), Math.max(a, b))
      }),
    )
  })

  test('the output may be an input', () => {
    const ids = times(CAPACITY, (i) => i)
    const column = columnOf(Uint32Array, ids)
    batch.seedsAt(['car'], [column], CAPACITY, column)
    batch.integer(column, 'plate', 0, 2 ** 31, CAPACITY, column)
    expect([...column]).toEqual(ids.map((id) => drawFrom(seedOf('car', id))('plate').integer(0, 2 ** 31)))
  })

  test('bad input is refused, and nothing is written', () => {
    const seeds = columnOf(Uint32Array, Array(8).fill(UNTOUCHED))
    const out = columnOf(Float64Array, Array(8).fill(UNTOUCHED))
    const refusals = [
      [() => batch.seedsAt([], [out, Float64Array.of(1, 2, 3, NaN, 5)], 5, seeds), 'Row 3 of column 1'],
      [() => batch.seedsAt([], [[1, 2, null, 4]], 4, seeds), 'but is null'],
      [() => batch.seedsAt([], [[1]], 4, seeds), 'only 1 values'],
      [() => batch.seedsAt([], out, 4, seeds), 'such as [x, z]'],
      [() => batch.seedsFrom('house', 0, 4, seeds), 'A prefix must be an array'],
      [() => batch.seedsFrom([NaN], 0, 4, seeds), 'given NaN'],
      [() => batch.seedsFrom([], 0.5, 4, seeds), 'The first number'],
      [() => batch.seedsFrom([], 0, 4, out), 'its type is Float64Array'],
      [() => batch.between(seeds, 'a', 0, 1, CAPACITY + 1, out), 'Pass a larger capacity'],
      [() => batch.between(seeds, 'a', 0, 1, 9, out), 'the column of seeds has only 8'],
      [() => batch.between(seeds, 'a', 0, 1, 8, out.subarray(1)), 'the output has only 7'],
      [() => batch.between(seeds, 'a', 0, 1, -4, out), 'A count'],
      [() => batch.between(seeds, 'a', 1, 0, 8, out), 'max must be'],
      [() => batch.between(seeds, undefined, 0, 1, 8, out), 'given undefined'],
      [() => batch.normal(seeds, 'a', 0, 1, 8, seeds), 'Fractions need'],
      [() => batch.normal(seeds, 'a', 0, -1, 8, out), 'A deviation'],
      [() => batch.integer(seeds, 'a', -1, 1, 8, seeds), 'cannot hold every whole number from -1 to 1'],
    ]
    for (const [call, message] of refusals) {
      expect(call).toThrow(FarfieldError)
      expect(call).toThrow(message)
    }
    expect(new Set([...seeds, ...out])).toEqual(new Set([UNTOUCHED]))
  })
})

test('a batch with its own arena has room to copy every kind of column', () => {
  const count = 50_000
  const batch = createDrawBatch({ capacity: count })
  const x = Float32Array.from({ length: count }, (_, i) => i / 4)
  const [seeds, out] = [new Uint32Array(count), new Float64Array(count)]
  batch.seedsAt([], [x], count, seeds)
  batch.normal(seeds, 'a', 0, 1, count, out)
  expect(out.every((value, i) => value === drawFrom(seedOf(x[i]))('a').normal(0, 1))).toBe(true)
})

test('batches that share an arena leave each other and its columns alone', () => {
  const arena = createArena({ bytes: 1 << 20 })
  const [kept, disposed] = times(2, () => createDrawBatch({ capacity: 3000, arena }))
  disposed.seedsFrom([], 0, 4, new Uint32Array(4))
  disposed.dispose()
  const bystander = arena.allocate(Uint8Array, 1 << 17)
  kept.between(new Uint32Array(3000), 'a', 0, 1, 3000, new Float64Array(3000))
  expect(bystander.every((byte) => byte === 0)).toBe(true)
})

test('a disposed batch gives its bytes back, and refuses work', () => {
  const arena = createArena({ bytes: 1 << 16 })
  const batch = createDrawBatch({ capacity: 100, arena })
  batch.between(new Uint32Array(8), 'a', 0, 1, 8, new Float64Array(8))
  batch.dispose()
  expect(arena.usedBytes).toBe(0)
  expect(() => batch.seedsFrom([], 0, 4, new Uint32Array(4))).toThrow('was disposed')
})
