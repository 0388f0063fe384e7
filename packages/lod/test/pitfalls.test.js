import { createView } from '@farfield/base'
import { createBudget, createLevels, defineLadder } from '@farfield/lod'
import { createDistanceAxis } from '@farfield/lod/distance'
import { createScreenSizeAxis } from '@farfield/lod/screen-size'
import { createTimeSinceSeenAxis } from '@farfield/lod/time-since-seen'
import { addRatedSystem, createScheduler, step } from '@farfield/scheduler'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'
import { filledLevels, nearLadder, watchPairs } from './support.js'

const sizes = createScreenSizeAxis({ capacity: 1 })
const bySize = defineLadder({ finer: 'above', thresholds: [100, 15, 10, 5] })
const sizeOf = (views, radius = 1) => sizes.measure(views, { x: [0], y: [0], z: [0], radius }, 1)[0]

function levelOf(views, radius) {
  const levels = filledLevels(bySize, 1)
  levels.choose([sizeOf(views, radius)])
  return levels.level[0]
}

test.each([50, 150])('a camera that wobbles across a threshold changes no level, coming from %d', (start) => {
  const levels = filledLevels(nearLadder([100], { band: 0.1 }), 1)
  levels.choose([start])
  for (let frame = 0; frame < 50; frame++) expect(levels.choose([frame % 2 ? 99 : 101])).toBe(0)
})

test('in a sweep or a jump a thing is in one bucket, and a jump is one exit and one enter', () => {
  const levels = filledLevels(nearLadder([40, 80, 160], { band: 0.1 }), 1)
  const check = watchPairs(levels)
  const entered = []
  levels.onEnter((_, level) => entered.push(level))
  for (const distance of [...Array(201).keys(), 0, 200]) {
    levels.choose([distance])
    const level = [42, 84, 168].filter((exit) => distance >= exit).length
    expect([...levels.counts]).toEqual([0, 1, 2, 3].map((each) => Number(each === level)))
    check()
  }
  expect(entered).toEqual([0, 1, 2, 3, 0, 3])
})

test('zooming in or scaling up is the same as coming closer', () => {
  const zoomed = createView({ z: 400, fieldOfView: 2 * Math.atan(Math.tan(Math.PI / 6) / 4) })
  const [close, far] = [100, 1000].map((z) => createView({ z }))
  expect(sizeOf([zoomed])).toBeCloseTo(sizeOf([close]), 4)
  expect(sizeOf([far], 10)).toBeCloseTo(sizeOf([close]), 4)
  expect([levelOf([close]), levelOf([zoomed]), levelOf([far], 10), levelOf([far])]).toEqual([2, 2, 2, 4])
})

test('backing an orthographic camera away shrinks nothing', () => {
  expect([10, 2000].map((z) => sizeOf([createView({ z, projection: 'orthographic', extent: 90 })]))).toEqual([16, 16])
})

test('each of two views draws its own level, and logic takes the finer', () => {
  const [near, far] = [5, 500].map((z) => createView({ z }))
  expect([[near], [far], [near, far], [far, near]].map((views) => levelOf(views))).toEqual([0, 4, 0, 0])
})

test('under a tight budget, an erratic camera folds nothing early, and the near and visible win', () => {
  const ids = [...Array(40).keys()]
  const things = { x: ids.map((id) => id * 10), y: ids.map(() => 0), z: ids.map(() => 0) }
  const axis = { distance: { weight: 1, from: 400, to: 0 }, unseen: { weight: 1, from: 1, to: 0 } }
  const ladder = defineLadder({ axis, finer: 'above', thresholds: [0.1], dwell: 1 })
  const distance = createDistanceAxis({ capacity: 40 })
  const stays = []
  fc.assert(
    fc.property(fc.array(between(0, 400), { minLength: 40, maxLength: 60 }), (jumps) => {
      const seen = createTimeSinceSeenAxis({ capacity: 40 })
      const levels = filledLevels(ladder, 40, { budget: createBudget({ counts: [4] }) })
      const unfoldedAt = []
      let now = 0
      levels.onEnter((id, level) => (level === 0 ? unfoldedAt.splice(id, 1, now) : stays.push(now - unfoldedAt[id])))
      unfoldedAt.length = 40
      // It ends at rest at 195, seeing the five things ahead of it.
      for (const x of [...jumps, ...Array(24).fill(195)]) {
        now += 0.125
        const visible = ids.filter((id) => things.x[id] > x && things.x[id] < x + 50)
        seen.see(visible, visible.length, now)
        levels.choose({ distance: distance.measure([createView({ x })], things, 40), unseen: seen.measure(now) }, now)
        expect(levels.counts[0]).toBe(4)
      }
      expect(ids.filter((id) => levels.level[id] === 0 && (id < 20 || id > 24))).toEqual([])
      seen.dispose()
    }),
    { numRuns: 15 },
  )
  expect(stays.length).toBeGreaterThan(100)
  expect(Math.min(...stays)).toBe(1)
})

test('10,000 things that drop to 1 Hz together spread their ticks over the second', () => {
  const levels = createLevels({ ladder: nearLadder([100]), capacity: 10_000 })
  const scheduler = createScheduler({ hertz: 50 })
  const ticks = Array(100).fill(0)
  let frame = 0
  const run = ({ count }) => {
    ticks[frame] += count
  }
  addRatedSystem(scheduler, run, { hertz: [50, 1], buckets: levels, clocks: new Float64Array(10_000) })
  levels.resize(10_000)
  for (const value of [1, 500]) levels.choose({ value })
  for (; frame < 100; frame++) step(scheduler, 0.02)
  expect(new Set(ticks)).toEqual(new Set([200]))
})
