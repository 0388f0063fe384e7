import { createGrid } from '@farfield/spatial'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const coordinate = fc.integer({ min: -40, max: 40 })
const sphere = fc.tuple(coordinate, coordinate, coordinate, fc.nat(6))

test('radius queries equal brute force', () => {
  const scenes = fc.array(sphere, { maxLength: 300, size: 'max' })
  fc.assert(
    fc.property(
      scenes,
      sphere,
      fc.constantFrom(0.5, 7, 32),
      fc.constantFrom(0, -1e12),
      (scene, query, cellSize, shift) => {
        const grid = createGrid({ cellSize, capacity: 300 })
        const column = (i, by) => scene.map((row) => row[i] + by)
        const out = new Uint32Array(300)
        const [x, y, z, size] = query
        grid.build(
          { x: column(0, shift), y: column(1, shift), z: column(2, shift), radius: column(3, 0) },
          scene.length,
        )
        const found = grid.withinRadius(x + shift, y + shift, z + shift, size * 4, out)
        const touches = ([a, b, c, r]) => (a - x) ** 2 + (b - y) ** 2 + (c - z) ** 2 <= (r + size * 4) ** 2
        expect([...out.subarray(0, found).sort()]).toEqual([...scene.keys()].filter((id) => touches(scene[id])))
      },
    ),
    { numRuns: 400 },
  )
})

test('a bad sphere is named, and the grid stays as it was', () => {
  const grid = createGrid({ cellSize: 1, capacity: 2 })
  grid.build({ x: [9, 0], y: [0, 0], z: [0, 0], radius: 0 }, 1, [1])
  expect(() => grid.build({ x: [5, NaN], y: [0, 0], z: [0, 0], radius: 0 }, 2)).toThrow('Sphere 1 is at (NaN, 0, 0)')
  const out = new Uint32Array(2)
  expect([grid.withinRadius(0, 0, 0, 0, out), out[0]]).toEqual([1, 1])
})
