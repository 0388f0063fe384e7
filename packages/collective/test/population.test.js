import { createView } from '@farfield/base'
import { Deviation, defineEffect, defineLeaf, Listed } from '@farfield/collective'
import { exact, within } from '@farfield/memento'
import { removePlugin } from '@farfield/scheduler'
import { attach, columnsOf, createTable, despawn, Orientation, Position, queryOf, Radius, spawn } from '@farfield/soa'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'
import { Bird, Body, createFlock, wound } from './flock.js'

const NEAR = { x: 0, z: 60 }
const FAR = { x: 0, z: 500 }
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z)
const liveOf = ({ world, population }) =>
  [...queryOf(world, [Body]).ids()].map(population.referenceTo).sort((a, b) => a - b)

test('kill 3 of 8, fold, be forgotten and unfold: the same five return with their wounds', () => {
  const game = createFlock({ size: 8 })
  const { population, play, world } = game
  play(1, NEAR)
  for (const reference of [1, 4, 6]) population.send(reference, wound, 3)
  population.send(2, wound, 1)
  columnsOf(world, Body).mud[population.inspect(7).entity] = 61.3
  play(0.1)
  expect(play(10, FAR)).toMatchObject({ live: 0, folded: 2, implicit: 3, dead: 3 })
  play(1, NEAR)
  expect(liveOf(game)).toEqual([0, 2, 3, 5, 7])
  expect([population.inspect(2).kept.health, population.inspect(7).kept.mud]).toEqual([2, 61])
})

test('visiting without touching stores nothing, and an emptied collective is one mark in its parent', () => {
  const { population, play } = createFlock()
  for (let x = 0; x < 900; x += 50) play(1, { x, z: 60 })
  expect(play(3, FAR)).toMatchObject({ unfolds: 72, folds: 72, mementoBytes: 0 })
  for (let reference = 0; reference < 24; reference++) population.send(reference, wound, 3)
  expect(play(10, NEAR)).toMatchObject({ dead: 24, live: 0, mementoBytes: 13 })
  expect(population.inspect(5)).toBeNull()
})

test('a leaf that is not live has the velocity at which its place changes', () => {
  const { population, play } = createFlock({ shape: { speed: 4 } })
  const [before, during, after] = [1, 0.1, 0.1].map((seconds) => {
    play(seconds, FAR)
    return population.inspect(0)
  })
  expect(during.status).toBe('implicit')
  for (const axis of 'xyz')
    expect(during.velocity[axis]).toBeCloseTo((after.position[axis] - before.position[axis]) / 0.2, 1)
})

test('an effect follows a target that folds, and not the entity that takes its id', () => {
  const { population, play } = createFlock({ budget: 8 })
  play(1, NEAR)
  const target = population.referenceTo(1)
  play(4, { x: 700 })
  population.send(target, wound, 2)
  play(0.1)
  expect(population.inspect(target)).toMatchObject({ status: 'folded', kept: { health: 1 } })
  expect(population.inspect(population.referenceTo(1)).kept.health).toBe(3)
})

test('searches find what brute force finds, and the same whether the leaves are live or not', () => {
  let found = 0
  fc.assert(
    fc.property(between(-30, 300), between(-10, 30), between(0, 60), (x, z, radius) => {
      const answers = [0, 12, 100].map((budget) => {
        const { population, play } = createFlock({ budget, shape: { speed: 5 } })
        const out = new Float64Array(72)
        const centre = { x, y: 0, z }
        play(2.3, { x: 100, z: 90 })
        const references = [...out.subarray(0, population.withinRadius(centre, radius, out))]
        expect(references).toEqual(
          [...out.keys()].filter((leaf) => gap(population.inspect(leaf).position, centre) <= radius + 1),
        )
        found += references.length
        return references
      })
      expect(answers).toEqual(Array(3).fill(answers[0]))
    }),
    { numRuns: 25 },
  )
  expect(found).toBeGreaterThan(100)
})

test('a flight of 100 unfolds as far as the budget, or the room left in the world', () => {
  const options = { size: 100, shape: { count: 100 }, budget: 80 }
  expect(createFlock(options).play(1, NEAR)).toMatchObject({ live: 80, denied: 20 })
  const crowded = createFlock({ ...options, capacity: 50 })
  spawn(crowded.world)
  expect(crowded.play(1, NEAR)).toMatchObject({ live: 49, denied: 51 })
})

test('near and seen beats nearer and unseen', () => {
  const game = createFlock({ size: 16, budget: 8 })
  game.play(1, { x: 40, z: 0, qy: -Math.SQRT1_2, qw: Math.SQRT1_2 })
  expect(liveOf(game)).toEqual([8, 9, 10, 11, 12, 13, 14, 15])
})

test("a leaf unfolds, where it was, when it is in view and its flight's centre is not", () => {
  const { population, play } = createFlock({ size: 8, unfold: { unseen: 0 } })
  const places = () => [...population.references()].map((bird) => population.inspect(bird).position)
  const before = places()
  expect(play(1, { x: -60, z: 45 }).live).toBe(8)
  expect(places()).toEqual(before)
})

test('nothing that is listed jumps, through unfolding, straying, slow ticks and folding', () => {
  const tick = (entity, elapsed) => {
    const deviation = columnsOf(game.world, Deviation)
    deviation.y[entity] += deviation.vy[entity] * elapsed
    deviation.vy[entity] = deviation.y[entity] < 1 ? 0.9 : 0
  }
  const game = createFlock({ size: 8, shape: { speed: 1 }, tick })
  const table = createTable([Position, Orientation, Listed, Body], { capacity: 8 })
  const { x, y, z } = columnsOf(table, Position)
  const list = () => {
    expect(game.population.list(createView({ z: 300 }), game.scheduler.time.now, table)).toBe(8)
    return [...x.keys()].map((row) => ({ x: x[row], y: y[row], z: z[row] }))
  }
  const start = list()
  let [last, highest] = [start, 0]
  for (let i = 0; i < 80; i++) {
    game.play(0.1, { z: i < 40 ? 110 : 200 })
    const next = list()
    for (const [row, point] of next.entries()) expect(gap(point, last[row])).toBeLessThan(0.4)
    highest = Math.max(highest, next[0].y - start[0].y)
    last = next
  }
  expect(highest).toBeGreaterThan(0.9)
  expect([game.play(0).folds, last[0].y]).toEqual([8, start[0].y])
})

test('looking, listing and searching change no state', () => {
  const hashes = [false, true].map((isWatched) => {
    const { population, play, Flight } = createFlock({ shape: { speed: 3 } })
    const table = createTable([Position, Orientation, Listed, Body], { capacity: 30 })
    return Array.from({ length: 30 }, (_, i) => {
      population.send((i * 7) % 72, wound, 1)
      play(0.7, { x: i * 25, z: 90 })
      if (isWatched) population.list(createView({ x: 400, z: 900 }), i, table)
      if (isWatched) population.visit(Flight, { x: 0, y: 0, z: 0 }, 1e4, -i, () => {})
      return population.hash()
    })
  })
  expect(hashes[1]).toEqual(hashes[0])
  expect(new Set(hashes[0]).size).toBe(30)
})

test('mistakes are named, and lose nothing', () => {
  const spoil = defineEffect(Bird, 'spoil', (body) => void Object.assign(body, { mud: 50, health: 9 }))
  const { population, play } = createFlock({ size: 10, effects: [wound, spoil] })
  expect(() => population.inspect(10)).toThrow('has the address flock()/0/1/2')
  expect(() => population.referenceTo({ kind: 'flock', at: [], epoch: 0, path: [0, 1, 2] })).toThrow(
    'The last is flock()/0/1/1',
  )
  expect(() => population.place(3)).toThrow('Entity 3 is not a live leaf')
  population.send(0, spoil)
  population.send(1, wound, 1)
  expect(() => play(0.1)).toThrow('"health" must be a whole number from 0 to 3, but is 9')
  play(0.1)
  expect([0, 1].map((reference) => population.inspect(reference).status)).toEqual(['implicit', 'folded'])

  expect(() => createFlock({ shape: { radius: 5 } }).play(1, NEAR)).toThrow('to hold each bird')
  expect(() => createFlock({ shape: { radius: 25 } }).play(1, NEAR)).toThrow('to hold each flight')
  expect(() => createFlock({ size: 73 })).toThrow('from 1 to 72, but is 73')
  expect(() => defineLeaf({ name: 'bird', radius: 1, kept: Body, memento: { helth: exact(0, 3) } })).toThrow(
    '"helth", which is not a field that it keeps',
  )
})

test('small effects add up the same on a live leaf as on one that is not', () => {
  const splash = defineEffect(Bird, 'splash', (body, amount) => void Object.assign(body, { mud: body.mud + amount }))
  const [live, folded] = [NEAR, FAR].map((place) => {
    const { population, play } = createFlock({ size: 8, effects: [splash] })
    play(1, place)
    for (const amount of [0.3, 0.3, 0.7, 2.2, 0.4, 0.7]) population.send(0, splash, amount)
    play(0.1)
    return population.inspect(0)
  })
  expect([live.status, folded.status, live.kept]).toEqual(['live', 'folded', folded.kept])
  for (const health of [exact(-5, 3), within(0.5, 0, 3)]) {
    expect(() =>
      defineLeaf({ name: 'bird', radius: 1, kept: Body, memento: { health, mud: within(1, 0, 9) } }),
    ).toThrow("its column can't hold")
  }
})

test('a column out of range is reported once, and the leaf still folds', () => {
  const { population, play, world } = createFlock({ size: 8 })
  play(1, NEAR)
  columnsOf(world, Body).health[population.inspect(5).entity] = 200
  population.budget = 0
  expect(() => play(0.1)).toThrow('but is 200. So flock()/0/0/5 folded with the value that it last kept')
  expect([play(1).live, population.inspect(5).kept.health]).toEqual([0, 3])
})

test("enter listeners see a leaf's own values, and one that throws leaks no entity", () => {
  const { population, play, world, scheduler } = createFlock({ size: 8 })
  const birds = queryOf(world, [Body])
  const muds = []
  birds.onEnter((entity) => {
    if (muds.push(birds.columns[0].mud[entity]) === 1) throw new Error('listener')
  })
  expect(() => play(0.1, NEAR)).toThrow('listener')
  expect([play(1).live, birds.count]).toEqual([8, 8])
  expect(muds.sort()).toEqual([...Array(8).keys()].map((reference) => population.inspect(reference).kept.mud).sort())
  removePlugin(scheduler, population)
  expect([birds.count, population.census().folds]).toEqual([0, 8])
})

test('an orthographic view wants what it sees and what is beside that, not the whole world', () => {
  const { play } = createFlock({ unfold: { enter: 8, exit: 7 } })
  expect(play(1, { projection: 'orthographic', extent: 15, z: 30 })).toMatchObject({ live: 8, denied: 0 })
})

test('a leaf that is despawned as it unfolds is dead', () => {
  const game = createFlock({ size: 8, onUnfold: (entity) => despawn(game.world, entity) })
  expect(game.play(1, NEAR)).toMatchObject({ live: 0, dead: 8 })
})

test('the same burst on a live flight, a folded one and a whole unvisited flock has the same casualties', () => {
  const outcomes = [[NEAR], [NEAR, FAR], [FAR]].map((route) => {
    const { population, play } = createFlock()
    for (const place of route) play(6 / route.length, place)
    if (route.length === 2) for (let bird = 0; bird < 8; bird++) population.touch(bird)
    const { status } = population.inspect(3)
    for (const radius of [110, 12]) population.sendWithin({ x: 5, y: 0, z: 0 }, radius, wound, 2)
    play(0.1)
    return [status, [...population.references()].map((bird) => population.inspect(bird)?.kept.health ?? 0)]
  })
  const [[, healths]] = outcomes
  expect(outcomes).toEqual(['live', 'folded', 'implicit'].map((status) => [status, healths]))
  expect(new Set(healths)).toEqual(new Set([0, 1, 3]))
})

test('a component that nothing declares is kept too', () => {
  const { population, play, world } = createFlock({ size: 8 })
  play(1, NEAR)
  attach(world, population.inspect(2).entity, Radius.with({ value: 7 }))
  expect(play(5, FAR)).toMatchObject({ folds: 8, folded: 1 })
  play(1, NEAR)
  const wide = [...queryOf(world, [Radius]).ids()]
  expect(wide.map((entity) => [population.referenceTo(entity), columnsOf(world, Radius).value[entity]])).toEqual([
    [2, 7],
  ])
})
