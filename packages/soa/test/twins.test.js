import {
  addRow,
  columnsOf,
  componentsOf,
  createTable,
  createWorld,
  defineComponent,
  detach,
  field,
  has,
  loadWorld,
  queryOf,
  saveWorld,
  spawn,
} from '@farfield/soa'
import { expect, test } from 'vitest'

/** What a module does each time that it runs. */
const defineVitals = (changes = {}) =>
  defineComponent('Vitals', {
    health: field.u8(9),
    mood: field.enum(['calm', 'angry']),
    wound: field.vec2(field.f32(Number.NaN)),
    ...changes,
  })

test('a table gives a component that was defined again the columns of the first', () => {
  const First = defineVitals()
  const table = createTable([First], { capacity: 2 })
  const Again = defineVitals()
  addRow(table, Again.with({ health: 3, mood: 'angry' }))
  expect(columnsOf(table, Again)).toBe(columnsOf(table, First))
  expect([columnsOf(table, First).health[0], columnsOf(table, First).mood[0]]).toEqual([3, 1])
  expect(() => columnsOf(table, defineComponent('Other'))).toThrow('This table has no Other. It has: Vitals.')
})

test('a world takes a component that was defined again for the first, in queries and saves too', () => {
  const world = createWorld({ capacity: 9 })
  const First = defineVitals()
  const old = spawn(world, First.with({ health: 3 }))
  expect(has(world, old, defineVitals())).toBe(true)
  const Again = defineVitals()
  const young = spawn(world, Again.with({ health: 4 }))
  expect(queryOf(world, [defineVitals()])).toBe(queryOf(world, [First]))
  expect([...queryOf(world, [Again]).ids()]).toEqual([old, young])
  expect(componentsOf(world, young)).toEqual([First])

  const saved = saveWorld(world, [Again])
  detach(world, old, Again)
  expect(has(world, old, First)).toBe(false)
  loadWorld(world, [Again], saved)
  expect([has(world, old, First), ...columnsOf(world, First).health.subarray(1, 3)]).toEqual([true, 3, 4])
})

test.for([
  ['armour', { armour: field.u8() }],
  ['health', { health: field.u16(9) }],
  ['health', { health: field.u8(8) }],
  ['health', { health: field.bool() }],
  ['mood', { mood: field.enum(['angry', 'calm']) }],
  ['wound', { wound: field.vec3(field.f32(Number.NaN)) }],
])('one that was defined again with another %s is refused, and nothing changes', ([key, changes]) => {
  const First = defineVitals()
  const [world, table] = [createWorld({ capacity: 9 }), createTable([First], { capacity: 2 })]
  const entity = spawn(world, First)
  const Edited = defineVitals(changes)
  const message = `has another component named Vitals, which differs in ${key}. If Vitals was edited, make the game again`
  expect(() => addRow(table, Edited.with({}))).toThrow(`This table ${message}`)
  for (const use of [() => spawn(world, Edited), () => has(world, entity, Edited), () => queryOf(world, [Edited])])
    expect(use).toThrow(`This world ${message}`)
  expect([table.count, spawn(world)]).toEqual([0, entity + 1])
})

test('two of one name that were defined before a world used either stay apart there', () => {
  const [Mine, Yours] = [defineVitals(), defineVitals()]
  const world = createWorld({ capacity: 9 })
  const entity = spawn(world, Mine)
  expect(has(world, entity, Yours)).toBe(false)
  expect(columnsOf(world, Yours)).not.toBe(columnsOf(world, Mine))
})
