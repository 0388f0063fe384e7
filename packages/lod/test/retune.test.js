import { createArena, createView } from '@farfield/base'
import { anyOf, createBudget, createLevels, createSingleLevel, defineLadder } from '@farfield/lod'
import { createStaticLevels } from '@farfield/lod/static'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const COUNT = 300
const x = Array.from({ length: COUNT }, (_, id) => id)
const zeros = x.map(() => 0)
const ladderAt = (edges, options) =>
  defineLadder({ axis: 'distance', finer: 'below', thresholds: edges.map((edge) => edge + 0.5), band: 0, ...options })
const levelsAt = (edges) => x.map((distance) => edges.filter((edge) => distance > edge).length)
const edges = fc.uniqueArray(fc.nat(COUNT), { minLength: 2, maxLength: 2 }).map((two) => two.sort((a, b) => a - b))

test.for(['simd', 'scalar'])('every kind of levels follows moved thresholds, with %s kernels', (kernels) => {
  const property = fc.property(edges, edges, (first, second) => {
    const room = { ladder: ladderAt(first), arena: createArena({ bytes: 1 << 20, kernels }) }
    const still = createStaticLevels({ ...room, things: { x, y: zeros, z: zeros }, count: COUNT })
    const sets = [
      [createLevels({ ...room, capacity: COUNT }), x],
      [createLevels({ ...room, capacity: COUNT, budget: createBudget({}) }), x],
      [still, [createView()]],
    ]
    const ladder = ladderAt(second)
    for (const [levels, values] of sets) {
      levels.resize(COUNT)
      levels.choose(values)
      levels.retune(ladder)
      expect([...levels.level.subarray(0, COUNT)]).toEqual(levelsAt(first))
      levels.choose(values)
      expect([...levels.level.subarray(0, COUNT)]).toEqual(levelsAt(second))
      expect([levels.ladder, levels.explain(0).threshold.enter]).toEqual([ladder, second[0] + 0.5])
    }
    const single = createSingleLevel(room.ladder)
    single.retune(ladder)
    expect([single.ladder, x.map((distance) => single.choose(distance))]).toEqual([ladder, levelsAt(second)])
    room.arena.dispose()
  })
  fc.assert(property, { numRuns: 25 })
})

test('each part of a combined ladder takes its own thresholds', () => {
  const both = (near, far) => anyOf(ladderAt([near]), ladderAt([far], { axis: 'depth', finer: 'above' }))
  const levels = createLevels({ ladder: both(10, 290), capacity: COUNT })
  levels.resize(COUNT)
  levels.retune(both(50, 200))
  levels.choose({ distance: x, depth: x })
  expect([...levels.level.subarray(0, COUNT)]).toEqual(x.map((at) => Number(at > 50 && at <= 200)))
})

test.for([
  [ladderAt([5]), /its coarsest is 1, not 2/],
  [ladderAt([5, 9], { dwell: 1 }), /its dwell is 1, not 0/],
  [ladderAt([5, 9], { fade: 2 }), /its fade is 2, not 0/],
  [ladderAt([5, 9], { axis: 'size' }), /reads its axes differently/],
  [ladderAt([9, 5], { finer: 'above' }), /reads its axes differently/],
])('a ladder of another shape is refused, and changes nothing (%#)', ([other, message]) => {
  const ladder = ladderAt([10, 20])
  for (const levels of [createLevels({ ladder, capacity: 1 }), createSingleLevel(ladder)]) {
    expect(() => levels.retune(other)).toThrow(message)
    expect(levels.ladder).toBe(ladder)
  }
})
