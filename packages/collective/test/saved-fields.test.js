import { createSaves, savedFields } from '@farfield/collective'
import { createScheduler } from '@farfield/scheduler'
import { columnsOf, createTable, createWorld, Position } from '@farfield/soa'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const world = createWorld({ capacity: 1 })
const open = (hero, migrations, ...keys) => ({
  hero,
  ...createSaves({ world, scheduler: createScheduler(), sections: { hero: savedFields(hero, ...keys) }, migrations }),
})

test('whatever play does to plain data comes back, in order, in a fresh game and in a played one', () => {
  const key = fc.constantFrom('gold', 'at', 'bag', 'pet', 'x', '$', '__proto__', 'toString', 'a.b', '3')
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 0, 2.5, 'word', true),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value'), { maxKeys: 3 }),
    ),
  }))
  const edits = fc.array(fc.tuple(fc.boolean(), key, fc.option(value, { nil: undefined })))
  function played(changes) {
    const game = open({ gold: 1, at: { x: 0, pet: 'cat' }, bag: [{ x: 1 }], pet: null })
    const { at } = game.hero
    for (const [isInner, key, value] of structuredClone(changes)) {
      const object = isInner ? at : game.hero
      if (value === undefined) delete object[key]
      else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true })
    }
    return game
  }
  fc.assert(
    fc.property(edits, edits, (first, second) => {
      const [saver, loader] = [played(first), played(second)]
      expect(loader.load(saver.save())).toEqual({ dropped: [] })
      expect(JSON.stringify(loader.hero)).toBe(JSON.stringify(saver.hero))
    }),
    { numRuns: 1000 },
  )
})

test('what others hold is filled in place', () => {
  const create = () => open({ at: { x: 0 }, party: [{ hp: 1 }], map: new Uint8Array(2) })
  const [saver, loader] = [create(), create()]
  const held = [loader.hero.at, loader.hero.party, loader.hero.party[0], loader.hero.map]
  Object.assign(saver.hero, { at: { x: Infinity }, party: [{ hp: 2 }, { hp: 3 }], map: Uint8Array.of(4, 5) })
  loader.load(saver.save())
  expect(held).toEqual([{ x: Infinity }, [{ hp: 2 }, { hp: 3 }], { hp: 2 }, Uint8Array.of(4, 5)])
})

test('a constant that is frozen, or that play put there, is not written over', () => {
  const [stick, sword] = [Object.freeze({ harm: 1 }), { harm: 5 }]
  const game = open({ left: stick, right: stick, spare: null })
  Object.assign(game.hero, { right: { harm: 9 }, spare: { harm: 8 } })
  const bytes = game.save()
  Object.assign(game.hero, { right: stick, spare: sword })
  game.load(bytes)
  expect([game.hero.right, game.hero.spare, sword]).toEqual([{ harm: 9 }, { harm: 8 }, { harm: 5 }])
  expect(game.hero.left).toBe(stick)
})

test('functions, tables, columns and getters are passed over', () => {
  function create() {
    const table = createTable([Position], { capacity: 4 })
    const position = columnsOf(table, Position)
    const rest = { table, tables: [table], position, xs: position.x, inner: { fire() {} }, onDone: null }
    const hero = { shots: 0, ...rest }
    return open(Object.defineProperty(hero, 'twice', { enumerable: true, get: () => hero.shots * 2 }))
  }
  const [saver, loader] = [create(), create()]
  const before = { ...loader.hero }
  Object.assign(saver.hero, { shots: 3, onDone() {} })
  saver.hero.xs[0] = 7
  loader.load(saver.save())
  expect([loader.hero.twice, before.position.x[0], before.inner.fire]).toEqual([6, 0, expect.any(Function)])
  for (const key of ['table', 'tables', 'position', 'xs', 'inner', 'onDone']) expect(loader.hero[key]).toBe(before[key])
})

test('anything else refuses the save, by its path, unless the keys leave it out', () => {
  const loop = {}
  loop.next = loop
  for (const odd of [new Map(), new Date(0), 1n, loop, [1, () => {}], [undefined]]) {
    expect(open({ gold: 1, bag: { odd } }).save).toThrow('can\'t save "bag.odd')
    expect(open({ gold: 1, bag: { odd } }, [], 'gold').save).not.toThrow()
  }
  expect(open({ fire() {} }, [], 'fire').save).toThrow('can\'t save "fire"')
})

test('a version 1 section loads, and what it never held keeps its state', () => {
  const hero = { gold: 0, scores: [], at: { x: 4 }, pet: null }
  const section = savedFields(hero)
  const old = { save: () => ({ format: 'fields', version: 1, fields: { gold: 9, scores: [1, 2], luck: 3 } }) }
  const saves = (hero) => createSaves({ world, scheduler: createScheduler(), sections: { hero } })
  hero.later = 'kept'
  expect(saves(section).load(saves(old).save())).toEqual({ dropped: ['hero.luck'] })
  expect(hero).toEqual({ gold: 9, scores: [1, 2], at: { x: 4 }, pet: null, later: 'kept' })
})

test('keys that the game gains keep their state, those that it loses are reported, and both need a migration', () => {
  const saver = open({ hp: 1, at: { x: 1 } })
  Object.assign(saver.hero, { hp: 7, at: { x: 8 } })
  const bytes = saver.save()
  const load = (hero, migration) => [open(hero, migration && [migration]).load(bytes).dropped, hero]
  expect(load({ hp: 1, mana: 2, at: { x: 1, y: 3 } })).toEqual([[], { hp: 7, mana: 2, at: { x: 8, y: 3 } }])
  expect(load({ at: { x: 1 } })).toEqual([['hero.hp'], { at: { x: 8 } }])
  const renamed = () => ({ health: 1, at: { x: 1 } })
  expect(() => load(renamed())).toThrow(/has hero.hp, .* gained hero.health/)
  expect(load(renamed(), { renames: { 'hero.hp': 'health' } })).toEqual([[], { health: 7, at: { x: 8 } }])
  expect(load(renamed(), { removed: ['hero.hp'] })).toEqual([['hero.hp'], { health: 1, at: { x: 8 } }])
  const moved = () => ({ hp: 1, at: { east: 1 } })
  expect(() => load(moved())).toThrow(/has hero.at.x, .* gained hero.at.east/)
  expect(load(moved(), { removed: ['hero.at.x'] })).toEqual([['hero.at.x'], { hp: 7, at: { east: 1 } }])
  const hero = ({ at }) => Object.assign(at, { east: at.x })
  expect(load(moved(), { values: { hero } })).toEqual([['hero.at.x'], { hp: 7, at: { east: 8 } }])
})
