import { FarfieldError } from '@farfield/base'
import { createTiling } from '@farfield/spatial'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'

const AXES = ['x', 'y', 'z', 'w']
const KINDS = {
  square: { shape: 'square' },
  'square with diagonals': { shape: 'square', diagonals: true },
  hex: { shape: 'hex' },
  triangle: { shape: 'triangle' },
}
const real = (reach) => fc.integer({ min: -reach * 997, max: reach * 997 }).map((n) => n / 997)
const over = (axes, value) => fc.record(Object.fromEntries(axes.map((axis) => [axis, value])))

function optionsOf(kind) {
  const axesInUse =
    kind.shape === 'square'
      ? fc.subarray(AXES, { minLength: 1 })
      : fc.subarray(['y', 'w']).map((stacked) => ['x', 'z', ...stacked])
  return axesInUse
    .chain((axes) =>
      fc.record({
        size: over(axes, fc.integer({ min: 1, max: [30, 13, 6, 4][axes.length - 1] })),
        min: over(axes, fc.oneof(fc.integer({ min: -9, max: 3 }), fc.constantFrom(-(2 ** 28), 2 ** 28 - 31))),
        origin: over(AXES, real(50)),
        spacing: fc.constantFrom(1, 0.3, 16),
      }),
    )
    .filter(({ size }) => kind.shape !== 'triangle' || size.x > 1)
    .map((options) => ({ ...kind, ...options }))
}

const tilesOf = (tiling) => Array.from({ length: tiling.count }, (_, tile) => tile)
const minus = (a, b) => a.map((part, i) => part - b[i])
const dot = (a, b) => a.reduce((sum, part, i) => sum + part * b[i], 0)

function read(tiling, method, tile, type = Float64Array) {
  const out = new type(4)
  tiling[method](tile, out)
  return [...out]
}
const centreOf = (tiling, tile) => read(tiling, 'writeCentre', tile)

function query(tiling, method, ...given) {
  const out = new Uint32Array(Math.min(tiling.count, 5000))
  return [...out.subarray(0, tiling[method](...given, out))]
}

/** The oracle: tiles are neighbours if their centres are one spacing apart, and distance is a search over that. */
function survey(options) {
  const tiling = createTiling(options)
  const centres = tilesOf(tiling).map((tile) => centreOf(tiling, tile).map((part) => part / options.spacing))
  const norm = options.diagonals ? (d) => Math.max(...d.map(Math.abs)) : (d) => Math.hypot(...d)
  const around = (tile) => tilesOf(tiling).filter((to) => Math.abs(norm(minus(centres[tile], centres[to])) - 1) < 1e-4)
  function search(start) {
    const steps = new Map([[start, 0]])
    for (const [tile, far] of steps) for (const next of around(tile)) if (!steps.has(next)) steps.set(next, far + 1)
    return tilesOf(tiling).map((tile) => steps.get(tile))
  }
  return { tiling, around, search }
}

describe.each(Object.entries(KINDS))('%s', (_, kind) => {
  test('neighbours, distances, rings and discs equal a breadth-first search', () => {
    fc.assert(
      fc.property(optionsOf(kind), fc.nat(), (options, pick) => {
        const { tiling, around, search } = survey(options)
        const tiles = tilesOf(tiling)
        const start = pick % tiling.count
        const steps = search(start)
        expect(query(tiling, 'neighbours', start)).toEqual(around(start))
        expect(tiles.map((tile) => tiling.distance(start, tile))).toEqual(steps)
        for (const far of [...new Set(steps), Math.max(...steps) + 1, 2 ** 31 - 1]) {
          expect(query(tiling, 'ring', start, far)).toEqual(tiles.filter((tile) => steps[tile] === far))
          expect(query(tiling, 'within', start, far)).toEqual(tiles.filter((tile) => steps[tile] <= far))
        }
      }),
    )
  })

  test('a line is a shortest chain of neighbours, and the same both ways', () => {
    fc.assert(
      fc.property(optionsOf(kind), fc.nat(), fc.nat(), (options, a, b) => {
        const { tiling, around, search } = survey(options)
        const [from, to] = [a % tiling.count, b % tiling.count]
        const line = query(tiling, 'line', from, to)
        expect([line[0], line.at(-1), line.length]).toEqual([from, to, search(from)[to] + 1])
        for (let i = 1; i < line.length; i++) expect(around(line[i - 1])).toContain(line[i])
        expect(query(tiling, 'line', to, from)).toEqual(line.toReversed())
      }),
    )
  })

  test.each([
    [{ x: 300, z: 300 }, kind.shape === 'triangle' ? 1.25 : 0.71],
    [{ x: 2, z: 300 }, 1],
    [{ x: 90, y: 90, z: 90, w: 90 }, kind.shape === 'triangle' ? 1.75 : 1.25],
  ])('a long line in %o strays at most %d spacings', (size, limit) => {
    const tiling = createTiling({ ...kind, size, min: { x: -41, z: -50 } })
    const anyTile = fc.noBias(fc.nat(tiling.count - 1))
    fc.assert(
      fc.property(anyTile, anyTile, (from, to) => {
        const start = centreOf(tiling, from)
        const heading = minus(centreOf(tiling, to), start)
        const strays = query(tiling, 'line', from, to).map((tile) => {
          const offset = minus(centreOf(tiling, tile), start)
          return dot(offset, offset) - dot(offset, heading) ** 2 / (dot(heading, heading) || 1)
        })
        expect(Math.max(...strays)).toBeLessThanOrEqual(limit ** 2 + 1e-6)
      }),
    )
  })

  test('a point is in the tile with the nearest centre, or in none if that is past the edge', () => {
    const met = new Set()
    fc.assert(
      fc.property(optionsOf(kind), fc.nat(), fc.tuple(...AXES.map(() => real(1))), (options, pick, offset) => {
        const tiling = createTiling(options)
        const point = centreOf(tiling, pick % tiling.count).map((part, i) => part + offset[i] * options.spacing)
        // The tiles around that one, whether or not the field has them.
        const used = Object.keys(options.size)
        const each = (value) => Object.fromEntries(used.map((axis) => [axis, value(axis)]))
        const home = read(tiling, 'writeCoordinates', pick % tiling.count, Int32Array)
        const corner = (axis) => Math.min(Math.max(home[AXES.indexOf(axis)] - 2, -(2 ** 28)), 2 ** 28 - 5)
        const around = createTiling({ ...options, size: each(() => 5), min: each(corner) })
        const gap = (tile) =>
          Math.hypot(...minus(centreOf(around, tile), point).filter((_, i) => AXES[i] in options.size))
        const [[nearest, least], [, next]] = tilesOf(around)
          .map((tile) => [tile, gap(tile)])
          .sort((a, b) => a[1] - b[1])
        fc.pre(next - least > 1e-4 && home.every((part) => part > 1 - 2 ** 28))
        const expected = tiling.tileOf(...read(around, 'writeCoordinates', nearest, Int32Array))
        met.add(expected < 0)
        expect(tiling.tileAt(...point)).toBe(expected)
      }),
      { numRuns: 300 },
    )
    expect(met.size).toBe(2)
  })

  test('coordinates and jittered centres lead back to their tile', () => {
    fc.assert(
      fc.property(optionsOf(kind), fc.nat(), (options, seed) => {
        const tiling = createTiling({ ...options, jitter: 1, seed })
        const tiles = tilesOf(tiling)
        expect(tiles.map((tile) => tiling.tileAt(...centreOf(tiling, tile)))).toEqual(tiles)
        expect(tiles.map((tile) => tiling.tileOf(...read(tiling, 'writeCoordinates', tile, Int32Array)))).toEqual(tiles)
      }),
    )
  })

  test('a point on a side or a corner goes to a tile that touches it', () => {
    const tiling = createTiling({ ...kind, size: { x: 21, z: 21 }, min: { x: -10, z: -10 } })
    const centres = tilesOf(tiling).map((tile) => centreOf(tiling, tile))
    const [dx, dz] = { square: [0.5, 0.5], hex: [0.25, Math.sqrt(3) / 12], triangle: [Math.sqrt(3) / 4, 0.25] }[
      kind.shape
    ]
    for (let i = 0; i < 625; i++) {
      const point = [((i % 25) - 12) * dx, 0, (Math.floor(i / 25) - 12) * dz, 0]
      const gaps = centres.map((centre) => Math.hypot(...minus(centre, point)))
      expect(gaps[tiling.tileAt(...point)]).toBeCloseTo(Math.min(...gaps), 9)
    }
  })
})

test.each([
  ['square', { x: 5 }, false, 2],
  ['square', { x: 5, z: 5 }, false, 4],
  ['square', { x: 5, y: 5, z: 5 }, true, 26],
  ['square', { x: 5, y: 5, z: 5, w: 5 }, true, 80],
  ['hex', { x: 5, z: 5 }, false, 6],
  ['hex', { x: 5, y: 5, z: 5 }, false, 8],
  ['triangle', { x: 5, z: 5 }, false, 3],
])('an inner %s in %o, diagonals %s, has %d neighbours', (shape, size, diagonals, count) => {
  const tiling = createTiling({ shape, size, diagonals })
  expect(query(tiling, 'neighbours', tiling.tileOf(2, 2, 2, 2))).toHaveLength(count)
})

test('tiles are laid out and numbered as documented', () => {
  const size = { x: 4, y: 2, z: 3, w: 2 }
  const place = (shape) => {
    const tiling = createTiling({ shape, size, min: { z: -1 }, spacing: 2, origin: { y: 10 } })
    return centreOf(tiling, tiling.tileOf(2, 1, -1, 1))
  }
  expect(place('square')).toEqual([4, 12, -2, 2])
  expect(place('hex')).toEqual([5, 12, -Math.sqrt(3), 2])
  expect(place('triangle')).toEqual([2 * Math.sqrt(3), 12, -2, 2])
  const tiling = createTiling({ size })
  const units = AXES.map((_, axis) => tiling.tileOf(...AXES.map((_, i) => Number(i === axis))))
  expect(units).toEqual([1, 12, 4, 24])
  expect([tiling.tileOf(4, 0, 0), tiling.tileOf(0, 0, -1), tiling.tileAt(2 ** 32, 0, 0)]).toEqual([-1, -1, -1])
})

test('the last of two billion tiles works', () => {
  const tiling = createTiling({ shape: 'hex', size: { x: 46340, z: 46340 } })
  const last = tiling.count - 1
  expect(tiling.tileAt(...centreOf(tiling, last))).toBe(last)
  expect(query(tiling, 'neighbours', last)).toEqual([last - 46340, last - 1])
})

test('a short array gets the first tiles, and the count is still whole', () => {
  const tiling = createTiling({ shape: 'hex', size: { x: 9, z: 9 } })
  for (const [method, ...given] of [
    ['neighbours', 40],
    ['ring', 40, 2],
    ['within', 40, 2],
    ['line', 80, 0],
  ]) {
    const out = new Uint32Array(2)
    const whole = query(tiling, method, ...given)
    expect([tiling[method](...given, out), ...out]).toEqual([whole.length, ...whole.slice(0, 2)])
  }
})

/** MurmurHash3_x86_32 in big integers, so that it shares nothing with the package. */
function murmur(seed, words) {
  const wrap = (n) => BigInt.asUintN(32, n)
  const spin = (n, by) => wrap((n << by) | (n >> (32n - by)))
  let hash = BigInt(seed)
  for (const word of words) {
    hash = wrap(spin(hash ^ wrap(spin(wrap(BigInt(word) * 0xcc9e2d51n), 15n) * 0x1b873593n), 13n) * 5n + 0xe6546b64n)
  }
  hash ^= BigInt(words.length * 4)
  hash = wrap((hash ^ (hash >> 16n)) * 0x85ebca6bn)
  hash = wrap((hash ^ (hash >> 13n)) * 0xc2b2ae35n)
  return hash ^ (hash >> 16n)
}

test('jitter is the documented hash of the seed and the coordinates, whatever the bounds', () => {
  const anyOptions = fc.oneof(...Object.values(KINDS).map(optionsOf))
  fc.assert(
    fc.property(anyOptions, fc.nat(), fc.integer({ min: 0, max: 2 ** 32 - 1 }), (options, pick, seed) => {
      const plain = createTiling(options)
      const tile = pick % plain.count
      const at = read(plain, 'writeCoordinates', tile, Int32Array)
      const moved = minus(centreOf(createTiling({ ...options, jitter: 0.75, seed }), tile), centreOf(plain, tile))
      AXES.forEach((axis, i) => {
        const top = Number(BigInt.asIntN(16, murmur(seed, [...at, i]) >> 16n))
        const reach = options.shape === 'square' || i % 2 ? 0.5 : 0.35
        expect(moved[i] / options.spacing).toBeCloseTo(
          axis in options.size ? ((top + 0.5) / 32768) * 0.75 * reach : 0,
          6,
        )
      })
    }),
  )
})

test.each([
  [{ shape: 'toString' }, "but is 'toString'"],
  [{ size: undefined }, 'size must be an object of x, y, z or w, but is undefined'],
  [{ size: [3, 3] }, 'but is [3,3]'],
  [{ size: {} }, 'names no axis'],
  [{ size: { x: 0 } }, 'size.x must be a whole number from 1'],
  [{ size: { x: 65536, z: 65536 } }, 'but is 4294967296'],
  [{ min: { z: 0.5 } }, 'min.z'],
  [{ min: { y: 2 } }, 'min.y is 2, but its size has no y'],
  [{ origin: { w: Number.NaN } }, 'origin.w'],
  [{ spacing: 0 }, 'spacing'],
  [{ jitter: 1.5 }, 'from 0 to 1, but is 1.5'],
  [{ seed: -1 }, 'seed'],
  [{ shape: 'hex', size: { x: 3, y: 3 } }, 'needs x and z'],
  [{ shape: 'hex', diagonals: true }, 'Only squares'],
  [{ shape: 'triangle', size: { x: 1, z: 5 } }, 'at least 2'],
])('the options %o are refused', (options, message) => {
  const create = () => createTiling({ size: { x: 3, z: 3 }, ...options })
  expect(create).toThrow(FarfieldError)
  expect(create).toThrow(message)
})

test('bad tiles, points and distances are refused, and nothing is written', () => {
  const tiling = createTiling({ size: { x: 3, z: 3 } })
  const out = new Uint32Array(9).fill(7)
  for (const tile of [-1, 9, 0.5, Number.NaN]) {
    const message = `A tile must be a whole number from 0 to 8, but is ${tile}.`
    for (const method of ['neighbours', 'writeCentre', 'writeCoordinates']) {
      expect(() => tiling[method](tile, out)).toThrow(message)
    }
    for (const method of ['ring', 'within', 'line', 'distance'])
      expect(() => tiling[method](tile, 1, out)).toThrow(message)
    expect(() => tiling.line(1, tile, out)).toThrow(message)
  }
  expect(() => tiling.ring(0, -1, out)).toThrow('but is -1')
  expect(() => tiling.within(0, 1.5, out)).toThrow('but is 1.5')
  expect(() => tiling.tileAt(0, 0, Number.NaN)).toThrow('(0, 0, NaN, 0)')
  expect(() => tiling.tileOf(1, 2)).toThrow('(1, 2, undefined, 0)')
  expect(() => tiling.writeCentre(0, new Float64Array(2))).toThrow('its length is 2')
  expect(out).toEqual(new Uint32Array(9).fill(7))
})
