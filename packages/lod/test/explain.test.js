import { anyOf, createBudget, createSingleLevel, defineLadder } from '@farfield/lod'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { columnsOf, expectedLevel, filledLevels, ladderOf, nearLadder, plans, row } from './support.js'

test('the reason is a band exactly when the level depends on where the thing came from', () => {
  const met = { band: 0, threshold: 0 }
  fc.assert(
    fc.property(plans, fc.array(row, { minLength: 4 }), (plan, rows) => {
      const levels = filledLevels(ladderOf(plan), 1)
      const single = createSingleLevel(levels.ladder)
      for (const values of rows) {
        levels.choose(columnsOf([values]))
        const level = single.choose(values)
        const reason = expectedLevel(plan, values, 0) === expectedLevel(plan, values) ? 'threshold' : 'band'
        expect(levels.explain(0)).toMatchObject({ level, wanted: level, reason })
        expect(levels.explain(0)).toEqual(single.explain())
        met[reason]++
      }
    }),
  )
  expect(Math.min(met.band, met.threshold)).toBeGreaterThan(50)
})

test('it names the axis that decides, not one that merely agrees', () => {
  const near = defineLadder({ axis: 'distance', finer: 'below', thresholds: [100] })
  const noticed = defineLadder({ axis: 'attention', finer: 'above', thresholds: [{ enter: 0.5, exit: 0.25 }] })
  const single = createSingleLevel(anyOf(near, noticed))
  const explainAt = (distance, attention) => {
    single.choose({ distance, attention })
    return single.explain().threshold
  }
  expect(explainAt(900, 0.3).axis).toBe('attention')
  expect(explainAt(900, 1)).toEqual({ axis: 'attention', value: 1, enter: 0.5, exit: 0.25 })
  expect(explainAt(100, 1).axis).toBe('attention')
  expect(explainAt(100, 0)).toEqual({ axis: 'distance', value: 100, enter: 95, exit: 105 })
})

test('it tells of pins, dwell, the budget and what is pending', () => {
  const budget = createBudget({ counts: [2] })
  const levels = filledLevels(nearLadder([100], { dwell: 2 }), 4, { budget, capacity: 5 })
  levels.pin(3)
  expect(levels.explain(3).reason).toBe('pending')
  levels.choose([10, 30, 20, 500], 0)
  levels.choose([200, 30, 20, 500], 0.5)
  levels.add(4)
  expect([0, 1, 2, 3, 4].map((id) => levels.explain(id))).toMatchObject([
    { level: 0, wanted: 1, reason: 'dwell', dwell: 1.5, rank: 2 },
    { level: 1, wanted: 0, reason: 'budget', rank: 4, values: { value: 30 } },
    { level: 1, wanted: 0, reason: 'budget', rank: 3 },
    { level: 0, wanted: 1, reason: 'pin', pins: 1, rank: 1 },
    { level: 1, reason: 'pending', rank: null },
  ])
})

test('before the first choice, no more than a whole dwell is left', () => {
  const levels = filledLevels(nearLadder([100], { dwell: 2 }), 1)
  levels.set(0, 0, 7)
  expect(levels.explain(0)).toMatchObject({ reason: 'pending', dwell: 2 })
})
