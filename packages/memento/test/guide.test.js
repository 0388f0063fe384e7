import { readFileSync } from 'node:fs'
import { createArena } from '@farfield/base'
import { seedOf } from '@farfield/memento'
import { createPicker, defineGuide } from '@farfield/memento/guide'
import * as file from '@farfield/memento/guide-file'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { openPage } from '../../../test/support/chromium.js'
import { waitOf } from '../src/guide/race'
import { nthUniform, streamOf } from '../src/seed'

const townText = readFileSync(new URL('town.guides.json', import.meta.url), 'utf8')
const seeds = Uint32Array.from({ length: 20_000 }, (_, i) => seedOf('guide', i))
const all = (guide, place, count = seeds.length) =>
  Array.from(seeds.subarray(0, count), (seed) => guide.generate(seed, place))
const choice = (choose, more) => defineGuide({ fields: { a: { choose, ...more } } })
const movesOf = (before, after) => before.flatMap(({ a }, i) => (a === after[i].a ? [] : [[a, after[i].a]]))

/** Within four standard deviations. */
function expectShare(count, total, share) {
  expect(Math.abs(count / total - share)).toBeLessThanOrEqual(4 * Math.sqrt((share * (1 - share)) / total))
}
const expectShareOf = (things, matches, share) => expectShare(things.filter(matches).length, things.length, share)

const weight = fc.double({ min: 0.01, max: 100, noNaN: true })
const weights = fc.dictionary(fc.string({ minLength: 1 }), weight, { minKeys: 1, maxKeys: 12 })

describe('a choice', () => {
  test('waits within 0.006% of the true logarithm, for every draw', () => {
    let worst = 0
    for (let n = 1; n < 2 ** 24; n += 2) {
      worst = Math.max(worst, Math.abs(waitOf(n / 2 ** 24) / -Math.log2(n / 2 ** 24) - 1))
    }
    expect(worst).toBeLessThan(6e-5)
  })

  test('is won by the shortest exponential wait', () => {
    fc.assert(
      fc.property(weights, fc.nat(), (choose, seed) => {
        const time = (name) => -Math.log(nthUniform(streamOf(seed, 'a'), seedOf(name))) / choose[name]
        const best = Math.min(...Object.keys(choose).map(time))
        expect(time(choice(choose).generate(seed).a) / best).toBeLessThan(1.001)
      }),
    )
  })

  test('gives an entry added with 4.7% of the weight about 4.7% of things, and moves no other', () => {
    const before = { saloon: 50, van: 25.3, coupe: 20 }
    const moves = movesOf(all(choice(before)), all(choice({ limousine: 4.7, ...before })))
    expectShare(moves.length, seeds.length, 0.047)
    expect(new Set(moves.map(([, to]) => to))).toEqual(new Set(['limousine']))
  })

  test('moves things only to an option made heavier, with or without surprise', () => {
    let moved = 0
    fc.assert(
      fc.property(weights, fc.nat(), weight, fc.constantFrom(0, 0.3), (choose, at, extra, surprise) => {
        const name = Object.keys(choose)[at % Object.keys(choose).length]
        const edited = { ...choose, [name]: choose[name] + extra }
        const moves = movesOf(...[choose, edited].map((own) => all(choice(own, { surprise }), undefined, 200)))
        moved += moves.length
        expect(moves.filter(([, to]) => to !== name)).toEqual([])
      }),
    )
    expect(moved).toBeGreaterThan(100)
  })

  test('is surprised at its rate, evenly among the options that it weighs', () => {
    const when = [{ if: {}, choose: { x: 1 } }]
    const things = all(defineGuide({ surprise: 0.2, fields: { a: { choose: { x: 1, y: 99, z: 0 }, when } } }))
    expectShareOf(things, ({ a }) => a === 'y', 0.1)
    expectShareOf(things, ({ a }) => a === 'z', 0)
  })
})

describe('a guide', () => {
  const fields = {
    b: { integer: [1, 6], when: [{ if: { a: 'y' }, integer: [7, 7] }] },
    a: { choose: { x: 3, y: 1 } },
    c: { between: [-2, 2] },
  }

  test('follows its weights, ranges and cases, in whatever order they are written', () => {
    const things = all(defineGuide({ fields }))
    expect(things.filter(({ a, b }) => (a === 'y') !== (b === 7))).toEqual([])
    for (let face = 1; face <= 6; face++) expectShareOf(things, ({ b }) => b === face, 0.125)
    expectShareOf(things, ({ c }) => c >= -2 && c < -1, 0.25)
  })

  test('changes no field when another is added or they are reordered', () => {
    const edited = { c: fields.c, d: fields.a, a: { choose: { y: 1, x: 3 } }, b: fields.b }
    const things = all(defineGuide({ fields: edited }), undefined, 2000)
    expect(things).toMatchObject(all(defineGuide({ fields }), undefined, 2000))
    expectShareOf(things, ({ a, d }) => a === 'y' && d === 'y', 1 / 16)
  })

  test('seats adults in front and children behind', () => {
    const cars = all(file.parseGuides(townText).get('car'), { x: 0, z: 0 }, 2000)
    const seatings = new Set(cars.map(({ party, people }) => `${party} ${people.map(({ role }) => role[0]).join('')}`))
    expect([...seatings].sort()).toEqual(['alone a', 'family aac', 'family aacc', 'family aaccc'])
  })

  test('counts by a field, sees grandparents, and keeps the first things when a count grows', () => {
    const when = [{ if: { 'parent.parent.size': { min: 3 }, 'parent.$index': 1 }, value: true }]
    const room = defineGuide({
      fields: { area: fields.c, door: { guide: { fields: { locked: { value: false, when } } } } },
    })
    const house = (size) =>
      defineGuide({ fields: { rooms: { guide: room, count: 'size' }, size: { integer: [size, size] } } })
    const [small, large] = [2, 3].map((size) => house(size).generate(7).rooms)
    expect([small, large].map((rooms) => rooms.map(({ door }) => door.locked))).toEqual([
      [false, false],
      [false, true, false],
    ])
    expect(large.slice(0, 2).map(({ area }) => area)).toEqual(small.map(({ area }) => area))
    expect(small[0].area).not.toBe(small[1].area)
    expect(house(2).generate(-1)).toEqual(house(2).generate(0xffffffff))
  })

  test('that extends another equals the same guide written out', () => {
    const extra = { if: { a: ['y', 'z'], c: { max: 0 } }, integer: [0, 0] }
    const extended = defineGuide({
      extends: defineGuide({ surprise: 0.1, fields }),
      fields: { a: { choose: { z: 2, x: 1 } }, b: { when: [extra] } },
    })
    const b = { integer: [1, 6], when: [extra, ...fields.b.when] }
    const written = defineGuide({ surprise: 0.1, fields: { a: { choose: { x: 1, y: 1, z: 2 } }, b, c: fields.c } })
    const reread = file.parseGuides(JSON.stringify({ guides: { extended } })).get('extended')
    for (const guide of [extended, reread]) expect(all(guide, undefined, 500)).toEqual(all(written, undefined, 500))
  })

  test('orders a chain of thousands of fields', () => {
    const link = (i) => [`f${i}`, { value: 0, when: [{ if: i < 9999 ? { [`f${i + 1}`]: 1 } : {}, value: 1 }] }]
    expect(
      defineGuide({ fields: Object.fromEntries(Array.from({ length: 10_000 }, (_, i) => link(i))) }).generate(1).f0,
    ).toBe(1)
  })

  test('refuses a bad seed, and a definition that contains itself', () => {
    expect(() => defineGuide({ fields }).generate(0.5)).toThrow('A seed must be a whole number')
    const loop = { fields: {} }
    loop.fields.inner = { guide: loop }
    expect(() => defineGuide(loop)).toThrow('fields.inner.guide: This guide contains itself')
  })
})

describe('regions', () => {
  const weigh = (choose) => ({ a: { choose } })
  const land = (z = 8) =>
    defineGuide({
      fields: weigh({ x: 1, y: 1, z: 0, w: 0 }),
      regions: {
        west: { x: [0, 100], blend: 20, fields: weigh({ z }) },
        east: { x: [100, 200], blend: 20, fields: weigh({ x: 0, y: 0, w: 1 }) },
        pond: { x: -500, z: 0, radius: 50, weight: 0.5, fields: weigh({ x: 0, y: 0, w: 1 }) },
      },
    })

  test.for([
    [-10, 0, 0, 0],
    [-5, 0, 0.2, 0],
    [50, 0, 0.8, 0],
    [100, 0, 0.4, 0.5],
    [105, 0, 0.2, 0.75],
    [-470, 40, 0, 0.5],
    [-470, 41, 0, 0],
  ])('mix in proportion at %d, %d', ([x, z, shareOfZ, shareOfW]) => {
    const things = all(land(), { x, z })
    expectShareOf(things, ({ a }) => a === 'z', shareOfZ)
    expectShareOf(things, ({ a }) => a === 'w', shareOfW)
  })

  test('move only the things that they must, as a blend shifts or a weight in it changes', () => {
    const before = all(land(), { x: 0, z: 0 })
    for (const [after, share] of [
      [all(land(), { x: 2, z: 0 }), 0.08],
      [all(land(18), { x: 0, z: 0 }), 0.05],
    ]) {
      const moves = movesOf(before, after)
      expectShare(moves.length, seeds.length, share)
      expect(new Set(moves.map(([, to]) => to))).toEqual(new Set(['z']))
    }
  })

  test('need a place, nested or not', () => {
    expect(() => land().generate(1, { x: 0 })).toThrow('a place with a finite z')
    const outer = defineGuide({ fields: { inner: { guide: land() } } })
    expect(() => outer.generate(1)).toThrow('a place with a finite x')
    expect(outer.generate(1, { x: 150, z: 0 })).toEqual({ inner: { a: 'w' } })
  })
})

describe('a picker', () => {
  test.for(['simd', 'scalar'])('on %s kernels picks what the guide generates', (kernels) => {
    const arena = createArena({ kernels })
    expect(arena.kernels).toBe(kernels)
    const inArena = arena.allocate(Uint32Array, 1200)
    inArena.set(seeds.subarray(0, 1200))
    const { usedBytes } = arena
    const columns = fc.constantFrom(seeds, inArena, inArena.subarray(1))
    const count = fc.integer({ min: 0, max: 1199 })
    fc.assert(
      fc.property(weights, fc.constantFrom(0, 0.3, 1), columns, count, (choose, surprise, column, count) => {
        const guide = choice({ never: 0, ...choose }, { surprise })
        const picker = createPicker(guide, { field: 'a', capacity: 1199, arena })
        const picks = Array.from(picker.pick(column, count).subarray(0, count), (pick) => picker.options[pick])
        picker.dispose()
        expect(picks).toEqual(Array.from(column.subarray(0, count), (seed) => guide.generate(seed).a))
      }),
    )
    expect(arena.usedBytes).toBe(usedBytes)
  })

  test('agrees with its twin in the closest races, and follows the weights, over 2 million seeds', () => {
    const choose = { a: 1e-12, b: 0.1, c: 0.9, d: 4, e: 10, f: 15, g: 20, h: 50 }
    const many = new Uint32Array(2e6).map((_, i) => i)
    const [simd, scalar] = ['simd', 'scalar'].map((kernels) =>
      createPicker(choice(choose), { field: 'a', capacity: 2e6, arena: createArena({ kernels }) }).pick(many, 2e6),
    )
    expect(simd.findIndex((pick, i) => pick !== scalar[i])).toBe(-1)
    const counts = new Uint32Array(8)
    for (const pick of simd) counts[pick]++
    for (const [i, weight] of Object.values(choose).entries()) expectShare(counts[i], 2e6, weight / 100)
  })

  test('refuses what it cannot pick', () => {
    const car = file.parseGuides(townText).get('car')
    const picking = (field) => () => createPicker(car, { field, capacity: 1 })
    expect(picking('type')).toThrow('depends on cases or regions')
    expect(picking('party')).toThrow('depends on cases or regions')
    expect(picking('dirt')).toThrow('needs a choice')
    expect(picking('tipe')).toThrow('Did you mean "type"?')
    const picker = createPicker(choice({ x: 1 }), { field: 'a', capacity: 4 })
    expect(() => picker.pick(seeds, 5)).toThrow('from 0 to 4')
    expect(() => picker.pick(seeds.subarray(0, 2), 3)).toThrow('from 0 to 2')
    picker.dispose()
    expect(() => picker.pick(seeds, 1)).toThrow('disposed')
  })
})

describe('what a seed generates is stored data', () => {
  function generateTown({ parseGuides }, text) {
    const car = parseGuides(text).get('farm car')
    return JSON.stringify(Array.from({ length: 5000 }, (_, i) => car.generate(i, { x: 250 + i / 50, z: 30 })))
  }

  // A change here breaks every save. docs/formats.md fixes these values.
  test('so it never changes', () => {
    expect(file.parseGuides(townText).get('car').generate(2, { x: 300, z: 0 })).toMatchInlineSnapshot(`
      {
        "dirt": 0.48202934698201716,
        "party": "alone",
        "people": [
          {
            "age": 58,
            "role": "adult",
          },
        ],
        "type": "taxi",
        "wheels": 4,
      }
    `)
    expect(seedOf(generateTown(file, townText))).toMatchInlineSnapshot(`614453897`)
    const waits = Array.from(seeds, (seed) => waitOf(seed / 2 ** 32))
    expect(seedOf(waits.join())).toMatchInlineSnapshot(`638409948`)
  })

  test('so Chromium and Node agree', async (context) => {
    const { page } = await openPage(context)
    await addModule(page, 'guides', 'packages/memento/src/guide/file.ts')
    expect(await page.evaluate(`(${generateTown})(guides, ${JSON.stringify(townText)})`)).toBe(
      generateTown(file, townText),
    )
  })
})
