import { createGovernor } from '@farfield/lod'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'

const TARGET = 10
const FRAMES = 18_000

/** Plays five minutes at 60 Hz, and returns the budget and the time of each frame. */
function play(load, frames = FRAMES) {
  const governor = createGovernor({ milliseconds: TARGET, min: 10, max: 10_000 })
  const [budgets, times] = [[], []]
  for (let frame = 0; frame < frames; frame++) {
    budgets.push(governor.budget)
    times.push(load(governor.budget, frame, budgets))
    governor.update(times[frame])
  }
  return { budgets, times }
}

function reversalsOf(budgets) {
  const moves = budgets.map((budget, i) => Math.sign(budget - (budgets[i - 1] ?? budget))).filter(Boolean)
  return moves.filter((move, i) => i > 0 && move !== moves[i - 1]).length
}

const noise = (frame) => ((Math.imul(frame * frame + frame, 0x9e3779b1) >>> 0) / 2 ** 32) * 2 - 1

function easing(frames, share) {
  let load = share(10_000)
  return (budget) => {
    load += (share(budget) - load) / frames
    return load
  }
}

// Each is built from the largest budget that fits. Then come the least share of that to settle on, and the most reversals.
test.each([
  ['linear', (fit) => (budget) => (TARGET * budget) / fit, 0.79, 0],
  ['quadratic', (fit) => (budget) => TARGET * (budget / fit) ** 2, 0.89, 1],
  ['mostly overhead', (fit) => (budget) => 7 + (3 * budget) / fit, 0.33, 0],
  ['noisy', (fit) => (budget, frame) => ((TARGET * budget) / fit) * (1 + 0.2 * noise(frame)), 0.65, 1],
  ['hitchy', (fit) => (budget, frame) => (TARGET * budget) / fit + (frame % 97 < 5 ? 200 : 0), 0.79, 0],
  ['half a second late', (fit) => (_, frame, past) => (TARGET * past[Math.max(frame - 30, 0)]) / fit, 0.79, 0],
  ['two seconds late', (fit) => (_, frame, past) => (TARGET * past[Math.max(frame - 120, 0)]) / fit, 0.79, 4],
  ['slow to follow', (fit) => easing(120, (budget) => (TARGET * budget) / fit), 0.7, 4],
])('it settles just under what fits, and stays: %s', (_, loadFor, least, reversals) => {
  fc.assert(
    fc.property(between(100, 8000), (fit) => {
      const { budgets } = play(loadFor(fit))
      expect(reversalsOf(budgets)).toBeLessThanOrEqual(reversals)
      expect(new Set(budgets.slice(FRAMES / 2)).size).toBe(1)
      expect(budgets.at(-1) / fit).toBeGreaterThanOrEqual(least)
      expect(budgets.at(-1) / fit).toBeLessThanOrEqual(1)
    }),
    { numRuns: 10 },
  )
})

test('at a cliff, such as a missed vsync, its tries grow ever rarer', () => {
  fc.assert(
    fc.property(between(100, 8000), (fit) => {
      const { budgets, times } = play((budget) => (budget <= fit ? 7 : 14), 4 * FRAMES)
      expect(reversalsOf(budgets)).toBeLessThanOrEqual(14)
      expect(reversalsOf(budgets.slice(2 * FRAMES))).toBeLessThanOrEqual(2)
      expect(times.filter((time) => time > TARGET).length / times.length).toBeLessThan(0.02)
      expect(Math.min(...budgets.slice(FRAMES)) / fit).toBeGreaterThan(0.85)
    }),
    { numRuns: 8 },
  )
})

test('it follows a load that suddenly quadruples, and then falls back', () => {
  const { budgets, times } = play((budget, frame) => budget / (frame >= 3000 && frame < 6000 ? 100 : 400), 9000)
  expect(Math.max(...times.slice(3000 + 180))).toBeLessThanOrEqual(TARGET)
  expect(Math.min(...times.slice(6000 + 900))).toBeGreaterThanOrEqual(0.8 * TARGET)
  expect(reversalsOf(budgets)).toBe(1)
})

test('a long wait at a cliff ends as soon as the load falls', () => {
  const { budgets } = play((budget, frame) => (frame > 30_000 ? 2 : budget <= 1000 ? 7 : 14), 31_500)
  expect(budgets.at(-1)).toBe(10_000)
})

test('a long wait at a cliff does not hold the budget down after a passing load', () => {
  const load = (budget, frame) => (budget <= (frame > 30_000 && frame < 30_600 ? 100 : 1000) ? 7 : 14)
  expect(Math.max(...play(load, 33_000).budgets.slice(31_000))).toBeGreaterThan(850)
})

test('it keeps to its range, and refuses what cannot be a time or a range', () => {
  expect([50, 0].map((time) => play(() => time, 2000).budgets.at(-1))).toEqual([10, 10_000])
  expect(() => play(() => NaN)).toThrow('but is NaN')
  expect(() => createGovernor({ milliseconds: 10, min: 5, max: 4 })).toThrow("governor's max")
})
