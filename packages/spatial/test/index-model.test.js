import { createArena, createView, setRotation } from '@farfield/base'
import { createGrid, createOctree, loadIndex } from '@farfield/spatial'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { BruteForce } from './brute-force.js'
import { createRandom, SCENES, SIZES } from './scenes.js'

const CAPACITY = 1500
const UNORDERED = ['withinRadius', 'withinBox', 'withinView']

const edits = fc.record({
  kind: fc.constantFrom('set', 'set', 'set', 'delete', 'delete', 'build', 'build densely', 'reload'),
  count: fc.constantFrom(1, 1, 5, 20, 100, 300, CAPACITY),
  queries: fc.constantFrom(1, 3),
})
const stories = fc.record({
  seed: fc.nat(),
  size: fc.constantFrom(...Object.keys(SIZES)),
  plane: fc.constantFrom(undefined, undefined, 'xy', 'xz'),
  cellSize: fc.constantFrom(0.7, 8, 32),
  edits: fc.array(edits, { minLength: 5, maxLength: 12 }),
})

function randomQueries(random, place) {
  const reach = () => [0, 1, 5, 17, 90][Math.floor(random(0, 5))]
  const [x, y, z] = place()
  const view = createView({
    x,
    y,
    z,
    far: 1 + reach() * 9,
    projection: random() < 0.3 ? 'orthographic' : 'perspective',
  })
  const toward = random() < 0.4 ? [1, 0, 0] : [random(-1, 1), random(-1, 1), random(-1, 1)]
  setRotation(view, random(-4, 4), random(-1, 1))
  return {
    withinRadius: [...place(), reach()],
    withinBox: [x, y, z, x + reach(), y + reach(), z + reach()],
    withinView: [view],
    alongRay: [...place(), ...toward, reach() * 10],
    nearest: [...place(), reach()],
  }
}

function hold(arena, list, isIds) {
  const column = arena.allocate(isIds ? Int32Array : Float64Array, list.length)
  column.set(list)
  return column
}

describe.each([
  ['grid', createGrid],
  ['octree', createOctree],
])('%s', (_, create) => {
  test.each(Object.keys(SCENES))(
    'every query equals brute force, and the kernels their twins, through random edits: %s',
    (scene) => {
      const matched = {}
      fc.assert(
        fc.property(stories, ({ seed, size, plane, cellSize, edits }) => {
          const random = createRandom(seed)
          const place = () => SCENES[scene](random)
          const pick = () => Math.floor(random(0, CAPACITY))
          const arenas = ['simd', 'scalar'].map((kernels) => createArena({ bytes: 2e6, kernels }))
          let indexes = arenas.map((arena) => create({ capacity: CAPACITY, plane, cellSize, arena }))
          const model = new BruteForce(plane)
          const out = new Uint32Array(CAPACITY)

          for (const { kind, count, queries } of [{ kind: 'build', count: 900, queries: 1 }, ...edits]) {
            const ids = Array.from({ length: count }, (_, row) => (kind === 'build densely' ? row : pick()))
            const spheres = new Map(ids.map((id) => [id, [...place(), SIZES[size](random)]]))
            if (kind.startsWith('build')) {
              const [x, y, z, radius] = [0, 1, 2, 3].map((part) =>
                Array.from(out, (_, id) => spheres.get(id)?.[part] ?? NaN),
              )
              model.spheres.clear()
              for (const [id, sphere] of spheres) model.set(id, ...sphere)
              for (const index of indexes) {
                // A kernel reads listed rows only where they are in the arena.
                const held =
                  seed % 2 === 0 ? [] : [x, y, z, radius, ids].map((list) => hold(index.arena, list, list === ids))
                const [xs = x, ys = y, zs = z, radii = radius, listed = ids] = held
                index.build({ x: xs, y: ys, z: zs, radius: radii }, count, kind === 'build' ? listed : undefined)
                for (const column of held) index.arena.free(column)
              }
            } else if (kind === 'reload') {
              indexes = indexes.map((index) => {
                const saved = index.save()
                index.dispose()
                expect(index.arena.usedBytes).toBe(0)
                return loadIndex(saved, index)
              })
            } else {
              for (const [id, sphere] of spheres) {
                if (kind === 'set') for (const target of [model, ...indexes]) target.set(id, ...sphere)
                else if (new Set([model.spheres, ...indexes].map((target) => target.delete(id))).size > 1)
                  expect.fail(`delete(${id})`)
              }
            }

            expect(indexes[0].count).toBe(model.spheres.size)
            for (let i = 0; i < queries; i++) {
              for (const [name, args] of Object.entries(randomQueries(random, place))) {
                const [simd, scalar] = indexes.map((index) => out.slice(0, index[name](...args, out)))
                const expected = model[name](...args)
                expect(simd.join(), `${name}, in the same order as its twin`).toBe(scalar.join())
                expect((UNORDERED.includes(name) ? simd.sort() : simd).join(), name).toBe(expected.join())
                matched[name] = (matched[name] ?? 0) + expected.length
              }
            }
          }

          const expected = model.closePairs(2)
          const pairs = new Uint32Array(expected.length * 2)
          expect(indexes[seed % 2].closePairs(2, pairs)).toBe(expected.length)
          expect(
            Float64Array.from(expected, (_, i) => pairs[i * 2] * 65536 + pairs[i * 2 + 1])
              .sort()
              .join(),
          ).toBe(expected.join())
        }),
        { numRuns: 8 },
      )
      for (const [name, count] of Object.entries(matched)) expect(count, name).toBeGreaterThan(20)
    },
  )

  test('a query after each single edit stays exact, while the index sorts and merges its changes', () => {
    const random = createRandom(1)
    const index = create({ capacity: 3000, cellSize: 20 })
    const model = new BruteForce()
    const out = new Uint32Array(3000)
    for (let i = 0; i < 4000; i++) {
      const [id, point] = [Math.floor(random(0, i % 1000 < 800 ? 3000 : 200)), SCENES.uniform(random)]
      for (const target of [model, index]) target.set(id, ...point, i % 50 === 0 ? 25 : 1)
      if (i % 7 === 0) expect(index.delete(i % 600)).toBe(model.spheres.delete(i % 600))
      expect(
        out
          .subarray(0, index.withinRadius(...point, 15, out))
          .sort()
          .join(),
      ).toBe(model.withinRadius(...point, 15).join())
      expect(out.subarray(0, index.nearest(...point, 3, out)).join()).toBe(model.nearest(...point, 3).join())
    }
  })
})
