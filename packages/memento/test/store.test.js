import { createMementoStore, defineMemento, exact, listOf } from '@farfield/memento'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'

const keys = fc.constantFrom('', 'é', '家', '__proto__', ...'abcdefghijklmnop')
const coordinates = fc.oneof(
  between(-60, 60),
  fc.integer({ min: -4, max: 4 }).map((n) => n * 8),
)
const spheres = fc.record(
  { x: coordinates, y: between(-5, 5), z: coordinates, radius: fc.oneof(between(0, 4), fc.constantFrom(0, 4, 16, 70)) },
  { noNullPrototype: true },
)
const mementos = fc.record(
  {
    key: keys,
    bytes: fc.uint8Array({ maxLength: 6 }),
    place: spheres,
    holder: fc.constantFrom('', 'a', 'é'),
    expiresAt: fc.nat(30),
    forgettableSince: fc.nat(5),
  },
  { requiredKeys: ['key', 'bytes'], noNullPrototype: true },
)
const commands = fc.oneof(
  { weight: 20, arbitrary: fc.tuple(fc.constant('set'), mementos) },
  { weight: 3, arbitrary: fc.tuple(fc.constant('delete'), keys) },
  { weight: 3, arbitrary: fc.tuple(fc.constant('forget'), fc.nat(12), fc.oneof(fc.nat(90), fc.constant(Infinity))) },
  fc.tuple(fc.constant('reset'), keys),
  fc.tuple(fc.constant('load'), fc.array(mementos, { maxLength: 3 })),
)

const byKey = (a, b) => (a.key < b.key ? -1 : 1)
const sizeOf = (all) =>
  all.reduce((sum, { key, holder = '', bytes }) => sum + Buffer.byteLength(key + holder) + bytes.length, 0)

test('the store does what a Map and brute force do', () => {
  const met = { found: 0, expired: 0, squeezed: 0, overBudget: 0 }
  fc.assert(
    fc.property(fc.array(fc.tuple(commands, spheres), { maxLength: 60, size: 'max' }), (script) => {
      let store = createMementoStore({ cellSize: 8 })
      const model = new Map()
      const all = () => [...model.values()].sort(byKey)
      const earliest = (time) =>
        all()
          .filter((each) => time in each)
          .sort((a, b) => a[time] - b[time])
      const drop = (gone) => gone.filter(({ key }) => model.delete(key))
      const run = {
        set(memento) {
          store.set(memento)
          model.set(memento.key, memento)
        },
        delete: (key) => expect(store.delete(key)).toBe(model.delete(key)),
        forget(now, maxBytes) {
          const gone = drop(earliest('expiresAt').filter(({ expiresAt }) => expiresAt <= now))
          const squeezed = earliest('forgettableSince').filter(
            ({ key }) => sizeOf(all()) > maxBytes && model.delete(key),
          )
          met.expired += gone.length
          met.squeezed += squeezed.length
          met.overBudget += sizeOf(all()) > maxBytes
          store.maxBytes = maxBytes
          expect(store.forget(now)).toEqual([...gone, ...squeezed])
        },
        reset: (first) =>
          expect(store.reset(({ key }) => key >= first)).toEqual(drop(all().filter(({ key }) => key < first))),
        load(replaced) {
          const saved = store.save()
          store = createMementoStore({ cellSize: 20 })
          for (const memento of replaced) store.set(memento)
          store.load(saved)
        },
      }
      for (const [[name, ...given], { radius, ...centre }] of script) {
        run[name](...given)
        const near = all().filter(
          ({ place: p }) =>
            p && (p.x - centre.x) ** 2 + (p.y - centre.y) ** 2 + (p.z - centre.z) ** 2 <= (p.radius + radius) ** 2,
        )
        met.found += near.length
        expect(store.withinRadius(centre, radius).sort(byKey)).toEqual(near)
        expect(store.heldBy('a')).toEqual(all().filter(({ holder }) => holder === 'a'))
        expect([store.count, store.bytes, store.get('é')]).toEqual([model.size, sizeOf(all()), model.get('é')])
      }
      expect(store.all()).toEqual(all())
    }),
    { numRuns: 80 },
  )
  expect(Math.min(...Object.values(met))).toBeGreaterThan(10)
})

test('among many cells, a search finds what brute force does, far from the origin too', () => {
  for (const origin of [0, -1e12]) {
    const store = createMementoStore({ cellSize: 8 })
    const places = fc.sample(spheres, 600).map((place) => ({ ...place, x: place.x + origin }))
    for (const [i, place] of places.entries()) store.set({ key: `${i}`, bytes: new Uint8Array(0), place })
    for (const { x, y, z, radius } of places.slice(0, 100)) {
      const near = places.filter((p) => (p.x - x) ** 2 + (p.y - y) ** 2 + (p.z - z) ** 2 <= (p.radius + radius) ** 2)
      expect(store.withinRadius({ x, y, z }, radius).length).toBe(near.length)
    }
  }
})

test.each([
  ['after the key before it', { keys: ['a', 'a'] }],
  ['bytes must be', { bytes: new Uint8Array(3) }],
  ['holders must be a list of 1', { holders: [] }],
  ['flags must be below 16', { flags: Uint8Array.of(16, 0) }],
  ['times of "b"', { numbers: Float64Array.of(NaN) }],
  ['version 2', { version: 2 }],
])('a damaged store is refused, and nothing changes: %s', (message, damage) => {
  const store = createMementoStore()
  store.set({ key: 'a', bytes: Uint8Array.of(1), holder: 'b' })
  store.set({ key: 'b', bytes: Uint8Array.of(2), expiresAt: 3 })
  const before = store.all()
  expect(() => store.load({ ...store.save(), ...damage })).toThrow(message)
  expect(store.all()).toEqual(before)
})

test('a few bytes never unpack into a long list', () => {
  const codec = defineMemento({ zeros: listOf(exact(0, 0), 8000) })
  expect(codec.pack([{ slot: 0, changes: { zeros: Array(8000).fill(0) } }]).length).toBeGreaterThan(1000)
})
