import {
  addRow,
  adoptWorld,
  columnsOf,
  createTable,
  createWorld,
  defineComponent,
  despawn,
  dispose,
  entityOf,
  field,
  handleOf,
  has,
  loadTable,
  loadWorld,
  queryOf,
  saveTable,
  saveWorld,
  spawn,
  storageOf,
  stringOf,
} from '@farfield/soa'
import * as bitecs from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const odd = fc.constantFrom(NaN, -0, Infinity, -Infinity)
const [f32, f64] = [fc.float(), fc.double()].map((any) => fc.oneof(any, odd))
const whole = (min, max) => fc.integer({ min, max })
const KINDS = {
  i8: [field.i8(), whole(-128, 127)],
  u8: [field.u8(1), whole(0, 255)],
  i16: [field.i16(), whole(-32768, 32767)],
  u16: [field.u16(), whole(0, 65535)],
  i32: [field.i32(), fc.integer()],
  u32: [field.u32(), whole(0, 2 ** 32 - 1)],
  i64: [field.i64(), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)],
  u64: [field.u64(), fc.bigInt(0n, 2n ** 64n - 1n)],
  f32: [field.f32(), f32],
  f64: [field.f64(), f64],
  vec2: [field.vec2(field.i8()), fc.tuple(whole(-9, 9), whole(-9, 9))],
  vec4: [field.vec4(field.f64()), fc.tuple(f64, f64, f64, f64)],
  bool: [field.bool(true), fc.boolean()],
  mood: [field.enum(['calm', 'angry', '']), fc.constantFrom('calm', 'angry', '')],
  name: [field.string('nobody'), fc.string({ unit: 'binary' })],
  target: [field.reference(), whole(-1, 5)],
}
const pick = (i) => Object.fromEntries(Object.entries(KINDS).map(([name, pair]) => [name, pair[i]]))
const All = defineComponent('All', pick(0))
const Link = defineComponent('Link', { to: field.entity() })
const Tag = defineComponent('Tag')
const COMPONENTS = [All, Link, Tag]
const rows = fc.record(pick(1), { noNullPrototype: true })

/** The loading side numbers the same addresses differently. */
const SAVING = { addresses: { textOf: (reference) => `leaf ${reference}` } }
const LOADING = { addresses: { referenceTo: (text) => Number(text.slice(5)) + 100 } }

function read(owner, row) {
  const raw = (column) => (ArrayBuffer.isView(column) ? column[row] : Object.values(column).map(raw))
  const values = Object.fromEntries(Object.entries(columnsOf(owner, All)).map(([name, column]) => [name, raw(column)]))
  const { bool, mood, name, target } = values
  return {
    ...values,
    bool: bool === 1,
    mood: All.fields.mood.options[mood],
    name: stringOf(owner, name),
    target: target < 0 ? -1 : target - 100,
  }
}

const scripts = fc.array(fc.tuple(fc.constantFrom('all', 'link', 'bare', 'despawn', 'despawn'), fc.nat(), rows), {
  maxLength: 20,
  size: 'max',
})

/** Returns each handle that it made, and keeps what each living entity should hold in `model`. */
function play(world, script, model) {
  return script.flatMap(([verb, n, values]) => {
    const other = [...model.keys()][n % model.size]
    if (verb === 'despawn') {
      if (model.delete(other)) despawn(world, other)
      return []
    }
    const to = other ? handleOf(world, other) : 0
    const entity = spawn(world, ...{ all: [All.with(values)], link: [Link.with({ to }), Tag], bare: [] }[verb])
    model.set(entity, { verb, values, to })
    return [handleOf(world, entity)]
  })
}

test('a world comes back, fresh or running, with its values, handles, events and order of ids', () => {
  fc.assert(
    fc.property(scripts, fc.oneof(fc.constant([]), scripts), scripts, (before, elsewhere, after) => {
      const [saver, loader] = [0, 1].map(() => createWorld({ capacity: 50 }))
      const model = new Map()
      const entered = new Set()
      const query = queryOf(loader, [], { any: [All, Tag] })
      query.onEnter((entity) => expect(entered.size + 1).toBe(entered.add(entity).size))
      query.onExit((entity) => expect(entered.delete(entity)).toBe(true))
      const handles = play(saver, before, model)
      play(loader, elsewhere, new Map())
      const saved = saveWorld(saver, COMPONENTS, SAVING)
      const stop = queryOf(loader, [All]).onEnter((entity) =>
        expect(read(loader, entity)).toEqual(model.get(entity).values),
      )
      loadWorld(loader, COMPONENTS, saved, LOADING)
      stop()

      expect(storageOf(loader).count).toBe(model.size)
      for (const [entity, { verb, values, to }] of model) {
        expect([has(loader, entity, All), has(loader, entity, Tag), entered.has(entity)]).toEqual([
          verb === 'all',
          verb === 'link',
          verb !== 'bare',
        ])
        if (verb === 'all') expect(read(loader, entity)).toEqual(values)
        if (verb === 'link') expect(columnsOf(loader, Link).to[entity]).toBe(to)
      }
      expect([entered.size, bitecs.query(loader, [columnsOf(loader, All)]).length]).toEqual([
        query.count,
        queryOf(saver, [All]).count,
      ])
      expect(handles.map((handle) => entityOf(loader, handle))).toEqual(
        handles.map((handle) => entityOf(saver, handle)),
      )
      expect(
        saveWorld(loader, COMPONENTS, { addresses: { textOf: (reference) => `leaf ${reference - 100}` } }),
      ).toEqual(saved)
      expect(play(loader, after, new Map(model))).toEqual(play(saver, after, model))
      for (const world of [saver, loader]) dispose(world)
    }),
    { numRuns: 60 },
  )
})

test('a table comes back over whatever it held', () => {
  fc.assert(
    fc.property(fc.array(rows), fc.array(rows), (kept, replaced) => {
      const [saver, loader] = [kept, replaced].map((all) => {
        const table = createTable([All, Tag], { capacity: 20 })
        for (const values of all) addRow(table, All.with(values))
        return table
      })
      loadTable(loader, saveTable(saver, SAVING), LOADING)
      expect(Array.from({ length: loader.count }, (_, row) => read(loader, row))).toEqual(kept)
      for (const table of [saver, loader]) dispose(table)
    }),
    { numRuns: 40 },
  )
})

test('a world that had recycled ids before it was adopted takes a load', () => {
  const plain = bitecs.createWorld()
  for (const entity of [1, 2, 3, 4].map(() => bitecs.addEntity(plain))) bitecs.removeEntity(plain, entity)
  const [saver, loader] = [createWorld({ capacity: 9 }), adoptWorld(plain, { capacity: 9 })]
  spawn(saver, Tag)
  loadWorld(loader, COMPONENTS, saveWorld(saver, COMPONENTS))
  expect([[...queryOf(loader, [Tag]).ids()], storageOf(loader).count, spawn(loader)]).toEqual([[1], 1, 2])
})

test('a component that a load would not know, or a reference with no addresses, is refused', () => {
  const world = createWorld({ capacity: 9 })
  spawn(world, All.with({ target: 1 }))
  expect(() => saveWorld(world, [])).toThrow('Entity 1 has All')
  expect(() => saveWorld(world, [All])).toThrow('All.target holds references')
  expect(() => saveWorld(world, [All, defineComponent('All')])).toThrow('Two components are named All')
})

test.for([
  [{}, 'a bitecs tag'],
  [{ mana: [] }, 'a bitecs component with the keys mana'],
  [bitecs.createRelation()(1), 'a bitecs relation'],
])('what a game made with bitecs is refused unless it is omitted: %#', ([key, what]) => {
  const world = createWorld({ capacity: 9 })
  bitecs.addComponent(world, spawn(world), key)
  expect(() => saveWorld(world, [])).toThrow(`Entity 1 has ${what}, which a load would lose`)
  expect(saveWorld(world, [], { omitsPlain: () => true }).generations).toHaveLength(1)
})

test.for(['world', 'table'])('with no upgrade, a %s reports what is gone, and refuses a likely rename', (kind) => {
  const hull = (...names) => defineComponent('Hull', Object.fromEntries(names.map((name) => [name, field.u8()])))
  function open(components) {
    const owner = kind === 'world' ? createWorld({ capacity: 9 }) : createTable(components, { capacity: 9 })
    if (kind === 'world') spawn(owner, ...components)
    else addRow(owner)
    return kind === 'world'
      ? { save: () => saveWorld(owner, components), load: (saved) => loadWorld(owner, components, saved) }
      : { save: () => saveTable(owner), load: (saved) => loadTable(owner, saved) }
  }
  const saved = open([hull('hp', 'paint'), Tag]).save()
  expect(open([hull('hp', 'paint'), Tag]).load(saved)).toEqual({ dropped: [] })
  expect(open([hull('hp')]).load(saved)).toEqual({ dropped: ['Tag', 'Hull.paint'] })
  expect(() => open([hull('hp', 'colour'), Tag]).load(saved)).toThrow('has Hull.paint, which the game lacks')
  expect(() => open([hull('hp', 'paint'), defineComponent('Label')]).load(saved)).toThrow('That looks like a rename')
})
