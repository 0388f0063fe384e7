import { createView } from '@farfield/base'
import { createPopulation, defineCollective, defineLeaf } from '@farfield/collective'
import { exact } from '@farfield/memento'
import { addPlugin, createScheduler, step } from '@farfield/scheduler'
import { columnsOf, createWorld, defineComponent, despawn, field, Position, queryOf, spawn } from '@farfield/soa'
import { createPool } from '@farfield/three'
import fc from 'fast-check'
import { Group, Object3D } from 'three'
import { expect, test } from 'vitest'

test("a query's entities have one object each, reused within its kind", () => {
  const check = (moves) => {
    const world = createWorld({ capacity: 100 })
    const position = columnsOf(world, Position)
    const alive = [spawn(world, Position)]
    const [parent, made, destroyed, peaks] = [new Group(), [], [], [0, 0]]
    const kindOf = (entity) => position.x[entity] % 2
    const pool = createPool(queryOf(world, [Position]), {
      parent,
      kindOf,
      create: (kind) => made[made.push(Object.assign(new Object3D(), { kind, owner: 0 })) - 1],
      onAcquire(object, entity) {
        expect([object.owner, object.kind]).toEqual([0, kindOf(entity)])
        object.owner = entity
      },
      onRelease(object, entity) {
        expect(object.owner).toBe(entity)
        object.owner = 0
      },
      destroy: (object) => destroyed.push(object),
    })
    peaks[0] = 1
    for (const [isSpawn, x] of moves) {
      if (isSpawn || alive.length === 0) alive.push(spawn(world, Position.with({ x })))
      else despawn(world, alive.splice(x % alive.length, 1)[0])
      pool.place({ position })
      expect(parent.children.map((object) => object.owner).sort()).toEqual(alive.toSorted())
      for (const entity of alive) expect(pool.objectOf(entity).position.x).toBe(position.x[entity])
      for (const kind of [0, 1]) peaks[kind] = Math.max(peaks[kind], alive.filter((e) => kindOf(e) === kind).length)
    }
    pool.dispose()
    spawn(world, Position)
    expect([made.length, parent.children.length]).toEqual([peaks[0] + peaks[1], 0])
    expect(destroyed.map(({ id, owner }) => [id, owner]).sort()).toEqual(made.map(({ id }) => [id, 0]).sort())
  }
  fc.assert(fc.property(fc.array(fc.tuple(fc.boolean(), fc.nat(99)), { maxLength: 40, size: 'max' }), check), {
    numRuns: 20,
  })
})

test('objects follow live leaves, even those that an earlier listener ends as they unfold', () => {
  const kept = defineComponent('Health', { points: field.u8(3) })
  const Herd = defineCollective({
    name: 'herd',
    member: defineLeaf({ name: 'cow', radius: 1, kept, memento: { points: exact(0, 3) } }),
    count: 10,
    traits: () => null,
    advance: (_, __, pose) => Object.assign(pose, { z: -30, radius: 20 }),
    generate: (_, slot) => ({ offset: { x: slot, y: 0, z: 0 } }),
  })
  const [view, parent, scheduler] = [createView(), new Group(), createScheduler()]
  const unfold = { enter: 5, exit: 4 }
  const cows = createPopulation(createWorld(), { root: Herd, seed: 1, views: [view], budget: 10, unfold })
  addPlugin(scheduler, cows)
  let unfolds = 0
  cows.onUnfold((entity) => ++unfolds % 5 === 0 && cows.retire(cows.referenceTo(entity)))
  const options = { parent, create: () => new Object3D() }
  createPool(cows, options)
  const counts = [0, 1e5, 0].map((z) => {
    view.z = z
    for (let i = 0; i < 150; i++) step(scheduler, 0.02)
    expect(parent.children.length).toBe(cows.census().live)
    return parent.children.length
  })
  expect(counts).toEqual([8, 0, 7])
  expect(() => createPool(cows, options)).toThrow('7 live leaves already')
})
