import { createArena } from '@farfield/base'
import { addPlugin, addSystem, createScheduler, step } from '@farfield/scheduler'
import * as soa from '@farfield/soa'
import { movesOf } from '@farfield/soa/internal'
import { worldPlugin } from '@farfield/soa/plugin'
import fc from 'fast-check'
import { Object3D, Quaternion, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'

const { Clock, columnsOf, createWorld, LocalTransform, Orientation, Position, Scale, setParent, spawn, Velocity } = soa
const point = fc.record({ x: between(-1e7, 1e7), y: between(-9, 9), z: between(-9, 9) })
const thing = fc.record({ at: point, speed: point, time: between(0, 5), moves: fc.noBias(fc.nat(40)).map(Boolean) })
const rowOf = ({ x, y, z }, row) => ({ x: x[row], y: y[row], z: z[row] })
const moved = ({ at, speed }, dt) => ({ x: at.x + speed.x * dt, y: at.y + speed.y * dt, z: at.z + speed.z * dt })

test.each(['simd', 'scalar'])('%s motion equals plain arithmetic, bit for bit', (kernels) => {
  fc.assert(
    fc.property(fc.array(thing, { maxLength: 140, size: 'max' }), between(0, 1), (things, dt) => {
      const arena = createArena({ bytes: 1 << 16, kernels })
      const world = createWorld({ capacity: 140, arena })
      const table = soa.createTable([Position, Velocity], { capacity: 140, arena })
      const out = columnsOf(soa.createTable([Position], { capacity: 141, arena }), Position)
      for (const { at, speed, time, moves } of things) {
        const entity = spawn(world, Position.with(at), Velocity.with(speed), Clock.with({ time }))
        if (!moves) soa.detach(world, entity, Velocity)
        soa.addRow(table, Position.with(at), Velocity.with(speed))
      }
      soa.predictPositions(world, 7, out)
      soa.integrate(world, dt)
      soa.integrate(table, dt)
      expect(arena.kernels).toBe(kernels)
      things.forEach((thing, i) => {
        expect(rowOf(out, i + 1)).toEqual(thing.moves ? moved(thing, 7 - thing.time) : { x: 0, y: 0, z: 0 })
        expect(rowOf(columnsOf(world, Position), i + 1)).toEqual(moved(thing, thing.moves ? dt : 0))
        expect(rowOf(columnsOf(table, Position), i)).toEqual(moved(thing, dt))
      })
    }),
    { numRuns: 30 },
  )
})

test('interpolation lies between two steps, and a newcomer does not streak from the origin', () => {
  const world = createWorld({ capacity: 3 })
  const scheduler = createScheduler({ hertz: 1 })
  addPlugin(scheduler, worldPlugin(world))
  addSystem(scheduler, ({ dt }) => soa.integrate(world, dt), { name: 'move' })
  const add = () => spawn(world, Position.with({ x: 100 }), soa.PreviousPosition, Velocity.with({ x: 8 }))
  add()
  step(scheduler, 1.25)
  add()
  const out = { x: new Float64Array(3), y: new Float64Array(3), z: new Float64Array(3) }
  soa.interpolatePositions(world, scheduler.time.blend, out)
  expect(out.x[1]).toBeCloseTo(102)
  expect(out.x[2]).toBe(100)
})

test('transforms match the scene graph of three.js, whatever the order of ids', () => {
  const unit = between(-1, 1)
  const node = fc.record({
    parent: fc.nat(),
    position: fc.tuple(unit, unit, unit),
    orientation: fc.tuple(unit, unit, unit, unit).map((q) => new Quaternion(...q).normalize().toArray()),
    scale: between(0.5, 2),
  })
  fc.assert(
    fc.property(fc.array(node, { minLength: 2 }), (nodes) => {
      const world = createWorld({ capacity: 64 })
      const entities = nodes.map(() => spawn(world)).reverse()
      const objects = nodes.map(() => new Object3D())
      nodes.slice(1).forEach(({ parent, ...local }, i) => {
        setParent(world, entities[i + 1], entities[parent % (i + 1)])
        soa.attach(world, entities[i + 1], LocalTransform.with(local))
        objects[parent % (i + 1)].add(objects[i + 1])
        objects[i + 1].position.fromArray(local.position)
        objects[i + 1].quaternion.fromArray(local.orientation)
        objects[i + 1].scale.setScalar(local.scale)
      })
      soa.updateTransforms(world)
      for (let i = 1; i < nodes.length; i++) {
        const turn = new Quaternion(
          ...Object.values(columnsOf(world, Orientation)).map((column) => column[entities[i]]),
        )
        const place = rowOf(columnsOf(world, Position), entities[i])
        expect(objects[i].getWorldPosition(new Vector3()).distanceTo(place)).toBeLessThan(1e-4)
        expect(Math.abs(objects[i].getWorldQuaternion(new Quaternion()).dot(turn))).toBeCloseTo(1, 5)
        expect(columnsOf(world, Scale).value[entities[i]]).toBeCloseTo(objects[i].getWorldScale(new Vector3()).x, 4)
      }
    }),
  )
})

test('cycles are refused, and an orphan stays where it was', () => {
  const world = createWorld()
  const parent = spawn(world, Position.with({ x: 5 }))
  const child = spawn(world, LocalTransform.with({ position: [1, 0, 0] }))
  setParent(world, child, parent)
  expect(() => setParent(world, parent, child)).toThrow('its own ancestor')
  soa.updateTransforms(world)
  soa.despawn(world, parent)
  spawn(world, Position.with({ x: 50 }))
  soa.updateTransforms(world)
  expect([columnsOf(world, Position).x[child], soa.has(world, child, soa.Parent)]).toEqual([6, false])
})

test.each(['simd', 'scalar'])('the %s search for written positions finds those that brute force does', (kernels) => {
  const row = fc.record({
    isWatched: fc.boolean(),
    axis: fc.constantFrom('x', 'y', 'z', null, null),
    to: fc.constantFrom(1e-300, 5, Number.NaN),
  })
  fc.assert(
    fc.property(fc.array(row, { maxLength: 100, size: 'max' }), (rows) => {
      const arena = createArena({ bytes: 1e6, kernels })
      const world = createWorld({ capacity: 100, arena })
      const moves = movesOf(world)
      const expected = rows.flatMap(({ isWatched, axis, to }) => {
        const entity = spawn(world, Position, ...(isWatched ? [Scale] : []))
        if (axis) columnsOf(world, Position)[axis][entity] = to
        return isWatched && axis ? [entity] : []
      })
      const found = []
      for (let entity = moves.next(Scale, 0); entity !== 0; entity = moves.next(Scale, entity)) found.push(entity)
      expect(found).toEqual(expected)
      arena.dispose()
    }),
  )
})
