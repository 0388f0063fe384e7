import { createView } from '@farfield/base'
import { addPlugin, createScheduler, removePlugin, step } from '@farfield/scheduler'
import {
  attach,
  columnsOf,
  createWorld,
  defineComponent,
  despawn,
  detach,
  LastSeen,
  Position,
  queryOf,
  Radius,
  spawn,
} from '@farfield/soa'
import { createOctree } from '@farfield/spatial'
import { spatialPlugin } from '@farfield/spatial/plugin'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { BruteForce } from './brute-force.js'
import { createRandom, SCENES } from './scenes.js'

const Solid = defineComponent('Solid')

function setUp() {
  const world = createWorld({ capacity: 400 })
  const scheduler = createScheduler({ hertz: 1 })
  const index = createOctree({ capacity: 401 })
  const views = [createView(), createView({ z: 70, fieldOfView: 0.5 })]
  return { world, scheduler, index, views, plugin: spatialPlugin(world, { index, views, terms: [Solid] }) }
}

test("each view's list follows the world through random edits", () => {
  let seen = 0
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const { world, scheduler, index, views, plugin } = setUp()
      const random = createRandom(seed)
      const { x, y, z } = columnsOf(world, Position)
      const radius = columnsOf(world, Radius).value
      const move = (entity) => {
        ;[x[entity], y[entity], z[entity]] = SCENES.uniform(random)
      }
      const edits = [
        () => move(spawn(world, Position, Radius, Solid, LastSeen)),
        move,
        (entity) => radius.fill(random(0, 30), entity, entity + 1),
        (entity) => despawn(world, entity),
        (entity) => detach(world, entity, Solid),
        (entity) => attach(world, entity, Solid),
      ]
      for (let i = 0; i < 200; i++) edits[0]()
      addPlugin(scheduler, plugin)
      for (let now = 0; now < 10; now++) {
        for (let i = 0; i < 20; i++) {
          const ids = queryOf(world, [Position]).ids()
          edits[Math.floor(random(0, edits.length))](ids[Math.floor(random(0, ids.length))])
        }
        step(scheduler, 1)
        const model = new BruteForce()
        for (const id of queryOf(world, [Solid]).ids()) model.set(id, x[id], y[id], z[id], radius[id])
        const expected = views.map((view) => model.withinView(view))
        expect(plugin.visible.map(({ ids, count }) => [...ids.slice(0, count).sort()])).toEqual(expected)
        const justSeen = [...model.spheres.keys()].filter((id) => columnsOf(world, LastSeen).time[id] === now)
        expect([new Set(justSeen), index.count]).toEqual([new Set(expected.flat()), model.spheres.size])
        seen += justSeen.length
      }
      removePlugin(scheduler, plugin)
      expect(index.count).toBe(0)
    }),
    { numRuns: 15 },
  )
  expect(seen).toBeGreaterThan(1000)
})

test('an entity at NaN is named until it is mended, and holds up no other', () => {
  const { world, scheduler, index, plugin } = setUp()
  addPlugin(scheduler, plugin)
  const [broken, sound] = [NaN, 0].map((x) => spawn(world, Position.with({ x }), Radius, Solid))
  for (const _ of [1, 2]) expect(() => step(scheduler, 1)).toThrow(`sphere ${broken} is (NaN`)
  expect([index.has(broken), index.has(sound)]).toEqual([false, true])
  columnsOf(world, Position).x[broken] = 1
  step(scheduler, 1)
  expect(index.count).toBe(2)
  expect(() => spatialPlugin(world, { index: createOctree({ capacity: 400 }) })).toThrow('a capacity of 401')
})
