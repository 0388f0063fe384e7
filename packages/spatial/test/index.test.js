import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { createArena, createView } from '@farfield/base'
import { createGrid, createOctree, loadIndex } from '@farfield/spatial'
import fc from 'fast-check'
import { Ray, Sphere, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { root } from '../../../scripts/packages.mjs'
import { addModule } from '../../../test/support/bundle.js'
import { openPage } from '../../../test/support/chromium.js'
import { BruteForce } from './brute-force.js'
import { createRandom, SCENES } from './scenes.js'

function ask(index, name, ...args) {
  const out = new Uint32Array(index.capacity)
  return [...out.subarray(0, index[name](...args, out))]
}

describe.each([
  ['grid', (options) => createGrid({ cellSize: 4, ...options })],
  ['octree', createOctree],
])('%s', (_, create) => {
  function inARow(count, options) {
    const index = create({ capacity: 100, ...options })
    for (let id = 0; id < count; id++) index.set(id, id * 2, 0, 0, 1)
    return index
  }

  test('touching counts, and a short array still gets the whole count', () => {
    const index = inARow(50)
    const out = new Uint32Array(3)
    expect(ask(index, 'withinRadius', 10, 0, 0, 1).sort()).toEqual([4, 5, 6])
    expect(ask(index, 'withinBox', -5, 1, 0, 0, 5, 0)).toEqual([0])
    expect([index.withinRadius(0, 0, 0, 1000, out), index.withinView(createView({ z: 900 }), out)]).toEqual([50, 50])
    expect([index.nearest(21, 0, 0, 1e12, out), ...out]).toEqual([50, 10, 11, 9])
    expect([index.alongRay(500, 0, 0, -3, 0, 0, 999, out), ...out]).toEqual([50, 49, 48, 47])
    expect([index.closePairs(0, out.fill(7)), ...out]).toEqual([49, 0, 1, 7])
  })

  test('an empty index matches nothing', () => {
    const index = inARow(1)
    index.delete(0)
    const answers = [
      ask(index, 'withinRadius', 0, 0, 0, 9),
      ask(index, 'nearest', 0, 0, 0, 3),
      ask(index, 'closePairs', 9),
    ]
    expect([index.count, index.has(0), ...answers]).toEqual([0, false, [], [], []])
  })

  test('rays meet the spheres that those of three.js meet, in the same order', () => {
    const random = createRandom(3)
    const spheres = Array.from({ length: 2000 }, () => new Sphere(new Vector3(...SCENES.uniform(random)), random(1, 4)))
    const index = create({ capacity: 2000 })
    for (const [id, { center, radius }] of spheres.entries()) index.set(id, ...center, radius)
    for (let i = 0; i < 30; i++) {
      const origin = new Vector3(...SCENES.uniform(random)).setLength(120)
      const ray = new Ray(origin, origin.clone().negate().normalize())
      const entries = spheres.map((sphere) => ray.intersectSphere(sphere, new Vector3())?.distanceTo(origin))
      const expected = [...entries.keys()].filter((id) => entries[id] < 150).sort((a, b) => entries[a] - entries[b])
      expect(ask(index, 'alongRay', ...origin, ...ray.direction, 150)).toEqual(expected)
    }
  })

  test.each([
    [(index) => index.set(1, NaN, 0, 0, 1), 'centre of sphere 1 is (NaN, 0, 0)'],
    [(index) => index.set(7, 0, 0, -Infinity, 1), 'centre of sphere 7 is (0, 0, -Infinity)'],
    [(index) => index.set(1, 0, 0, 0, -1), 'radius of sphere 1 is -1'],
    [(index) => index.set(1, 0, 0, 0), 'radius of sphere 1 is undefined'],
    [(index) => index.set(100, 0, 0, 0, 1), "id 100 is not a whole number below the index's capacity of 100"],
    [(index) => index.delete(-1), 'id -1'],
    [(index) => index.build({ x: [0, 1, 2], y: [0, 0, NaN], z: [0, 0, 0], radius: 1 }, 3), 'sphere 2 is (2, NaN, 0)'],
    [(index) => index.build({ x: [0, 1], y: [0, 0], z: [0, 0], radius: Float32Array.of(1, -2) }, 2), 'sphere 1 is -2'],
    [(index) => index.build({ x: [0], y: [0], z: [0], radius: 1 }, 1, [5]), 'sphere 5 is (undefined'],
    [(index) => ask(index, 'withinRadius', 0, NaN, 0, 1), 'centre is (0, NaN, 0)'],
    [(index) => ask(index, 'withinRadius', 0, 0, 0, Infinity), 'radius is Infinity'],
    [(index) => ask(index, 'withinBox', 1, 0, 0, 0, 0, 0), 'inside out'],
    [(index) => ask(index, 'alongRay', 0, 0, 0, 0, 0, 0, 1), 'has no length'],
    [(index) => ask(index, 'nearest', 0, 0, 0, 1.5), 'but is 1.5'],
    [(index) => ask(index, 'closePairs', -1), 'gap between pairs is -1'],
  ])('%s is refused, and changes nothing', (mistake, message) => {
    const index = inARow(5)
    const before = new Uint8Array(index.save())
    expect(() => mistake(index)).toThrow(message)
    expect([new Uint8Array(index.save()), ask(index, 'nearest', 9, 0, 0, 9)]).toEqual([before, [4, 3, 2, 1, 0]])
  })

  test('a full arena is named, and the index works once there is room', () => {
    const arena = createArena({ bytes: 1 << 16 })
    const index = inARow(100, { arena })
    const hog = arena.allocate(Uint8Array, arena.bytes - arena.usedBytes - 1024)
    expect(() => ask(index, 'withinRadius', 0, 0, 0, 0)).toThrow('has no room')
    arena.free(hog)
    expect(ask(index, 'withinRadius', 0, 0, 0, 0)).toEqual([0])
    index.dispose()
    expect(() => index.set(0, 0, 0, 0, 0)).toThrow('disposed')
    expect(() => ask(index, 'nearest', 0, 0, 0, 1)).toThrow('disposed')
  })

  // Work that grew with the square of these counts would not finish.
  test.each(['in one place', 'on a line', 'at every scale', 'too far for cells'])(
    '200,000 spheres %s stay exact',
    (scene) => {
      const random = createRandom(2)
      const index = create({ capacity: 200_000 })
      const model = new BruteForce()
      const out = new Uint32Array(4)
      for (let id = 0; id < 200_000; id++) {
        const sphere = [...SCENES[scene](random), id % 40_000 ? 0 : 1e6]
        for (const target of [index, model]) target.set(id, ...sphere)
      }
      for (let i = 0; i < 25_000; i++) index.nearest(...SCENES[scene](random), 4, out)
      const point = SCENES[scene](random)
      expect(ask(index, 'nearest', ...point, 4)).toEqual(model.nearest(...point, 4))
      expect(
        ask(index, 'withinRadius', ...point, 0.5)
          .sort((a, b) => a - b)
          .join(),
      ).toBe(model.withinRadius(...point, 0.5).join())
    },
  )

  test('a crowd with an outlier at every scale fits in the arena that an index makes for itself', () => {
    const index = create({ capacity: 5000 })
    for (let id = 0; id < 5000; id++) {
      const far = id < 1320 ? 2 ** (id - (id % 3) - 990) : 0
      index.set(id, ...[0, 1, 2].map((axis) => (axis === id % 3 ? far : 0)), 0)
    }
    expect(ask(index, 'nearest', 2 ** 327, 0, 0, 1)).toEqual([1317])
  })

  test('memory per sphere does not grow from 100,000 to a million', () => {
    const [small, large] = [1e5, 1e6].map((count) => {
      const random = createRandom(4)
      const [x, y, z] = [0, 1, 2].map(() => new Float64Array(count).map(() => random(0, 2 * Math.cbrt(count))))
      const index = create({ capacity: count })
      index.build({ x, y, z, radius: 0 }, count)
      return index.arena.usedBytes / count
    })
    expect(large / small).toBeLessThan(1.05)
  })
})

test('with a cell size of 32, x = -1 and x = -32 are both in cell -1', () => {
  const grid = createGrid({ cellSize: 32, capacity: 4 })
  const xs = [-33, -32, -1, 0]
  for (const [id, x] of xs.entries()) grid.set(id, x, 0, 0, 0)
  expect([...xs, -0].map((x) => grid.cellOf(x))).toEqual([-2, -1, -1, 0, 0])
  expect(ask(grid, 'withinBox', -32, 0, 0, -1, 0, 0).sort()).toEqual([1, 2])
})

test('500 standalone indexes in one Chromium page all work', async (context) => {
  const { page } = await openPage(context)
  await addModule(page, 'spatial', 'packages/spatial/src/index.ts')
  const results = await page.evaluate(() => {
    // V8 collects garbage several times before each refusal. No memory is freed here, so its first refusal stands.
    let refusal
    WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
      construct(Memory, options) {
        if (refusal) throw refusal
        try {
          return new Memory(...options)
        } catch (error) {
          refusal = error
          throw error
        }
      },
    })
    const indexes = Array.from({ length: 500 }, (_, i) =>
      (i % 2 ? spatial.createGrid : spatial.createOctree)({ cellSize: 2, capacity: 1000 }),
    )
    for (const [i, index] of indexes.entries()) for (let id = 0; id < 1000; id++) index.set(id, id - i, 0, 0, 0)
    const out = new Uint32Array(1)
    return indexes.map((index) => ({
      kernels: index.arena.kernels,
      found: [index.withinRadius(0, 0, 0, 0.5, out), out[0]],
    }))
  })
  expect(results.map(({ found }) => found)).toEqual(results.map((_, i) => [1, i]))
  expect(results[0].kernels).toBe('simd')
})

describe('saved indexes', () => {
  // Version 1: a planar grid with a cell size of 8 and a capacity of 10, which must always load.
  const VERSION_1 =
    'RkZJWAEAAAAdJSKbAgAAAAoAAAACAAAAAAAAAAAAIEACAAAAAAAAAAAA+L8AAAAAAAAAAAAAAAAAABBAAAAAAAAA0D8HAAAAAAAAAGXNzUEAAAAAAAAAAAAAAAAAANA/AAAAAAAA0D8='
  const saved = () => Uint8Array.from(Buffer.from(VERSION_1, 'base64'))

  test('version 1 loads whole, and saves as the same bytes', () => {
    const index = loadIndex(saved())
    expect([
      index.capacity,
      index.cellSize,
      ask(index, 'nearest', 0, 99, 0, 9),
      ask(index, 'withinRadius', 1e9, 0, 0.5, 0),
    ]).toEqual([10, 8, [2, 7], [7]])
    expect(new Uint8Array(index.save())).toEqual(saved())
  })

  test('a worker answers from a transferred buffer', async () => {
    const source = `import(${JSON.stringify(join(root, 'packages/spatial/dist/index.js'))}).then(({ loadIndex }) => {
      const { parentPort, workerData } = require('node:worker_threads')
      const out = new Uint32Array(2)
      loadIndex(workerData).nearest(2e9, 0, 0, 2, out)
      parentPort.postMessage([...out])
    })`
    const buffer = loadIndex(saved()).save()
    const worker = new Worker(source, { eval: true, workerData: buffer, transferList: [buffer] })
    expect(await new Promise((resolve, reject) => worker.on('message', resolve).on('error', reject))).toEqual([7, 2])
  })

  test('any cut or changed byte is refused', () => {
    fc.assert(
      fc.property(fc.nat(saved().length - 1), fc.integer({ min: 1, max: 255 }), (at, change) => {
        expect(() => loadIndex(saved().subarray(0, at))).toThrow("can't be loaded as a spatial index")
        expect(() => loadIndex(saved().with(at, saved()[at] ^ change))).toThrow("can't be loaded as a spatial index")
      }),
      { numRuns: 300 },
    )
    expect(() => loadIndex(saved().with(4, 2))).toThrow('it has version 2')
  })
})
