import { addRatedSystem, createScheduler, step } from '@farfield/scheduler'
import fc from 'fast-check'
import { expect, test } from 'vitest'

function setUp(capacity, hertz, run) {
  const scheduler = createScheduler()
  const buckets = {
    level: new Uint8Array(capacity).fill(255),
    members: hertz.map(() => new Uint32Array(capacity)),
    counts: new Uint32Array(hertz.length),
  }
  const sort = () => {
    buckets.counts.fill(0)
    buckets.level.forEach((level, id) => {
      if (level < hertz.length) buckets.members[level][buckets.counts[level]++] = id
    })
  }
  const options = { name: 'rated', hertz, buckets, clocks: new Float64Array(capacity) }
  return { scheduler, buckets, sort, options, system: addRatedSystem(scheduler, run, options) }
}

test('law 8: the steps handed to a thing sum to the time that passed, at any mix of rates', () => {
  const edit = fc.record({ id: fc.nat(19), level: fc.nat(3), read: fc.nat(19), frame: fc.nat(200) })
  fc.assert(
    fc.property(fc.constantFrom(20, 5000), fc.array(edit, { minLength: 30, maxLength: 80 }), (capacity, edits) => {
      const hertz = [50, 7, 1, 0]
      const sums = new Float64Array(20)
      const { scheduler, buckets, sort, system } = setUp(capacity, hertz, ({ ids, elapsed, count, level }) => {
        for (let i = 0; i < count; i++) {
          if (ids[i] === 3) system.catchUp(4)
          expect(buckets.level[ids[i]]).toBe(level)
          sums[ids[i]] += elapsed[i]
        }
      })
      buckets.level.fill(2, 0, 20)
      for (const { id, level, read, frame } of edits) {
        system.catchUp(id)
        buckets.level[id] = level
        sort()
        step(scheduler, frame / 1000)
        system.catchUp(read)
        expect(sums[read]).toBeCloseTo(scheduler.time.now, 9)
        sums.forEach((sum, other) => {
          expect(scheduler.time.now - sum).toBeLessThan(1 / hertz[buckets.level[other]])
        })
      }
    }),
    { numRuns: 40 },
  )
})

test.each([
  ['dense ids', 1, 200],
  ['every 50th id', 50, 215],
  ['every 64th id', 64, 260],
])('10,000 things at 1 Hz make no spike: %s', (_, stride, most) => {
  const perStep = []
  const { scheduler, buckets, sort } = setUp(10_000 * stride, [50, 1], (due) => perStep.push(due.count))
  for (let i = 0; i < 10_000; i++) buckets.level[i * stride] = 1
  sort()
  for (let i = 0; i < 100; i++) step(scheduler, 0.02)
  expect(perStep.reduce((sum, count) => sum + count)).toBe(20_000)
  expect(Math.max(...perStep)).toBeLessThanOrEqual(most)
})

test('rates that cannot work are refused', () => {
  const { scheduler, options } = setUp(4, [50, 1], () => {})
  const add = (more) => () =>
    addRatedSystem(scheduler, () => {}, { ...options, name: 'b', clocks: new Float64Array(4), ...more })
  expect(add({ clocks: options.clocks })).toThrow('would take its elapsed time from "rated"')
  expect(add({ hertz: [50] })).toThrow('1 rates for 2 levels')
  expect(add({ hertz: [50, NaN] })).toThrow('50, NaN')
  expect(add({ phase: 'render' })).toThrow('need a fixed phase')
  expect(add({ clocks: new Float64Array(1) })).toThrow('1 clocks for 4 ids')
})
