import { createView } from '@farfield/base'
import { createLevels } from '@farfield/lod'
import { lodPlugin } from '@farfield/lod/plugin'
import { addPlugin, addRatedSystem, createScheduler, removeSystem, step } from '@farfield/scheduler'
import * as soa from '@farfield/soa'
import { expect, test } from 'vitest'
import { nearLadder } from './support.js'

const { attach, Clock, columnsOf, createWorld, despawn, LogicLevel, loadWorld, Position, saveWorld, spawn } = soa
const ladder = nearLadder([100], { axis: 'distance' })

function createTimer() {
  const scheduler = createScheduler({ hertz: 4, maxCatchUp: 100 })
  const handed = new Float64Array(8)
  const run = ({ ids, elapsed, count }) => {
    for (let i = 0; i < count; i++) handed[ids[i]] += elapsed[i]
  }
  return { scheduler, handed, run, wait: (seconds) => step(scheduler, seconds) }
}

/** Things beyond 100 m sleep. */
function createGame() {
  const game = { ...createTimer(), world: createWorld({ capacity: 4 }) }
  const lod = lodPlugin(game.world, { views: [createView()], ladder, tick: { run: game.run, hertz: [4, 0] } })
  addPlugin(game.scheduler, lod)
  return { ...game, lod }
}

test.each([
  ['with a Clock', [Clock], 1],
  ['with no Clock', [], 1],
  ['with a Clock that is set back', [Clock.with({ time: 7 })], 4],
])('an entity that is spawned late %s is handed its own time', (_, parts, seconds) => {
  const { world, handed, wait } = createGame()
  const earlier = spawn(world, Position, LogicLevel, Clock)
  wait(2)
  despawn(world, earlier)
  wait(8)
  handed.fill(0)
  const entity = spawn(world, Position, LogicLevel, ...parts)
  wait(1)
  expect([entity, handed[entity]]).toEqual([earlier, seconds])
})

test('a Clock that is attached after the level starts then, and a 0 that is written afterwards is kept', () => {
  const { world, handed, wait } = createGame()
  wait(10)
  const [late, old] = [spawn(world, Position, LogicLevel), spawn(world, Position, LogicLevel, Clock)]
  attach(world, late, Clock)
  columnsOf(world, Clock).time[old] = 0
  wait(1)
  expect([handed[late], handed[old]]).toEqual([1, 11])
})

test.each([
  ['time', 'world', 'levels'],
  ['time', 'levels', 'world'],
  ['world', 'levels', 'time'],
])('a load of %s, %s and %s keeps the 0 of a sleeper and the start of a newcomer', (...order) => {
  const [first, second] = [createGame(), createGame()]
  const sleeper = spawn(first.world, Position.with({ x: 500 }), LogicLevel, Clock)
  first.wait(10)
  const newcomer = spawn(first.world, Position, LogicLevel, Clock)
  second.wait(3)
  const loads = {
    time: () => second.scheduler.load(first.scheduler.save()),
    world: () => loadWorld(second.world, [], saveWorld(first.world, [])),
    levels: () => second.lod.load(first.lod.save()),
  }
  for (const part of order) loads[part]()
  second.wait(1)
  second.lod.catchUp(sleeper)
  expect([second.handed[sleeper], second.handed[newcomer]]).toEqual([11, 1])
})

test('a second rated system, added late, hands nobody the time of an earlier entity', () => {
  const { world, scheduler, lod, wait } = createGame()
  const { run, handed } = createTimer()
  const entity = spawn(world, Position, LogicLevel, Clock)
  wait(10)
  addRatedSystem(scheduler, run, { name: 'second', hertz: [4, 4], buckets: lod.levels, clocks: new Float64Array(8) })
  wait(1)
  expect(handed[entity]).toBe(1)
  despawn(world, entity)
  wait(10)
  expect(spawn(world, Position, LogicLevel, Clock)).toBe(entity)
  wait(1)
  expect(handed[entity]).toBe(2)
})

test('levels start a clock however a thing is added, until the system is removed', () => {
  const { scheduler, run, handed, wait } = createTimer()
  const [buckets, clocks] = [createLevels({ ladder, capacity: 8 }), new Float64Array(8)]
  const system = addRatedSystem(scheduler, run, { hertz: [4, 4], buckets, clocks })
  wait(10)
  buckets.resize(1)
  buckets.add(1)
  buckets.set(2, 0)
  buckets.setAll([3], [1], 1)
  buckets.load(buckets.save())
  wait(1)
  removeSystem(scheduler, system)
  buckets.add(4)
  expect([...handed.subarray(0, 4), clocks[4]]).toEqual([1, 1, 1, 1, 0])
})
