import { createArena } from '@farfield/base'
import { addPlugin, addSystem, createScheduler, step } from '@farfield/scheduler'
import * as soa from '@farfield/soa'
import { worldPlugin } from '@farfield/soa/plugin'
import * as bitecs from 'bitecs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'

const { applyCommands, columnsOf, commandsOf, createWorld, defineComponent, despawn, entityOf } = soa
const { field, handleOf, Position, queryOf, spawn } = soa
const Health = defineComponent('Health', { points: field.u8(3) })

describe('pitfalls', () => {
  test('after removing an entity with health 7, its handle is dead and the next has the default', () => {
    const world = createWorld()
    const first = spawn(world, Health.with({ points: 7 }))
    const handle = handleOf(world, first)
    despawn(world, first)
    const second = spawn(world, Health)
    expect([second, entityOf(world, handle), columnsOf(world, Health).points[second]]).toEqual([first, 0, 3])
  })

  test.each([
    ['at once', despawn],
    ['by command', (world, entity) => commandsOf(world).despawn(entity)],
    ['through bitecs', bitecs.removeEntity],
  ])('removing each of 10 %s, in a loop that runs the query again, visits 10 and leaves none', (_, remove) => {
    const world = createWorld()
    const query = queryOf(world, [Health])
    const spawned = Array.from({ length: 10 }, () => spawn(world, Health))
    const visited = []
    for (const entity of query.ids()) {
      visited.push(entity)
      remove(world, entity)
      queryOf(world, [Health]).ids()
      bitecs.query(world, [columnsOf(world, Health)])
    }
    applyCommands(world)
    expect([visited, query.ids().length]).toEqual([spawned, 0])
  })

  test('spawning one past capacity names it, and leaves the world intact', () => {
    const world = createWorld({ capacity: 3 })
    for (const points of [1, 2, 3]) spawn(world, Health.with({ points }))
    expect(() => spawn(world, Health)).toThrow('Capacity of 3 entities reached')
    expect(bitecs.getAllEntities(world)).toEqual([1, 2, 3])
    expect([...columnsOf(world, Health).points]).toEqual([0, 1, 2, 3])
    despawn(world, 2)
    expect(spawn(world, Health)).toBe(2)
  })
})

test('queries, handles and events follow a plain model through edits by us and by bitecs', () => {
  const components = ['A', 'B', 'C'].map((name, i) => defineComponent(name, { value: field.i16(i + 1) }))
  const [A, B, C] = components
  const edit = fc.record({
    kind: fc.constantFrom('spawn', 'spawn', 'despawn', 'attach', 'detach', 'apply'),
    isOutside: fc.boolean(),
    pick: fc.nat(),
    parts: fc.subarray(components, { minLength: 1 }),
  })
  fc.assert(
    fc.property(fc.array(edit, { minLength: 20, maxLength: 120 }), (edits) => {
      const world = createWorld({ capacity: 120 })
      const model = new Map()
      const gone = []
      const checks = [
        [queryOf(world, [A, B]), (set) => set.has(A) && set.has(B)],
        [queryOf(world, [A], { none: [C] }), (set) => set.has(A) && !set.has(C)],
        [queryOf(world, [], { any: [B, C] }), (set) => set.has(B) || set.has(C)],
      ].map(([query, matches]) => {
        const inside = new Set()
        query.onEnter((entity) => expect(inside.size + 1).toBe(inside.add(entity).size))
        query.onExit((entity) => expect(inside.delete(entity)).toBe(true))
        return { query, matches, inside }
      })

      for (const { kind, isOutside, pick, parts } of edits) {
        const keys = parts.map((part) => columnsOf(world, part))
        const entity = [...model.keys()][pick % model.size]
        if (kind === 'spawn') {
          const born = isOutside ? bitecs.addEntity(world, ...keys) : spawn(world, ...parts)
          model.set(born, { set: new Set(parts), handle: handleOf(world, born) })
          for (const part of parts) expect(columnsOf(world, part).value[born]).toBe(part.fields.value.default)
          for (const key of keys) key.value[born] = -1
        } else if (kind === 'apply' || !entity) applyCommands(world)
        else if (kind === 'despawn') {
          ;(isOutside ? bitecs.removeEntity : despawn)(world, entity)
          gone.push(model.get(entity).handle)
          model.delete(entity)
        } else if (kind === 'attach') {
          if (isOutside) bitecs.addComponents(world, entity, keys)
          else soa.attach(world, entity, ...parts)
          for (const part of parts) model.get(entity).set.add(part)
        } else {
          if (isOutside) bitecs.removeComponent(world, entity, keys[0])
          else soa.detach(world, entity, parts[0])
          model.get(entity).set.delete(parts[0])
        }
        for (const { query, matches, inside } of checks) {
          const expected = [...model.keys()].filter((id) => matches(model.get(id).set)).sort((a, b) => a - b)
          expect([[...query.ids()], [...inside].sort((a, b) => a - b)]).toEqual([expected, expected])
        }
      }
      applyCommands(world)
      for (const [entity, { handle, set }] of model) {
        expect([entityOf(world, handle), soa.has(world, entity, A)]).toEqual([entity, set.has(A)])
      }
      expect(gone.filter((handle) => entityOf(world, handle))).toEqual([])
      expect(new Set(bitecs.query(world, checks[0].query.columns))).toEqual(checks[0].inside)
    }),
    { numRuns: 60 },
  )
})

test("it works on the user's own world, entities and components", () => {
  const own = bitecs.createWorld({ score: 5 })
  const Fuel = { litres: [] }
  const old = bitecs.addEntity(own, Fuel)
  bitecs.query(own, [Fuel])
  const world = soa.adoptWorld(own, { capacity: 8 })
  const handle = handleOf(world, old)
  soa.attach(world, old, Position.with({ x: 4 }))
  const query = queryOf(world, [Fuel, Position])
  expect([world, world.score, [...query.ids()], query.columns[0]]).toEqual([own, 5, [old], Fuel])
  expect(queryOf(world, [Fuel, columnsOf(world, Position)])).toBe(query)
  bitecs.removeEntity(own, old)
  expect([query.count, entityOf(world, handle)]).toEqual([0, 0])
})

test('worlds that cannot be adopted say why', () => {
  const versioned = bitecs.createWorld(bitecs.createEntityIndex(bitecs.withVersioning(8)))
  const crowded = bitecs.createWorld()
  for (let i = 0; i < 3; i++) bitecs.addEntity(crowded)
  expect(() => soa.adoptWorld(versioned)).toThrow('withVersioning')
  expect(() => soa.adoptWorld(crowded, { capacity: 2 })).toThrow('entity 3, past the capacity of 2')
  expect(() => soa.adoptWorld(createWorld())).toThrow('already adopted')
  expect(() => spawn(crowded)).toThrow('adoptWorld first')
})

test('an outside entity past the capacity gets no columns, and does not block later spawns', () => {
  const world = createWorld({ capacity: 1 })
  const inside = spawn(world)
  const outside = bitecs.addEntity(world)
  const health = columnsOf(world, Health)
  expect(() => bitecs.addComponent(world, outside, health)).toThrow('Capacity of 1')
  expect(bitecs.hasComponent(world, outside, health)).toBe(false)
  despawn(world, inside)
  bitecs.removeEntity(world, outside)
  expect([spawn(world, Health), bitecs.getAllEntities(world)]).toEqual([1, [1]])
})

test('listeners see values and handles, and one that throws leaves the change complete', () => {
  const world = createWorld()
  const query = queryOf(world, [Health])
  const log = []
  const record = (entity) => log.push([query.columns[0].points[entity], handleOf(world, entity)])
  query.onEnter(record)
  query.onExit(record)
  const stop = query.onExit(() => {
    throw new Error('listener')
  })
  const entity = spawn(world, Health.with({ points: 9 }))
  const handle = handleOf(world, entity)
  expect(() => despawn(world, entity)).toThrow('listener')
  expect(log).toEqual([
    [9, handle],
    [9, handle],
  ])
  expect(bitecs.entityExists(world, entity)).toBe(false)
  stop()
  despawn(world, spawn(world, Health))
})

test('commands apply between systems, and never reach an entity that took over an id', () => {
  const world = createWorld({ capacity: 2 })
  const scheduler = createScheduler()
  const commands = commandsOf(world)
  const query = queryOf(world, [Health])
  const victim = spawn(world, Health)
  const counts = []
  addPlugin(scheduler, worldPlugin(world))
  addSystem(scheduler, function edit() {
    commands.despawn(victim)
    commands.spawn(Position)
    commands.despawn(victim)
    commands.attach(victim, Health)
    counts.push(query.count)
  })
  addSystem(scheduler, () => counts.push(query.count), { name: 'read' })
  step(scheduler, 0.02)
  expect([counts, soa.has(world, victim, Position)]).toEqual([[1, 0], true])

  commands.spawn()
  commands.spawn()
  commands.detach(victim, Position)
  expect(() => applyCommands(world)).toThrow('Capacity of 2')
  expect(soa.has(world, victim, Position)).toBe(false)
})

test('two worlds share an arena without interfering, and disposal gives it all back', () => {
  const arena = createArena({ bytes: 1 << 20 })
  const worlds = [1, 2].map(() => createWorld({ capacity: 100, arena }))
  for (const [points, world] of worlds.entries()) spawn(world, Health.with({ points }))
  expect(worlds.map((world) => columnsOf(world, Health).points[1])).toEqual([0, 1])
  for (const world of worlds) soa.dispose(world)
  expect(arena.usedBytes).toBe(0)
  expect(() => spawn(worlds[0])).toThrow('This world was disposed')
})

test('change tracking finds plain writes and newcomers, once each', () => {
  const world = createWorld()
  const [a, b, c] = [1, 2, 3].map(() => spawn(world, Position))
  const tracker = soa.trackChanges(world, Position)
  const changed = (room = 8) => {
    const out = new Uint32Array(room)
    return [...out.subarray(0, tracker.changed(out))]
  }
  const position = columnsOf(world, Position)
  expect([changed(2), changed(), changed()]).toEqual([[a, b], [c], []])
  position.z[a] = NaN
  position.x[b] = 0
  despawn(world, c)
  spawn(world, Position)
  expect([changed(), changed()]).toEqual([[a, c], []])
})

test('a listener may remove its entity, and later listeners still hear things in order', () => {
  const world = createWorld()
  const [healthy, placed] = [Health, Position].map((component) => queryOf(world, [component]))
  const log = []
  healthy.onEnter((entity) => despawn(world, entity))
  healthy.onEnter(() => log.push('enter'))
  healthy.onExit(() => log.push('exit'))
  placed.onExit((entity) => despawn(world, entity))
  spawn(world, Health)
  soa.detach(world, spawn(world, Position), Position)
  bitecs.addEntity(world, columnsOf(world, Health))
  applyCommands(world)
  expect([log.join(' '), bitecs.getAllEntities(world)]).toEqual(['enter exit enter exit', []])
})
