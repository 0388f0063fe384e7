import { createArena, createView, setRotation } from '@farfield/base'
import { createCells, createGrid, createOctree } from '@farfield/spatial'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { screensOf } from '../../../test/support/screens.js'
import { randoms } from './houses.js'

function listed(index, view, hider) {
  const out = new Uint32Array(index.capacity)
  return [...out.subarray(0, index.withinView(view, out, hider))].sort((a, b) => a - b)
}

const INDEXES = [
  ['an octree', (options) => createOctree(options)],
  ['a grid', (options) => createGrid({ ...options, cellSize: 8 })],
  ['the twin of an octree', (options) => createOctree({ ...options, arena: createArena({ kernels: 'scalar' }) })],
]

test.each(INDEXES)('%s lists what is in view and not hidden, as its spheres come, move and go', (_, create) => {
  let [hidden, shown] = [0, 0]
  fc.assert(
    fc.property(randoms, fc.constantFrom(30, 3000), (random, capacity) => {
      const index = create({ capacity })
      const spheres = []
      const view = createView({ x: random(-50, 50), z: random(-50, 50), far: 150 })
      const walls = Array.from({ length: 4 }, () => [0, 1, 2, 3].map(() => random(-80, 80)))
      const hider = screensOf(walls, view)
      for (const changes of [capacity, 5, 400, 400]) {
        for (let i = 0; i < changes; i++) {
          const id = changes === capacity ? i : Math.floor(random(0, capacity))
          spheres[id] = [random(-100, 100), random(-9, 9), random(-100, 100), random(0, 1.7) ** 4]
          if (random() < 0.1) index.delete(id)
          else index.set(id, ...spheres[id])
        }
        setRotation(view, random(-3, 3), 0)
        const inView = listed(index, view)
        const expected = inView.filter((id) => !hider.hidesSphere(...spheres[id]))
        expect(listed(index, view, hider)).toEqual(expected)
        hidden += inView.length - expected.length
        shown += expected.length
      }
      index.dispose()
    }),
    { numRuns: 12 },
  )
  expect(Math.min(hidden, shown)).toBeGreaterThan(1000)
})

test.each(INDEXES.slice(0, 2))('%s asks about few of the spheres that are behind a wall', (_, create) => {
  const index = create({ capacity: 40_000 })
  for (let id = 0; id < 40_000; id++) index.set(id, 2 * (id % 200) - 200, 0, -2 * Math.floor(id / 200), 0.5)
  const view = createView({ y: 2 })
  const hider = screensOf([[-100, -20, 100, -20]], view)
  expect(listed(index, view, hider).length).toBeGreaterThan(50)
  expect(hider.asked).toBeLessThan(listed(index, view).length / 20)
})

test('cells cover a sphere only if they leave no hole in it, and do if they tile it', () => {
  const counts = [0, 0]
  fc.assert(
    fc.property(randoms, (random) => {
      const all = Array.from({ length: 64 }, (_, i) => ({ x: 4 * (i & 3), y: i & 12, z: (i >> 2) & 12 }))
      const holes = all.filter(() => random() < 0.05)
      const hulls = all
        .filter((min) => !holes.includes(min))
        .map((min) => ({ cell: 0, min, max: { x: min.x + 4, y: min.y + 4, z: min.z + 4 } }))
      const cells = createCells({ cellCount: 1, portals: [], hulls })
      for (let i = 0; i < 30; i++) {
        const [x, y, z, radius] = [random(0, 16), random(0, 16), random(0, 16), random(0, 5)]
        const toHole = (min) =>
          Math.hypot(...Object.entries({ x, y, z }).map(([k, at]) => Math.max(min[k] - at, at - min[k] - 4, 0)))
        const clearance = Math.min(x, y, z, 16 - x, 16 - y, 16 - z, ...holes.map(toHole))
        if (Math.abs(clearance - radius) < 1e-3) continue
        expect(cells.covers(x, y, z, radius, 0)).toBe(clearance > radius)
        counts[Number(clearance > radius)]++
      }
    }),
    { numRuns: 30 },
  )
  expect(Math.min(...counts)).toBeGreaterThan(100)
})
