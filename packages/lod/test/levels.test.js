import { createArena, createView } from '@farfield/base'
import { createLevels, defineLadder, nextLevel } from '@farfield/lod'
import { lodPlugin } from '@farfield/lod/plugin'
import { addPlugin, createScheduler, removePlugin, step } from '@farfield/scheduler'
import { columnsOf, createWorld, despawn, dispose, LogicLevel, Position, Radius, spawn } from '@farfield/soa'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'

const ladders = (dwell) =>
  fc
    .tuple(
      fc.uniqueArray(fc.integer({ min: 1, max: 99 }), { minLength: 2, maxLength: 10 }),
      fc.constantFrom('below', 'above'),
    )
    .map(([edges, finer]) => {
      edges.sort((a, b) => (finer === 'below' ? a - b : b - a))
      const thresholds = Array.from({ length: edges.length >> 1 }, (_, i) => ({
        enter: edges[i * 2],
        exit: edges[i * 2 + 1],
      }))
      return defineLadder({ finer, thresholds, dwell })
    })

const reaches = (ladder, value, edge) => (ladder.rule.finer === 'below' ? value >= edge : value <= edge)
const edgesReached = (ladder, value, side) =>
  ladder.rule.thresholds.filter((edge) => reaches(ladder, value, edge[side])).length

describe.each(['simd', 'scalar'])('%s', (kernels) => {
  const create = (options) => createLevels({ capacity: 37, arena: createArena({ bytes: 8192, kernels }), ...options })
  const frames = fc.array(fc.array(fc.nat(100), { minLength: 37, maxLength: 37 }), { minLength: 5 })

  test('law 5: jitter in a band, or over one of its edges, changes a level at most once', () => {
    const jitters = fc.array(between(-0.01, 0.99), { minLength: 10 })
    fc.assert(
      fc.property(ladders(0), fc.nat(), fc.nat(100), fc.boolean(), jitters, (ladder, pick, start, isEnter, jitter) => {
        const { enter, exit } = ladder.rule.thresholds[pick % ladder.rule.thresholds.length]
        const [edge, other] = isEnter ? [enter, exit] : [exit, enter]
        const levels = create({ ladder })
        levels.add(0)
        levels.choose([start])
        levels.choose([(enter + exit) / 2])
        const values = jitter.flatMap((share) => [edge + (other - edge) * share, edge + (edge - other) * 0.005])
        expect(values.reduce((changes, value) => changes + levels.choose([value]), 0)).toBeLessThanOrEqual(1)
      }),
    )
  })

  test('law 5: no level is left before its dwell, and each is left as soon as it is over', () => {
    let holds = 0
    fc.assert(
      fc.property(ladders(3), frames, (ladder, frames) => {
        const levels = create({ ladder })
        const since = Array(37).fill(-Infinity)
        levels.resize(37)
        frames.forEach((values, now) => {
          const expected = values.map((value, id) => {
            const next = nextLevel(ladder, value, levels.level[id])
            if (next === levels.level[id]) return next
            if (now - since[id] < 3 && ++holds) return levels.level[id]
            since[id] = now
            return next
          })
          levels.choose(values, now)
          expect([...levels.level]).toEqual(expected)
        })
      }),
    )
    expect(holds).toBeGreaterThan(100)
  })

  test('law 6: events pair, buckets agree, and outside the bands a level depends only on the value', () => {
    fc.assert(
      fc.property(ladders(0), frames, (ladder, frames) => {
        const entered = new Map()
        const levels = create({ ladder })
        levels.onEnter((id, level) => expect(entered.size + 1).toBe(entered.set(id, level).size))
        levels.onExit((id, level) => {
          expect([entered.get(id), levels.level[id]]).toEqual([level, level])
          entered.delete(id)
          if (id === 7) levels.delete(7)
          if (id === 8) levels.delete(9)
        })
        for (const values of frames) {
          levels.resize(values[0] % 38)
          levels.delete(values[1] % 37)
          levels.add(values[2] % 37)
          levels.choose(values)
          const bucketed = levels.members.flatMap((ids, level) =>
            [...ids.subarray(0, levels.counts[level])].map((id) => [id, level]),
          )
          expect([new Map(bucketed), bucketed.length]).toEqual([entered, entered.size])
          for (const [id, level] of entered) {
            expect(level).toBeGreaterThanOrEqual(edgesReached(ladder, values[id], 'exit'))
            expect(level).toBeLessThanOrEqual(edgesReached(ladder, values[id], 'enter'))
          }
        }
        levels.resize(0)
        expect(entered.size).toBe(0)
      }),
      { numRuns: 50 },
    )
  })

  test('NaN is named and changes nothing, but infinities and the NaN of an absent thing are fine', () => {
    const levels = create({ ladder: defineLadder({ finer: 'below', thresholds: [10] }) })
    const values = Array(37).fill(1)
    levels.resize(37)
    Object.assign(values, { 0: Infinity, 4: -Infinity, 33: NaN })
    expect(() => levels.choose(values)).toThrow('thing 33 is NaN')
    expect([...levels.counts]).toEqual([0, 37])
    levels.delete(33)
    expect(levels.choose(values)).toBe(35)
  })
})

test.each([
  [{ thresholds: [400, 100] }, 'Put the finest first'],
  [{ thresholds: [100, 104] }, 'narrow the bands'],
  [{ thresholds: [{ enter: 8, exit: 5 }] }, 'its enter must be below its exit'],
  [{ thresholds: [NaN] }, 'but is NaN'],
  [{ thresholds: [1], dwell: -1 }, 'dwell must be'],
])('a ladder with %j is refused', (options, message) => {
  expect(() => defineLadder({ finer: 'below', ...options })).toThrow(message)
})

test('ids, levels and times that cannot be right are refused', () => {
  const levels = createLevels({ capacity: 4, ladder: defineLadder({ finer: 'below', thresholds: [1], dwell: 1 }) })
  expect(() => levels.add(4)).toThrow('from 0 to 3, but is 4')
  expect(() => levels.set(0, 2)).toThrow('from 0 to 1, but is 2')
  expect(() => levels.choose([])).toThrow('the time passed to choose')
  levels.add(3)
  expect(() => levels.choose([1], 0)).toThrow('ids go up to 3')
  levels.dispose()
  expect(() => levels.add(0)).toThrow('disposed')
})

test('the plugin keeps logic levels, and catches a thing up before it moves', () => {
  const arena = createArena()
  const world = createWorld({ capacity: 8, arena })
  const scheduler = createScheduler()
  const add = (x, value) => spawn(world, Position.with({ x }), Radius.with({ value }), LogicLevel)
  const caughtUp = []
  const ladder = defineLadder({ axis: 'screenSize', finer: 'above', thresholds: [100, 10] })
  const plugin = lodPlugin(world, {
    views: [createView()],
    ladder,
    catchUp: (id) => caughtUp.push(id),
  })
  const near = add(5, 1)
  addPlugin(scheduler, plugin)
  const [large, far] = [add(500, 10), add(500, 1)]
  step(scheduler, 0.02)
  expect([near, large, far].map((id) => columnsOf(world, LogicLevel).value[id])).toEqual([0, 1, 2])
  despawn(world, near)
  expect([...plugin.levels.counts]).toEqual([0, 1, 1])
  removePlugin(scheduler, plugin)
  expect([caughtUp, [...plugin.levels.counts]]).toEqual([
    [near, large],
    [0, 0, 0],
  ])
  plugin.dispose()
  dispose(world)
  expect(arena.usedBytes).toBe(0)
})
