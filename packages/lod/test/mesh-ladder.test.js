import { defineMeshLadder, nextLevel } from '@farfield/lod'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const meshWith = (error) => ({ positions: Float32Array.of(0, 2, 0), error })

test("a level's error never covers more than the pixels allowed, and no coarser level would do by a wide margin", () => {
  const errors = fc
    .array(fc.nat(40), { maxLength: 8 })
    .map((steps) => [0, ...steps.sort((a, b) => a - b).map((step) => step / 100)])
  fc.assert(
    fc.property(
      errors,
      fc.integer({ min: 1, max: 4 }),
      fc.integer({ min: 1, max: 3000 }),
      fc.nat(8),
      (errors, pixels, size, from) => {
        const ladder = defineMeshLadder({ levels: errors.map(meshWith) }, { pixels })
        const level = nextLevel(ladder, size, Math.min(from, ladder.coarsest))
        expect((errors[level] * size) / 4).toBeLessThanOrEqual(pixels * 1.001)
        expect(((errors[level + 1] ?? Infinity) * size) / 4).toBeGreaterThan(pixels / 1.102)
      },
    ),
    { numRuns: 500 },
  )
})

test('an impostor takes over below its size, whatever the meshes allow', () => {
  const ladder = defineMeshLadder({ levels: [0, 0.04, 1].map(meshWith), impostor: { pixels: 20 } })
  expect([200, 50, 15].map((size) => nextLevel(ladder, size, 0))).toEqual([0, 1, 3])
})
