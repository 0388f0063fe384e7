import { createView } from '@farfield/base'
import { anyOf, defineLadder } from '@farfield/lod'
import { createAttentionAxis } from '@farfield/lod/attention'
import { lodPlugin } from '@farfield/lod/plugin'
import { addPlugin, createScheduler, removePlugin, step } from '@farfield/scheduler'
import { Clock, columnsOf, createWorld, despawn, LogicLevel, Position, spawn, storageOf } from '@farfield/soa'
import { expect, test } from 'vitest'
import { fail, nearLadder, throughJson } from './support.js'

const ladder = anyOf(
  nearLadder([100], { axis: 'distance', band: 0.2 }),
  defineLadder({ axis: 'attention', finer: 'above', thresholds: [0.5] }),
)

function setUp() {
  const world = createWorld({ capacity: 4 })
  const scheduler = createScheduler()
  const attention = createAttentionAxis({ capacity: storageOf(world).rows })
  const plugin = lodPlugin(world, { views: [createView()], ladder, axes: { attention } })
  addPlugin(scheduler, plugin)
  const levelsAfterStep = (...entities) => {
    step(scheduler, 0.02)
    return entities.map((entity) => columnsOf(world, LogicLevel).value[entity])
  }
  return { world, attention, plugin, levelsAfterStep, add: (x) => spawn(world, Position.with({ x }), LogicLevel) }
}

test('a reused id inherits no attention, even if an exit listener threw', () => {
  const { world, attention, plugin, levelsAfterStep, add } = setUp()
  const first = add(500)
  attention.raise(first, 'hit', 0)
  expect(levelsAfterStep(first)).toEqual([0])
  plugin.levels.onExit(fail)
  expect(() => despawn(world, first)).toThrow('listener failed')
  expect(attention.measure(0)[first]).toBe(0)
})

test.each(['before', 'after'])('a save loaded %s the entities keeps their levels inside a band', (order) => {
  const [original, copy] = [setUp(), setUp()]
  const entities = [original.add(100), original.add(100)]
  original.plugin.levels.set(entities[0], 0)
  if (order === 'before') copy.plugin.load(throughJson(original.plugin))
  for (const _ of entities) copy.add(100)
  if (order === 'after') copy.plugin.load(throughJson(original.plugin))
  expect(copy.levelsAfterStep(...entities)).toEqual([0, 1])
})

test('after a load, the next step has levels for exactly the entities that exist', () => {
  const [empty, full, game] = [setUp(), setUp(), setUp()]
  for (let i = 0; i < 3; i++) full.add(500)
  game.add(5)
  for (const source of [empty, full]) {
    game.plugin.load(throughJson(source.plugin))
    game.levelsAfterStep()
    expect([...game.plugin.levels.counts]).toEqual([1, 0])
  }
})

test('an axis that nothing measures is refused', () => {
  expect(() => lodPlugin(createWorld({ capacity: 1 }), { views: [], ladder })).toThrow('the axis "attention"')
})

test('a tick gets all of the time at the level that it was spent in, and goes with its plugin', () => {
  const world = createWorld({ capacity: 1 })
  const scheduler = createScheduler({ hertz: 8 })
  const view = createView()
  const seconds = [0, 0]
  const run = ({ level, elapsed }) => {
    seconds[level] += elapsed[0]
  }
  const ladder = nearLadder([100], { axis: 'distance' })
  const plugin = lodPlugin(world, { views: [view], ladder, tick: { run, hertz: [8, 0.01] } })
  addPlugin(scheduler, plugin)
  const entity = spawn(world, Position, LogicLevel, Clock)
  for (const [x, steps] of [
    [0, 8],
    [500, 16],
    [0, 4],
    [500, 2],
  ]) {
    view.x = x
    for (let i = 0; i < steps; i++) step(scheduler, 1 / 8)
  }
  plugin.catchUp(entity)
  expect(seconds).toEqual([1.5, 2.25])
  removePlugin(scheduler, plugin)
  step(scheduler, 1 / 8)
  plugin.catchUp(entity)
  expect([seconds, scheduler.systems]).toEqual([[1.5, 2.25], []])
})
