// Ladders described as plain data, and what they should say, worked out without the package.
import { createArena } from '@farfield/base'
import { allOf, anyOf, createLevels, defineLadder } from '@farfield/lod'
import fc from 'fast-check'
import { expect } from 'vitest'

/** Sums and shares of these are exact in f32, so no oracle needs a tolerance. */
export const value = fc.noBias(fc.nat(64))
export const row = fc.record({ a: value, b: value, c: value })
export const columnsOf = (rows) => Object.fromEntries(['a', 'b', 'c'].map((key) => [key, rows.map((row) => row[key])]))

const score = { a: { weight: 32, from: 64, to: 0 }, b: { weight: 16, from: 16, to: 48 }, c: { weight: 16, to: 32 } }

const scales = fc
  .record({
    axis: fc.constantFrom('a', 'b', 'c', score),
    finer: fc.constantFrom('below', 'above'),
    edges: fc.uniqueArray(value, { minLength: 2, maxLength: 7 }),
  })
  .map(({ axis, finer, edges }) => {
    const sorted = edges.toSorted((a, b) => (finer === 'below' ? a - b : b - a))
    const pair = (_, i) => ({ enter: sorted[2 * i], exit: sorted[2 * i + 1] })
    return { axis, finer, thresholds: Array.from({ length: edges.length >> 1 }, pair) }
  })
const combined = (part) => fc.record({ isAny: fc.boolean(), parts: fc.array(part, { minLength: 1, maxLength: 3 }) })
export const plans = fc.oneof(scales, combined(scales), combined(fc.oneof(scales, combined(scales))))

export const ladderOf = (plan, timing) =>
  plan.parts
    ? (plan.isAny ? anyOf : allOf)(...plan.parts.map((part) => ladderOf(part, timing)))
    : defineLadder({ ...plan, ...timing })

const coarsestOf = (plan) => (plan.parts ? Math.max(...plan.parts.map(coarsestOf)) : plan.thresholds.length)
const clamp = (value, min, max) => Math.min(Math.max(value, min), max)
const scoreOf = ({ a, b, c }) => (64 - a) / 2 + (clamp(b, 16, 48) - 16) / 2 + Math.min(c, 32) / 2

/** Whether a thing belongs on the finer side of boundary `edge`, given the side that it is on. */
function isInside(plan, values, edge, wasInside) {
  if (plan.parts) return plan.parts[plan.isAny ? 'some' : 'every']((part) => isInside(part, values, edge, wasInside))
  const limit = (plan.thresholds[edge] ?? plan.thresholds.at(-1))[wasInside ? 'exit' : 'enter']
  const value = plan.axis === score ? scoreOf(values) : values[plan.axis]
  return plan.finer === 'below' ? value < limit : value > limit
}

/** Treats each boundary as a switch of its own, and counts those that are off. */
export function expectedLevel(plan, values, level = coarsestOf(plan)) {
  const edges = Array.from({ length: coarsestOf(plan) }, (_, edge) => edge)
  return edges.filter((edge) => !isInside(plan, values, edge, level <= edge)).length
}

export const nearLadder = (thresholds, more) => defineLadder({ finer: 'below', thresholds, band: 0, ...more })

export function filledLevels(ladder, count, { kernels = 'scalar', capacity = count, ...more } = {}) {
  const levels = createLevels({ ladder, capacity, arena: createArena({ bytes: 1 << 16, kernels }), ...more })
  levels.resize(count)
  return levels
}

/** Returns a check that each thing's events alternated, and that they add up to the levels as they are now. */
export function watchPairs(levels) {
  const entered = Array.from(levels.level)
  const faults = []
  levels.onEnter((id, level) => {
    if (entered[id] !== 255) faults.push(`${id} entered ${level} while at ${entered[id]}`)
    entered[id] = level
  })
  levels.onExit((id, level) => {
    if (entered[id] !== level) faults.push(`${id} left ${level} while at ${entered[id]}`)
    entered[id] = 255
  })
  return () => expect([faults, entered]).toEqual([[], Array.from(levels.level)])
}

export const throughJson = (saveable) => JSON.parse(JSON.stringify(saveable.save()))

export function fail() {
  throw new Error('listener failed')
}
