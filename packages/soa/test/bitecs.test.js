// The facts about bitecs that src/bitecs.ts and src/bitecs-events.ts rely on.
import * as bitecs from 'bitecs'
import { expect, test } from 'vitest'
import { settingsOf, subjectsOf } from '../src/bitecs'
import { watchComponent } from '../src/bitecs-events'

test('ids start at 1, and the next one to be recycled waits just past the living', () => {
  const world = bitecs.createWorld()
  expect([1, 2, 3].map(() => bitecs.addEntity(world))).toEqual([1, 2, 3])
  bitecs.removeEntity(world, 2)
  const { dense, aliveCount, maxId, versioning } = world[bitecs.$internal].entityIndex
  expect([dense[aliveCount], maxId, versioning]).toEqual([2, 3, false])
  expect(bitecs.addEntity(world)).toBe(2)
})

test('a stand-in query hears one component come and go, but not its whole entity, even if it has a key named data', () => {
  const world = bitecs.createWorld()
  const component = { data: new Float32Array(4) }
  const log = []
  const stop = watchComponent(world, component, {
    has: () => log.at(-1)?.[0] === '+',
    onAdd: (entity) => log.push(`+${entity}`),
    onRemove: (entity) => log.push(`-${entity}`),
  })
  const entity = bitecs.addEntity(world, component)
  bitecs.addComponent(world, entity, component)
  bitecs.removeComponent(world, entity, component)
  bitecs.removeComponent(world, entity, component)
  expect([...bitecs.query(world, [component])]).toEqual([])
  bitecs.addComponent(world, entity, component)
  expect([...bitecs.query(world, [component])]).toEqual([1])
  bitecs.removeEntity(world, entity)
  stop()
  log.push('stopped')
  bitecs.addEntity(world, component)
  expect(log).toEqual(['+1', '-1', '+1', 'stopped'])
})

test('a key named component makes bitecs add something else', () => {
  const world = bitecs.createWorld()
  const component = { component: new Float32Array(4) }
  expect(bitecs.hasComponent(world, bitecs.addEntity(world, component), component)).toBe(false)
})

test('a relation shows its settings, and Wildcard loses a subject when one of its two relations goes', () => {
  const world = bitecs.createWorld()
  const [Serves, Rides] = [{ autoRemoveSubject: true }, { exclusive: true }].map((each) => bitecs.createRelation(each))
  expect([Serves, Rides].map(settingsOf)).toMatchObject([
    { autoRemoveSubject: true, exclusiveRelation: false },
    { autoRemoveSubject: false, exclusiveRelation: true },
  ])
  const master = bitecs.addEntity(world)
  const imp = bitecs.addEntity(world, Serves(master), Rides(master))
  bitecs.removeComponent(world, imp, Rides(master))
  expect([bitecs.hasComponent(world, imp, bitecs.Wildcard(master)), subjectsOf(world, master, false)]).toEqual([
    false,
    [imp],
  ])
  bitecs.removeEntity(world, master)
  expect([false, true].map((isRemoved) => subjectsOf(world, master, isRemoved))).toEqual([[], [imp]])
})
