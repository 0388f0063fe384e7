import { allOf, anyOf, createSingleLevel, defineLadder, nextLevel, significanceOf } from '@farfield/lod'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { columnsOf, expectedLevel, filledLevels, ladderOf, nearLadder, plans, row } from './support.js'

const near = nearLadder([100, 400], { axis: 'distance', dwell: 1 })
const noticed = defineLadder({ axis: 'attention', finer: 'above', thresholds: [0.5], band: 0, fade: 2 })

test('any, all and scores equal a switch per boundary: in the kernel, its twin, and on single values', () => {
  const frames = fc.array(fc.array(row, { minLength: 19, maxLength: 19 }), { minLength: 3, maxLength: 5 })
  fc.assert(
    fc.property(plans, frames, (plan, frames) => {
      const ladder = ladderOf(plan)
      const both = ['simd', 'scalar'].map((kernels) => filledLevels(ladder, 19, { kernels }))
      const single = createSingleLevel(ladder)
      let before = []
      for (const rows of frames) {
        const expected = rows.map((values, id) => expectedLevel(plan, values, before[id]))
        for (const levels of both) {
          levels.choose(columnsOf(rows))
          expect([...levels.level]).toEqual(expected)
        }
        expect(rows.map((values, id) => nextLevel(ladder, values, before[id]))).toEqual(expected)
        expect(single.choose(rows[0])).toBe(expected[0])
        before = expected
      }
    }),
  )
})

test('significance is above 1 exactly when a new thing would reach the level', () => {
  fc.assert(
    fc.property(plans, row, (plan, values) => {
      const ladder = ladderOf(plan)
      for (let level = 0; level < ladder.coarsest; level++) {
        expect(significanceOf(ladder, values, level) > 1).toBe(expectedLevel(plan, values) <= level)
      }
    }),
    { numRuns: 300 },
  )
})

test('significance doubles at half the distance, and follows the stronger part of any and the weaker of all', () => {
  const values = { distance: 50, attention: 0.25 }
  expect([near, anyOf(near, noticed), allOf(near, noticed)].map((each) => significanceOf(each, values))).toEqual([
    2, 2, 0.5,
  ])
})

test('a combination takes the longest dwell and fade, and the most levels', () => {
  expect(anyOf(near, noticed)).toMatchObject({ axes: ['distance', 'attention'], coarsest: 2, dwell: 1, fade: 2 })
})

test.each(['simd', 'scalar'])('one number stands for all things, and NaN names its axis: %s', (kernels) => {
  const scored = defineLadder({ axis: { size: { weight: 1 }, skill: { weight: 1 } }, finer: 'above', thresholds: [1] })
  const levels = filledLevels(anyOf(noticed, scored), 2, { kernels })
  levels.choose({ attention: 0, size: [0.1, 0.9], skill: 0.5 }, 0)
  expect([...levels.level]).toEqual([1, 0])
  expect(() => levels.choose({ attention: 1, size: [0, NaN], skill: 0 }, 1)).toThrow('"size" of thing 1 is NaN')
  expect(() => levels.choose({ attention: 1, size: [0, 0] }, 1)).toThrow('"skill", which was not given')
  expect([...levels.level]).toEqual([1, 0])
})

test.each([
  ['at least one ladder', () => anyOf()],
  ['at least one threshold', () => allOf(near, nearLadder([]))],
  ['at least one axis', () => nearLadder([1], { axis: {} })],
  ['must differ', () => nearLadder([1], { axis: { a: { weight: 1, from: 1 } } })],
  ['weight of a must be', () => nearLadder([1], { axis: { a: { weight: NaN } } })],
  ['{ distance, attention }', () => nextLevel(anyOf(near, noticed), 5)],
  ['"attention" is undefined', () => nextLevel(anyOf(near, noticed), { distance: 5 })],
  ['"distance" is NaN', () => nextLevel(near, NaN)],
])('refused: %s', (message, act) => {
  expect(act).toThrow(message)
})
