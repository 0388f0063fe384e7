import { savedFields } from '@farfield/collective'
import { addSystem } from '@farfield/scheduler'
import { columnsOf, LogicLevel, queryOf, spawn } from '@farfield/soa'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { unpack } from '../src/stored/container'
import { act, acts, createTown, listLeaves, tellStory } from './saved-town.js'

const contentsOf = (bytes) => unpack(bytes, Infinity).sections
function expectSameBytes(actual, expected) {
  if (Buffer.compare(actual, expected) !== 0) expect(contentsOf(actual)).toEqual(contentsOf(expected))
  expect(Buffer.compare(actual, expected)).toBe(0)
}

/** What a player could see, read without the saving code. */
function observe(town) {
  const { population, scheduler, world, Wheels } = town
  const { now } = scheduler.time
  const leaves = listLeaves(town).map(([address, { status, entity, kept, position, velocity }]) => ({
    ...{ address, status, entity, position, velocity },
    kept: { ...kept, tows: kept.tows >= 0 ? population.textOf(kept.tows) : null },
    level: entity && columnsOf(world, LogicLevel).value[entity],
    turned: queryOf(world, [Wheels]).has(entity) && columnsOf(world, Wheels).turned[entity],
  }))
  const axes = [[...town.attention.measure(now)], [...town.unseen.measure(now)], { ...town.skill.measure(now) }]
  return JSON.stringify(
    [leaves, axes, population.census(), population.ledger(), population.hash(), now, town.player],
    null,
    1,
  )
}

test('a game that is saved and loaded, fresh or over another, goes on as one that never was', () => {
  fc.assert(
    fc.property(acts, acts, acts, fc.boolean(), (before, elsewhere, after, isFresh) => {
      const [never, saver, loader] = [createTown(), createTown(), createTown({ streets: [-1, 5] })]
      for (const town of [never, saver]) act(town, before)
      if (!isFresh) act(loader, elsewhere)
      const bytes = saver.save()
      loader.load(bytes)
      expectSameBytes(loader.save(), bytes)
      for (const town of [never, saver, loader]) {
        act(town, after)
        town.play(5)
      }
      for (const town of [saver, loader]) expect(observe(town)).toBe(observe(never))
      expectSameBytes(loader.save(), never.save())
      for (const town of [never, saver, loader]) town.dispose()
    }),
    { numRuns: 15 },
  )
})

test('A refers to B, and the reference resolves whichever loads first', () => {
  const town = createTown({ streets: [7, -1, 0] })
  town.load(tellStory(createTown()).save())
  const [a, b] = ['street(0)/0/0', 'street(-1)/1/3'].map(town.look)
  expect([a.status, b.status]).toEqual(['live', 'folded'])
  expect([a.kept.tows, b.kept.tows]).toEqual([b.reference, a.reference])
  const [sign] = queryOf(town.world, [town.Sign]).ids()
  for (const target of [columnsOf(town.world, town.Sign).target[sign], columnsOf(town.signs, town.Sign).target[0]])
    expect(town.population.inspect(target).kept).toEqual({ count: 18 })
})

test('a touched leaf stays remembered after a load, even once its fields are as they were born', () => {
  const [saver, loader] = [createTown(), createTown()]
  saver.population.touch(saver.ref('street(0)/1/0'))
  saver.write('street(0)/1/0', { health: 3 })
  loader.load(saver.save())
  loader.write('street(0)/1/0', { health: 9 })
  expect(loader.look('street(0)/1/0').status).toBe('folded')
})

test('listeners hear the old leaves go and the saved ones come, and find each whole', () => {
  const town = createTown()
  const { population, world, Car, Wheels } = town
  const heard = []
  town.play(1)
  population.pin(town.ref('street(0)/0/0'))
  spawn(world, town.Sign)
  queryOf(world, [town.Sign]).onExit(() => population.unpin(town.ref('street(0)/0/0')))
  const bytes = tellStory(createTown()).save()
  const nameOf = (entity) => population.textOf(population.referenceTo(entity))
  const log = (event) => (entity, detail) => {
    if (nameOf(entity) === 'street(0)/0/0') heard.push([event, columnsOf(world, Car.kept).health[entity], detail])
  }
  population.onExit(log('exit'))
  queryOf(world, [Wheels]).onEnter(log('enter'))
  population.onUnfold(log('unfold'))
  population.onDeath(() => heard.push('death'))
  town.load(bytes)
  expect(heard).toEqual([
    ['exit', 9, 'unloaded'],
    ['enter', 5, undefined],
    ['unfold', 5, true],
  ])
})

test.each([
  ['onExit', ({ population }) => population.onExit],
  ['onUnfold', ({ population }) => population.onUnfold],
  [
    'a query’s onExit',
    ({ world, Sign }) =>
      (listener) =>
        queryOf(world, [Sign]).onExit(listener),
  ],
  [
    'a query’s onEnter',
    ({ world, Sign }) =>
      (listener) =>
        queryOf(world, [Sign]).onEnter(listener),
  ],
])('what %s throws waits until the load is complete', (_, subscribe) => {
  const town = tellStory(createTown())
  const bytes = town.save()
  town.play(1)
  subscribe(town)(() => {
    throw new Error('oops')
  })
  expect(() => town.load(bytes)).toThrow('oops')
  expectSameBytes(town.save(), bytes)
})

test('a section that saves its own array is put back when a later one is refused', () => {
  const marks = new Uint8Array(2)
  const own = { save: () => marks, load: (saved) => marks.set(saved) }
  const bytes = createTown({ sections: () => ({ own, last: savedFields({ n: 'text' }) }) }).save()
  const town = createTown({ sections: () => ({ own, last: savedFields({ n: 1 }) }) })
  marks.fill(7)
  expect(() => town.load(bytes)).toThrow('fields.n must be like 1')
  expect([...marks]).toEqual([7, 7])
})

test('what could not be loaded is refused when it is saved', () => {
  const inventory = { items: [] }
  const town = createTown({ sections: () => ({ inventory: savedFields(inventory) }) })
  inventory.items.push(new Map())
  expect(town.save).toThrow('can\'t save "items[0]"')
  expect(createTown({ sections: () => ({ odd: { save: () => ({ when: new Date(0) }) } }) }).save).toThrow(
    "odd.when can't be saved",
  )
  expect(createTown({ sections: ({ signs }) => ({ world: signs }) }).save).toThrow(
    'Two sections of the save are named "world"',
  )
  const stepping = createTown()
  addSystem(stepping.scheduler, () => stepping.save(), { name: 'autosave' })
  expect(() => stepping.play(0.1)).toThrow('between steps')
})

test('at another rate, time goes on from the first step that is no earlier', () => {
  const saver = createTown()
  saver.play(0.35)
  for (const [hertz, steps] of [
    [50, 15],
    [4, 2],
  ]) {
    const town = createTown({ hertz })
    town.load(saver.save())
    expect(town.scheduler.time).toMatchObject({ steps, now: steps / hertz })
  }
})
