import * as soa from '@farfield/soa'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const { addRow, columnsOf, createTable, createWorld, defineComponent, field, removeRow, resizeTable, spawn } = soa

const Everything = defineComponent('Everything', {
  i8: field.i8(-1),
  u8: field.u8(2),
  i16: field.i16(-300),
  u16: field.u16(400),
  i32: field.i32(-70000),
  u32: field.u32(4e9),
  i64: field.i64(-1n),
  u64: field.u64(1n << 63n),
  f32: field.f32(0.5),
  f64: field.f64(0.1),
  data: field.bool(true),
  mood: field.enum(['calm', 'angry'], 'angry'),
  name: field.string('nobody'),
  target: field.entity(),
  offset: field.vec3(field.f32(), [1, 2, 3]),
})

function read(owner, row) {
  const { offset, name, ...scalars } = columnsOf(owner, Everything)
  const values = Object.values({ ...scalars, ...offset }).map((column) => column[row])
  return [...values, soa.stringOf(owner, name[row])]
}

const DEFAULTS = [-1, 2, -300, 400, -70000, 4e9, -1n, 1n << 63n, 0.5, 0.1, 1, 1, 0, 1, 2, 3, 'nobody']

test('every kind of field has its default, in worlds and tables', () => {
  const world = createWorld()
  const table = createTable([Everything], { capacity: 4 })
  const row = addRow(table)
  resizeTable(table, 3)
  expect([read(world, spawn(world, Everything)), read(table, row), read(table, 2)]).toEqual(Array(3).fill(DEFAULTS))
})

test('given values are encoded', () => {
  const world = createWorld()
  const target = soa.handleOf(world, spawn(world, defineComponent('Tag')))
  const entity = spawn(
    world,
    Everything.with({ data: false, mood: 'calm', name: '__proto__', target, offset: [4, 5, 6] }),
  )
  expect(read(world, entity).slice(10)).toEqual([0, Everything.fields.mood.codes.calm, target, 4, 5, 6, '__proto__'])
  expect(soa.intern(world, '__proto__')).toBe(columnsOf(world, Everything).name[entity])
})

test.each([
  [{ u8: 256 }, 'Everything.u8 must be a whole number from 0 to 255, but is 256'],
  [{ i32: 0.5 }, 'but is 0.5'],
  [{ u64: -1n }, 'a bigint from 0'],
  [{ f32: '1' }, 'a number, but is "1"'],
  [{ mood: 'sad' }, 'one of calm, angry, but is "sad"'],
  [{ offset: [1, 2] }, 'an array of 3 numbers'],
  [{ target: 5 }, 'a handle from handleOf'],
  [{ toString: 1 }, 'no field "toString"'],
])('%o is refused', (values, message) => {
  expect(() => Everything.with(values)).toThrow(message)
})

test('bad definitions are refused', () => {
  expect(() => defineComponent('A', { hp: field.u8(-1) })).toThrow('The default of A.hp')
  expect(() => defineComponent('A', { hp: field.u8 })).toThrow('A.hp is not a field')
  expect(() => defineComponent('A', { component: field.u8() })).toThrow('Rename it')
})

test('a table follows an array with swap removal', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(2), fc.nat(100)), { maxLength: 60 }), (edits) => {
      const table = createTable([Everything], { capacity: 80 })
      const model = []
      for (const [kind, n] of edits) {
        if (kind > 0)
          model.push(read(table, addRow(table, Everything.with({ u8: n, i16: n, f32: n, i64: BigInt(-n) }))))
        else if (model.length) {
          removeRow(table, n % model.length)
          model[n % model.length] = model.at(-1)
          model.pop()
        }
      }
      expect(Array.from({ length: table.count }, (_, row) => read(table, row))).toEqual(model)
    }),
  )
})

test('a row costs only its payload', () => {
  const table = createTable([soa.Position, soa.Radius], { capacity: 1024 })
  expect(soa.storageOf(table).arena.usedBytes).toBe(1024 * 28)
})

test('mistakes with a table are named, and change nothing', () => {
  const table = createTable([soa.Position], { capacity: 1 })
  expect(() => addRow(table, soa.Scale.with({ value: 2 }))).toThrow('no Scale. It has: Position')
  addRow(table)
  expect(() => addRow(table)).toThrow('Capacity of 1 rows')
  expect(() => resizeTable(table, 2)).toThrow('Capacity of 1 rows')
  expect(() => removeRow(table, 1)).toThrow('no row 1')
  expect(table.count).toBe(1)
  soa.dispose(table)
  expect(() => addRow(table)).toThrow('disposed')
})
