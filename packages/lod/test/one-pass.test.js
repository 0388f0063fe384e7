import { createArena, createView } from '@farfield/base'
import { createBudget, createLevels, defineLadder } from '@farfield/lod'
import { createDistanceAxis } from '@farfield/lod/distance'
import { createScreenSizeAxis } from '@farfield/lod/screen-size'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { between, views } from '../../../test/support/arbitraries.js'

const CAPACITY = 50
const AXES = {
  distance: { create: createDistanceAxis, finer: 'below', thresholds: [5, 50, 500] },
  screenSize: { create: createScreenSizeAxis, finer: 'above', thresholds: [400, 40, 4] },
}

function open(name, { kernels = 'simd', band = 0, hasBudget = false } = {}) {
  const { create, finer, thresholds } = AXES[name]
  const room = { capacity: CAPACITY, arena: createArena({ bytes: 16384, kernels }) }
  const ladder = defineLadder({ axis: name, finer, thresholds, band })
  const budget = hasBudget ? { budget: createBudget({ cost: 9 }), costs: [3, 2, 1, 0] } : {}
  return { axis: create(room), levels: createLevels({ ...room, ladder, ...budget }), arena: room.arena }
}

/** Where a thing is exactly on each threshold, with the radius 1. */
function metresOf(name, view) {
  const { axis, arena } = open(name, { kernels: 'scalar' })
  const [atOneMetre] = axis.measure([{ ...view, x: 0, y: 0, z: 0 }], { x: [1], y: [0], z: [0], radius: 1 }, 1)
  arena.dispose()
  return AXES[name].thresholds.map((threshold) => (name === 'distance' ? threshold : atOneMetre / threshold))
}

const stretch = fc.oneof(fc.constantFrom(1, 1 + 6e-8, 1 - 6e-8, 1.05, 0.95, 0), between(0, 3))
const thing = fc.tuple(fc.nat(2), stretch, fc.constantFrom([1, 0, 0], [0, -1, 0], [0.6, 0, 0.8]))
const frame = fc.array(thing, { maxLength: CAPACITY, size: 'max' })
const options = fc.record({ band: fc.constantFrom(0, 0.1), hasBudget: fc.boolean() })

test.each(Object.keys(AXES))('choosing by %s in one pass equals two passes and the twin', (name) => {
  let moves = 0
  const eyes = fc.oneof(fc.tuple(views()), fc.tuple(views(1e9)), fc.array(views(), { maxLength: 2 }))
  const frames = fc.array(frame, { minLength: 1, maxLength: 3 })
  fc.assert(
    fc.property(eyes, frames, options, fc.boolean(), (eyes, frames, options, isShared) => {
      const [eye = createView()] = eyes
      const metres = metresOf(name, eye)
      const sides = ['simd', 'simd', 'scalar'].map((kernels) => open(name, { ...options, kernels }))
      for (const [now, rows] of frames.entries()) {
        const [x, y, z] = [eye.x, eye.y, eye.z].map((from, i) =>
          rows.map(([threshold, stretch, way]) => from + way[i] * metres[threshold] * stretch),
        )
        const things = { x, y, z, radius: isShared ? 1 : rows.map((_, row) => (row % 3 ? 1 : 2)) }
        const [fused, apart, twin] = sides.map(({ axis, levels }, side) => {
          levels.resize(rows.length)
          levels.delete(3)
          const moved =
            side === 1
              ? levels.choose(axis.measure(eyes, things, rows.length), now)
              : axis.choose(levels, eyes, things, rows.length, now)
          const why = rows.map((_, id) => id === 3 || levels.explain(id))
          return { moved, saved: levels.save(), why }
        })
        expect(fused).toEqual(apart)
        expect(fused).toEqual(twin)
        moves += fused.moved
      }
      for (const { arena } of sides) arena.dispose()
    }),
    { numRuns: 80 },
  )
  expect(moves).toBeGreaterThan(500)
})

test.each(Object.keys(AXES))('any ladder on %s gives the same levels in one pass as in two', (name) => {
  const value = fc.oneof(fc.integer({ min: -2, max: 30 }), between(0, 30), fc.constantFrom(1e-40, 1e18))
  const steps = fc.uniqueArray(value.map(Math.fround), {
    minLength: 1,
    maxLength: 20,
    size: 'max',
    comparator: 'IsStrictlyEqual',
  })
  const frames = fc.array(fc.array(value, { minLength: 16, maxLength: 16 }), { minLength: 2, maxLength: 2 })
  const eyes = [createView({ height: 2, width: 2 })]
  fc.assert(
    fc.property(steps, fc.boolean(), frames, (steps, isRising, [first, other]) => {
      const thresholds = steps.toSorted((a, b) => (isRising ? a - b : b - a))
      const ladder = defineLadder({ axis: name, finer: isRising ? 'below' : 'above', thresholds, band: 0 })
      const room = { capacity: 16, arena: createArena({ bytes: 16384 }) }
      const [axis, fused, apart] = [AXES[name].create(room), ...[0, 1].map(() => createLevels({ ...room, ladder }))]
      const things = { x: first, y: Array(16).fill(0), z: Array(16).fill(0), radius: other }
      for (const levels of [fused, apart]) levels.resize(16)
      // One thing changes at a time, so that no other calls for the exact test on its behalf.
      for (let row = 0; row < 16; row++) {
        things.x = things.x.with(row, row % 2 ? other[row] : thresholds[row % thresholds.length])
        expect(axis.choose(fused, eyes, things, 16)).toBe(apart.choose(axis.measure(eyes, things, 16)))
      }
      expect(fused.level).toEqual(apart.level)
      room.arena.dispose()
    }),
  )
})

test('a thing exactly on a threshold is on its coarser side, far from the origin too', () => {
  const { axis, levels } = open('distance')
  levels.resize(3)
  axis.choose(
    levels,
    [createView({ x: 1e10 })],
    { x: [1e10 + 3, 1e10 + 3, 1e10 - 50], y: [4, 3.99999, 0], z: [0, 0, 0] },
    3,
  )
  expect([...levels.level.subarray(0, 3)]).toEqual([1, 0, 2])
})

test('a position that is NaN is named, and no level changes', () => {
  const { axis, levels } = open('distance')
  const things = { x: [1, Number.NaN], y: [0, 0], z: [0, 0] }
  levels.resize(2)
  expect(() => axis.choose(levels, [createView()], things, 2)).toThrow('The axis "distance" of thing 1 is NaN')
  expect([...levels.level.subarray(0, 2)]).toEqual([3, 3])
})

test('levels on another arena are chosen all the same', () => {
  const [{ axis }, { levels }] = [open('distance'), open('distance')]
  levels.resize(1)
  axis.choose(levels, [createView()], { x: [7], y: [0], z: [0] }, 1)
  expect(levels.level[0]).toBe(1)
})
