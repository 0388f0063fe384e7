import { deepStrictEqual } from 'node:assert'
import { createArena, createView } from '@farfield/base'
import { anyOf, createLevels, defineLadder } from '@farfield/lod'
import { createDistanceAxis } from '@farfield/lod/distance'
import { createScreenSizeAxis } from '@farfield/lod/screen-size'
import { createStaticLevels } from '@farfield/lod/static'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'

function createRandom(seed) {
  let state = seed
  return () => {
    state = (state * 48271) % 0x7fffffff
    return state / 0x7fffffff
  }
}

/** Whole numbers put things exactly on thresholds. */
const LAYOUTS = {
  uniform: (random) => [random() * 400 - 200, random() * 20, random() * 400 - 200],
  clustered: (random) => [Math.floor(random() * 4) * 40 + random(), random(), Math.floor(random() * 2) * 30 + random()],
  coincident: (random) => [Math.floor(random() * 3) * 10, 0, 0],
  line: (random) => [Math.floor(random() * 20) * 10, 0, 0],
}

function createThings({ layout, seed, count, origin, radii }) {
  const random = createRandom(seed)
  const points = Array.from({ length: count }, () => LAYOUTS[layout](random))
  const [x, y, z] = [0, 1, 2].map((part) => points.map((point) => origin + point[part]))
  const radius = { one: 1.1, close: points.map(() => 1 + random() / 9), wide: points.map(() => random() * 4) }[radii]
  return { x, y, z, radius }
}

const scenes = fc.record({
  layout: fc.constantFrom(...Object.keys(LAYOUTS)),
  seed: fc.integer({ min: 1, max: 1e9 }),
  count: fc.constantFrom(1, 63, 64, 65, 256, 700, 1500),
  origin: fc.constantFrom(0, 1e7 + 0.125),
  radii: fc.constantFrom('one', 'close', 'wide'),
})

const ladders = fc
  .record({
    axis: fc.constantFrom('distance', 'screenSize'),
    isReversed: fc.constantFrom(false, false, false, true),
    edges: fc.oneof(
      fc.subarray([10, 20, 40, 80, 160]),
      fc.subarray([10, 20, 40, 80, 160], { minLength: 2 }),
      fc.constant(Array.from({ length: 31 }, (_, i) => 5 + i * 5)),
    ),
    band: fc.constantFrom(0, 0.5),
    dwell: fc.constantFrom(0, 2.5),
    fade: fc.constantFrom(0, 2),
  })
  .map(({ axis, isReversed, edges, band, ...times }) => {
    const finer = (axis === 'distance') === isReversed ? 'above' : 'below'
    const thresholds = finer === 'below' ? edges : [...edges].reverse()
    return defineLadder({ axis, finer, thresholds, band: edges.length > 5 ? band / 25 : band, ...times })
  })

const tens = (reach) => fc.integer({ min: -reach, max: reach }).map((value) => value * 10)
const cameras = fc.record({
  x: fc.oneof(tens(8), tens(30), fc.constant(1e6)),
  z: fc.oneof(fc.constant(0), tens(15)),
  fieldOfView: fc.constantFrom(0.2, 1, 2),
  projection: fc.constantFrom('perspective', 'perspective', 'orthographic'),
  extent: fc.constantFrom(15, 40, 79),
})
const steps = fc.oneof(
  { weight: 3, arbitrary: fc.tuple(fc.constant('jump'), fc.array(cameras, { maxLength: 3 })) },
  { weight: 5, arbitrary: fc.tuple(fc.constant('walk'), fc.constantFrom(0, 0, 1e-5, -1e-5, 1, -1, 10, -10)) },
  {
    weight: 5,
    arbitrary: fc.tuple(
      fc.constantFrom('set', 'setAll', 'add', 'delete', 'pin', 'unpin', 'resize', 'save', 'load'),
      fc.nat(),
      fc.nat(),
    ),
  },
)

const paths = fc.array(steps, { minLength: 25, maxLength: 40 })

describe.each(['simd', 'scalar'])('%s', (kernels) => {
  test('every path gives the same levels, buckets, events and explanations as measuring everything', () => {
    const arena = createArena({ bytes: 1 << 22, kernels })
    const met = { movedUnderStillViews: 0, pin: 0, dwell: 0, band: 0 }
    fc.assert(
      fc.property(scenes, ladders, paths, fc.boolean(), (scene, ladder, steps, isHeard) => {
        const { count, origin } = scene
        const things = createThings(scene)
        const createAxis = ladder.axes[0] === 'distance' ? createDistanceAxis : createScreenSizeAxis
        const axis = createAxis({ capacity: count, arena })
        const flat = createLevels({ ladder, capacity: count, arena })
        const cells = createStaticLevels({ ladder, things, count, arena })
        const both = [flat, cells]
        flat.resize(count)
        const events = both.map((levels) => {
          const heard = []
          if (!isHeard) return heard
          levels.onExit((id, level) => heard.push(~id, level))
          levels.onEnter((id, level) => {
            heard.push(id, level)
            if (id === 7 && level === 1) levels.delete(9)
          })
          return heard
        })
        const stateOf = (levels, side) => [
          levels.level,
          levels.members.map((ids, level) => ids.subarray(0, levels.counts[level])),
          Int32Array.from(events[side].splice(0)),
        ]
        let views = [createView({ x: origin, y: origin, z: origin })]
        let saved = flat.save()
        steps.forEach(([action, a, b], now) => {
          const pinned = flat.save().pins.map(([id]) => id)
          const id = typeof a === 'number' && b !== undefined ? a % count : now % count
          if (action === 'jump') views = a.map((c) => createView({ ...c, x: origin + c.x, y: origin, z: origin + c.z }))
          if (action === 'walk') for (const view of views) view.x += a
          if (action === 'save') saved = cells.save()
          const isPresent = flat.level[id] !== 255
          for (const levels of both) {
            if (action === 'set') levels.set(id, b % (ladder.coarsest + 1), b % 3 ? now : undefined)
            if (action === 'setAll') levels.setAll([id], [b % (ladder.coarsest + 1)], 1)
            if (action === 'add' || action === 'delete') levels[action](id)
            if (action === 'pin' && isPresent) levels.pin(id)
            if (action === 'unpin' && pinned.length > 0) levels.unpin(pinned[0])
            if (action === 'resize') levels.resize(b % 2 ? count : id)
            if (action === 'load') levels.load(saved)
          }
          const moved = flat.choose(axis.measure(views, things, count), now)
          deepStrictEqual(cells.choose(views, now), moved)
          deepStrictEqual(stateOf(cells, 1), stateOf(flat, 0))
          if (action === 'walk' && a === 0 && moved > 0) met.movedUnderStillViews++
          if (flat.level[id] === 255) return
          const explanation = flat.explain(id)
          deepStrictEqual(cells.explain(id), explanation)
          met[explanation.reason]++
        })
        deepStrictEqual(cells.save(), flat.save())
        for (const owner of [axis, flat, cells]) owner.dispose()
        expect(arena.usedBytes).toBe(0)
      }),
      { numRuns: 150 },
    )
    for (const key of ['movedUnderStillViews', 'pin', 'dwell', 'band']) expect(met[key], key).toBeGreaterThan(5)
  }, 60_000)
})

const ladder = defineLadder({ axis: 'distance', finer: 'below', thresholds: [10] })
const bySize = defineLadder({ axis: 'screenSize', finer: 'above', thresholds: [10] })
const things = { x: [1, 50], y: [0, 0], z: [0, 0] }

test('things are copied, and an explanation is of the last choice even if the view has moved since', () => {
  const x = [1, 50]
  const view = createView()
  const levels = createStaticLevels({ ladder, things: { ...things, x }, count: 2 })
  expect(levels.explain(1).reason).toBe('pending')
  x[1] = 2
  expect(levels.choose([view])).toBe(1)
  view.x = 49
  expect(() => levels.choose([view, { ...view, y: NaN }])).toThrow("view's y")
  expect(levels.explain(1)).toMatchObject({ level: 1, reason: 'threshold', values: { distance: 50 } })
  levels.dispose()
  expect(() => levels.choose([view])).toThrow('disposed')
})

test.each([0, 1, 65, 65_537])('%i things with the most levels fit in an arena of their own', (count) => {
  const thresholds = Array.from({ length: 31 }, (_, i) => i + 1)
  const column = new Float64Array(count)
  const levels = createStaticLevels({
    ladder: defineLadder({ axis: 'distance', finer: 'below', thresholds, band: 0 }),
    things: { x: column, y: column, z: column },
    count,
  })
  expect([levels.choose([createView()]), levels.counts[0]]).toEqual([count, count])
})

test.each([
  [{ things: { ...things, y: [0, NaN] } }, 'The y of thing 1 must be a finite number, but is NaN'],
  [{ things: { ...things, z: [Infinity, 0] } }, 'The z of thing 0'],
  [{ ladder: bySize, things: { ...things, radius: [1, -1] } }, 'The radius of thing 1'],
  [{ ladder: bySize }, 'needs things with a radius'],
  [{ ladder: defineLadder({ finer: 'below', thresholds: [1] }) }, 'reads "value"'],
  [{ ladder: anyOf(ladder, bySize) }, 'combines ladders'],
  [{ count: 3 }, 'only 2 values'],
])('refusal %#: the arena gets everything back', (options, message) => {
  const arena = createArena({ bytes: 1 << 16 })
  expect(() => createStaticLevels({ ladder, things, count: 2, arena, ...options })).toThrow(message)
  expect(arena.usedBytes).toBe(0)
})
