import { createBudget } from '@farfield/lod'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fail, filledLevels, nearLadder, watchPairs } from './support.js'

const KINDS = [
  { thresholds: [32, 64, 128], costs: [9, 4, 4, 0] },
  { thresholds: [16, 64], costs: [5, 2, 1] },
]
const DWELL = 2

/** Serves one step at a time, always the best of those that are open. It moves `things` and returns the totals. */
function grantByHand(things, { counts, cost, margin }, now) {
  for (const thing of things) {
    const wish = thing.thresholds.filter((edge) => thing.distance >= edge).length
    thing.tier = thing.isPinned ? 0 : now < thing.since + DWELL ? 1 : 2
    thing.asked = [0, thing.level, wish][thing.tier]
    thing.granted = thing.thresholds.length
  }
  const isHeld = (thing) => thing.level < thing.granted
  const strength = (thing) =>
    Math.fround((thing.thresholds[thing.granted - 1] / thing.distance) * (isHeld(thing) ? 1 + margin : 1))
  const spent = () => things.reduce((sum, thing) => sum + thing.costs[thing.granted], 0)
  const open = things.filter((thing) => thing.granted > thing.asked)
  let isOut = false
  while (open.length > 0) {
    open.sort((a, b) => a.tier - b.tier || strength(b) - strength(a) || isHeld(b) - isHeld(a) || a.order - b.order)
    const [best] = open
    const step = best.granted - 1
    const price = best.costs[step] - best.costs[step + 1]
    const taken = things.filter((thing) => thing.granted <= step && step < thing.thresholds.length).length
    const isFull = taken >= (counts[step] ?? Infinity)
    if (!best.isPinned && !isFull && price > 0 && spent() + price > cost) isOut = true
    const fits = best.isPinned || !(isFull || (isOut && price > 0))
    if (fits) best.granted--
    if (!fits || best.granted === best.asked) open.shift()
  }
  for (const thing of things.filter(({ granted, level }) => granted !== level)) {
    Object.assign(thing, { level: thing.granted, since: now })
  }
  return { spent: spent(), denied: things.filter(({ granted, asked }) => granted > asked).length }
}

test('two kinds get what serving the best open step, one at a time, gives them', () => {
  const frame = fc.record({
    distances: fc.array(fc.noBias(fc.integer({ min: 1, max: 140 })), { minLength: 16, maxLength: 16 }),
    pinned: fc.uniqueArray(fc.nat(15), { maxLength: 2 }),
    counts: fc.array(fc.nat(10), { maxLength: 3 }).map((counts) => counts.sort((a, b) => a - b)),
    cost: fc.oneof(fc.constant(Infinity), fc.nat(80)),
  })
  let denials = 0
  fc.assert(
    fc.property(fc.array(frame, { minLength: 6 }), fc.constantFrom(0, 0.25, 1), (frames, margin) => {
      const budget = createBudget({ margin })
      const kinds = KINDS.map(({ thresholds, costs }, k) =>
        filledLevels(nearLadder(thresholds, { dwell: DWELL }), 8, { budget, costs, kernels: k ? 'simd' : 'scalar' }),
      )
      const things = Array.from({ length: 16 }, (_, order) => {
        const kind = KINDS[order >> 3]
        return { ...kind, order, level: kind.thresholds.length, since: -Infinity }
      })
      frames.forEach(({ distances, pinned, counts, cost }, now) => {
        for (const thing of things) {
          Object.assign(thing, { distance: distances[thing.order], isPinned: pinned.includes(thing.order) })
        }
        budget.cost = cost
        budget.counts.splice(0, Infinity, ...counts)
        for (const i of pinned) kinds[i >> 3].pin(i & 7)
        for (const [k, levels] of kinds.entries()) levels.request(distances.slice(k * 8, k * 8 + 8))
        budget.grant(now)
        for (const i of pinned) kinds[i >> 3].unpin(i & 7)
        const totals = grantByHand(things, { counts, cost, margin }, now)
        expect(kinds.flatMap(({ level }) => [...level])).toEqual(things.map(({ level }) => level))
        expect({ spent: budget.spent, denied: budget.denied }).toEqual(totals)
        denials += totals.denied
      })
    }),
  )
  expect(denials).toBeGreaterThan(500)
})

function twoKinds(limits) {
  const budget = createBudget(limits)
  return [budget, ...[0, 1].map(() => filledLevels(nearLadder([100]), 1, { budget, capacity: 4 }))]
}

test('a newcomer needs the margin, and room is given up before it is taken', () => {
  const [budget, cars, people] = twoKinds({ counts: [1] })
  const events = []
  cars.onEnter((_, level) => events.push(`car ${level}`))
  people.onEnter((_, level) => events.push(`person ${level}`))
  people.request([50])
  for (const distance of [60, 41, 40]) cars.choose([distance])
  expect([events, budget.denied]).toEqual([['person 0'], 1])
  cars.choose([39])
  expect(events).toEqual(['person 0', 'person 1', 'car 0'])
})

test('the nearest of thousands are served', () => {
  const levels = filledLevels(nearLadder([5000]), 1500, { budget: createBudget({ counts: [100] }) })
  const distances = Array.from({ length: 1500 }, (_, id) => 1 + ((id * 577) % 1500))
  levels.choose(distances)
  expect([...levels.level]).toEqual(distances.map((distance) => (distance <= 100 ? 0 : 1)))
})

test('a listener that throws stops no kind', () => {
  const [budget, cars, people] = twoKinds({})
  const checks = [cars, people].map(watchPairs)
  cars.onExit(fail)
  people.onEnter((id) => people.add(id + 1 - (id & 1)))
  cars.request([1])
  people.request([1])
  expect(() => budget.grant()).toThrow('listener failed')
  expect([cars.level[0], people.level[0], people.level[1]]).toEqual([0, 0, 1])
  for (const check of checks) check()
})

test.each([
  ['adds', (people) => people.add(2), [0, 255, 1, 255]],
  ['replaces', (people) => [people.delete(0), people.add(0)], [1, 255, 255, 255]],
  ['deletes', (people) => people.delete(0), [255, 255, 255, 255]],
])("a thing that another kind's listener %s during a grant gets nothing that it did not bid for", (_, act, levels) => {
  const [, cars, people] = twoKinds({ counts: [2] })
  const check = watchPairs(people)
  cars.onEnter(() => act(people))
  people.request([1])
  cars.choose([1])
  expect([...people.level]).toEqual(levels)
  check()
})

test("a level that another kind's listener sets during a grant stands", () => {
  const [, cars, people] = twoKinds({})
  cars.choose([1])
  cars.onExit(() => people.set(0, 0))
  cars.choose([500])
  expect(people.level[0]).toBe(0)
})

test('a kind that is disposed during a grant is left alone, and frees its room', () => {
  const [budget, cars, people] = twoKinds({ counts: [2] })
  const heard = []
  people.onEnter((id) => heard.push(id))
  cars.onEnter(() => people.dispose())
  people.request([1])
  cars.choose([1])
  expect(heard).toEqual([])
  cars.add(1)
  cars.choose([50, 50])
  expect([cars.counts[0], budget.denied]).toEqual([2, 0])
})

test.each([
  ['never fall', () => createBudget({ counts: [5, 2] })],
  ['counts are NaN', () => createBudget({ counts: [NaN] })],
  ['but is NaN', () => Object.assign(createBudget({}), { cost: NaN }).grant()],
  ['1 costs for 2 levels', () => filledLevels(nearLadder([1]), 1, { costs: [1] })],
  ['more than the finer', () => filledLevels(nearLadder([1]), 1, { costs: [1, 2] })],
  ['no budget to ask', () => filledLevels(nearLadder([1]), 1).request([1])],
])('refused: %s', (message, act) => {
  expect(act).toThrow(message)
})
