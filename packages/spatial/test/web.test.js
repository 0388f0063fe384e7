import { createArena, FarfieldError } from '@farfield/base'
import { createWeb } from '@farfield/spatial/experimental'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'
import { Cells } from '../src/web/cells'
import { linkCells } from '../src/web/links'
import { NeighbourSearch } from '../src/web/neighbours'

const columnsOf = (rows) => ({ x: rows.map(([x]) => x), y: rows.map(([, y]) => y), z: rows.map(([, , z]) => z) })
const squared = ([a, b, c], [x, y, z]) => (a - x) * (a - x) + (b - y) * (b - y) + (c - z) * (c - z)
const triples = (part) => fc.tuple(part, part, part)

/** Each turns a point of the cube ±10, and its index, into a point of a scene. */
const SCENES = {
  uniform: (point) => point,
  clustered: (point, i) => point.map((part, axis) => part ** 3 / 1000 + (((i % 7) * (axis + 3)) % 7) * 3 - 9),
  coincident: (_, i) => [i % 3 ? 1 : 2, 1, 1],
  collinear: ([x]) => [x, x * 0.999, 0],
  coplanar: ([x, , z]) => [x, 0.5 * x + 0.49 * z, z],
  lattice: (point) => point.map(Math.round),
  'two far clusters': ([x, y, z], i) => [x + (i % 2) * 1e7, y, z],
  'crossed rows': ([x], i) => (i % 2 ? [x, 0, 0] : [0, x, 25]),
  'far from the origin': (point) => point.map((part) => part + 1e9),
  'adjacent floats': (point) => point.map((part) => 2 ** 52 + Math.round(part / 4)),
  'every magnitude': (point) => point.map((part) => Math.sign(part) * 2 ** (Math.abs(part) * 100 - 600)),
}

function expectExact(web, rows, start, centre, radius) {
  const out = new Uint32Array(rows.length + 1)
  const found = web.withinRadius(start, ...centre, radius, out)
  const wanted = [...rows.keys()].filter((id) => squared(rows[id], centre) <= radius * radius)
  expect(out.subarray(0, found).sort().join()).toBe(wanted.join())
  return found
}

test.each(Object.entries(SCENES))('%s: any query from any start equals brute force', (_, shape) => {
  const cube = triples(between(-10, 10))
  const query = fc.tuple(fc.nat(9999), fc.nat(9999), cube, fc.constantFrom(0, 0.1, 1, 30), between(0, 6), fc.nat(2))
  const scenes = fc.array(cube, { minLength: 1, maxLength: 400, size: 'max' })
  fc.assert(
    fc.property(scenes, fc.array(query, { minLength: 30, maxLength: 30 }), (points, queries) => {
      const rows = points.map(shape)
      const web = createWeb(columnsOf(rows), rows.length)
      for (const [start, near, offset, scale, radius, kind] of queries) {
        const anchor = rows[near % rows.length]
        const centre = anchor.map((part, axis) => part + Math.round(offset[axis] * 2) * scale)
        const touching = Math.sqrt(squared(anchor, centre))
        expectExact(web, rows, start % rows.length, centre, [radius, Math.round(radius), touching][kind])
      }
      web.dispose()
    }),
    { numRuns: 25 },
  )
})

test.each(Object.entries(SCENES))('%s: a large scene stays exact, with few links a thing', (_, shape) => {
  const rows = fc.sample(triples(between(-10, 10)), 10_000).map(shape)
  const web = createWeb(columnsOf(rows), rows.length)
  for (let i = 0; i < 20; i++) expect(expectExact(web, rows, i * 499, rows[i], i / 8)).toBeGreaterThan(0)
  expect(linkCells(new Cells(columnsOf(rows), rows.length)).targets.length).toBeLessThan(rows.length * 22)
})

test('each thing links to its nearest neighbour in each of six directions', () => {
  fc.assert(
    fc.property(fc.array(triples(fc.integer({ min: -9, max: 9 })), { maxLength: 120, size: 'max' }), (rows) => {
      const cells = new Cells(columnsOf(rows), rows.length)
      const { firsts, targets } = linkCells(cells)
      const placeOf = (cell) => rows[cells.ids[cells.firsts[cell]]]
      for (let cell = 0; cell < cells.count; cell++) {
        if (cells.uppers[cell]) continue
        const here = placeOf(cell)
        const nearest = [...new NeighbourSearch(cells).around(cell)]
        const wanted = nearest.map((_, way) => {
          const isThatWay = (row) => {
            const offset = row.map((part, axis) => part - here[axis])
            return offset[way % 3] * (way < 3 ? -1 : 1) >= Math.max(1, ...offset.map(Math.abs))
          }
          return Math.min(...rows.filter(isThatWay).map((row) => squared(row, here)))
        })
        expect(nearest.map((other) => (other < 0 ? Infinity : squared(placeOf(other), here)))).toEqual(wanted)
        const links = targets.slice(firsts[cell], firsts[cell + 1])
        expect(nearest.filter((other) => other >= 0 && !links.includes(other))).toEqual([])
      }
    }),
    { numRuns: 40 },
  )
})

test('a walk crosses a face with many cells beyond it, to things that none of its neighbours leads to', () => {
  const rows = Array.from({ length: 200 }, (_, i) => (i < 100 ? [i - 50, 0, 0] : [0, i - 150, 120]))
  const web = createWeb(columnsOf(rows), 200)
  for (let start = 0; start < 100; start += 9) expect(expectExact(web, rows, start, [0, 200, 120], 175)).toBe(25)
})

const row = columnsOf(Array.from({ length: 100 }, (_, i) => [i, 0, 0]))

test('a short array gets the full count, and the next start is beside the query', () => {
  const web = createWeb(row, 100)
  const out = new Uint32Array(2)
  expect([web.withinRadius(0, 70, 0, 0, 3, out), web.nextStart]).toEqual([7, 70])
  expect(out.every((id) => Math.abs(id - 70) <= 3)).toBe(true)
  expect([web.withinRadius(70, 20.2, 50, 0, 1, out), web.nextStart]).toEqual([0, 20])
  expect(createWeb(row, 0).withinRadius(0, 0, 0, 0, 9, out)).toBe(0)
})

test('marks from an old walk hide nothing when the count of walks wraps', () => {
  const web = createWeb(row, 100)
  const out = new Uint32Array(0)
  for (const idle of [65_534, 65_535]) {
    expect(web.withinRadius(90, 90, 0, 0, 5, out)).toBe(11)
    for (let i = 0; i < idle; i++) web.withinRadius(0, 0, 0, 0, 0, out)
  }
  expect(web.withinRadius(90, 90, 0, 0, 5, out)).toBe(11)
})

test('bad input is named, and a shared arena gets everything back', () => {
  const arena = createArena({ bytes: 12_000 })
  const web = createWeb(row, 3, { arena })
  const out = new Uint32Array(3)
  for (const [call, message] of [
    [() => createWeb({ x: [0, 1], y: [0, NaN], z: [0, 0] }, 2), 'Point 1 is at (1, NaN, 0)'],
    [() => createWeb(row, 101), 'The count is 101'],
    [() => createWeb(row, 100, { arena }), 'no room'],
    [() => web.withinRadius(3, 0, 0, 0, 1, out), /start .* is 3/],
    [() => web.withinRadius(0, 0, Infinity, 0, 1, out), 'A query is at (0, Infinity, 0)'],
    [() => web.withinRadius(0, 0, 0, 0, -1, out), /radius .* is -1/],
  ]) {
    expect(call).toThrow(FarfieldError)
    expect(call).toThrow(message)
  }
  web.dispose()
  expect(() => web.withinRadius(0, 0, 0, 0, 1, out)).toThrow('This web was disposed')
  expect(arena.usedBytes).toBe(0)
})
