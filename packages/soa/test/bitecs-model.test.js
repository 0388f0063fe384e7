// An adopted world against a world that is only bitecs, given the same calls.
import {
  adoptWorld,
  applyCommands,
  attach,
  columnsOf,
  commandsOf,
  createWorld,
  defineComponent,
  despawn,
  dispose,
  entityOf,
  field,
  handleOf,
  has,
  loadWorld,
  queryOf,
  saveWorld,
  spawn,
  storageOf,
} from '@farfield/soa'
import * as bitecs from 'bitecs'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const Health = defineComponent('Health', { points: field.u8(3) })
const Armed = defineComponent('Armed')
const COMPONENTS = [Health, Armed]
const [Enemy, Likes] = [{}, bitecs.createRelation()]
const rising = (ids) => [...ids].sort((a, b) => a - b)

/** `keys` are what bitecs knows Health, Armed and Enemy by. `other` shares its entity index. */
function createSide(prefabsAtFirst, isAdopted) {
  const index = bitecs.createEntityIndex()
  const [world, other] = [bitecs.createWorld(index), bitecs.createWorld(index)]
  for (let i = 0; i < prefabsAtFirst; i++) bitecs.addComponent(world, bitecs.addPrefab(world), Enemy)
  if (isAdopted) adoptWorld(world, { capacity: 200 })
  return { world, other, keys: [...COMPONENTS.map((each) => (isAdopted ? columnsOf(world, each) : {})), Enemy] }
}

const CALLS = {
  addEntity: ({ world, keys }, _a, _b, key) => bitecs.addEntity(world, keys[key]),
  addPrefab: ({ world }) => bitecs.addPrefab(world),
  addElsewhere: ({ other }) => bitecs.addEntity(other),
  removeElsewhere: ({ other }) => bitecs.removeEntity(other, bitecs.getAllEntities(other)[0]),
  add: ({ world, keys }, a, _b, key) => a && bitecs.addComponent(world, a, keys[key]),
  remove: ({ world, keys }, a, _b, key) => a && bitecs.removeComponent(world, a, keys[key]),
  becomePrefab: ({ world }, a) => a && bitecs.addComponent(world, a, bitecs.Prefab),
  ceaseAsPrefab: ({ world }, a) => a && bitecs.removeComponent(world, a, bitecs.Prefab),
  inherit: ({ world }, a, b) => a !== b && bitecs.addComponent(world, a, bitecs.IsA(b)),
  like: ({ world }, a, b) => a && bitecs.addComponent(world, a, Likes(b)),
  // bitecs leaves a prefab's relation to a removed entity in place, and then throws when it is inherited.
  removeEntity({ world }, a) {
    for (const entity of a ? bitecs.getAllEntities(world) : [])
      bitecs.removeComponent(world, entity, Likes(a), bitecs.IsA(a))
    if (a) bitecs.removeEntity(world, a)
  },
  reset: ({ world }) => void bitecs.resetWorld(world),
}
const verbs = fc.constantFrom(...Object.keys(CALLS), 'addEntity', 'add', 'add', 'inherit', 'saveAndLoad', 'saveAndLoad')
const scripts = fc.array(fc.tuple(verbs, fc.nat(), fc.nat(), fc.nat(2)), { maxLength: 40, size: 'max' })

/** A query that bitecs makes afresh, since one that it keeps up misses an entity that becomes a prefab. */
const matchesOf = (world, terms) => rising(bitecs.registerQuery(world, terms).dense)

function describeEntities({ world, keys }) {
  return rising(bitecs.getAllEntities(world)).map((entity) => [
    entity,
    [...keys, bitecs.Prefab].map((key) => bitecs.hasComponent(world, entity, key)),
    [Likes, bitecs.IsA].map((relation) => rising(bitecs.getRelationTargets(world, entity, relation))),
  ])
}

/** The plain tag and relation are the game's to save. */
function saveAndLoad({ world }) {
  const plain = bitecs.getAllEntities(world).flatMap((entity) => {
    const pairs = bitecs.getRelationTargets(world, entity, Likes).map((target) => Likes(target))
    return [...pairs, ...(bitecs.hasComponent(world, entity, Enemy) ? [Enemy] : [])].map((key) => [entity, key])
  })
  const options = { omitsPlain: (_, term) => term === Enemy || term === Likes }
  const saved = saveWorld(world, COMPONENTS, options)
  loadWorld(world, COMPONENTS, saved, { beforeEnters: () => plain.map((pair) => bitecs.addComponent(world, ...pair)) })
  expect(saveWorld(world, COMPONENTS, options)).toEqual(saved)
}

test('prefabs, relations, resets and a shared index act as in bitecs, in queries and across saves', () => {
  fc.assert(
    fc.property(fc.nat(2), scripts, (prefabsAtFirst, script) => {
      const [ours, oracle] = [true, false].map((isAdopted) => createSide(prefabsAtFirst, isAdopted))
      const { world } = ours
      const [health, armed] = oracle.keys
      const queries = [
        [queryOf(world, [Health]), [health]],
        [queryOf(world, [Enemy], { none: [Armed] }), [Enemy, bitecs.Not(armed)]],
        [queryOf(world, [], { any: [Health, Enemy] }), [bitecs.Or(health, Enemy)]],
        [queryOf(world, [Likes(1)]), [Likes(1)]],
      ].map(([query, terms]) => {
        const heard = new Set()
        query.onEnter((entity) => expect(heard.size + 1).toBe(heard.add(entity).size))
        query.onExit((entity) => expect(heard.delete(entity)).toBe(true))
        return { query, terms, heard }
      })
      const { points } = columnsOf(world, Health)
      const written = new Map()
      for (const [verb, i, j, key] of script) {
        const before = rising(bitecs.getAllEntities(oracle.world))
        const handles = before.map((entity) => handleOf(world, entity))
        const [a, b] = [i, j].map((n) => before[n % before.length])
        if (verb === 'saveAndLoad') saveAndLoad(ours)
        else expect(CALLS[verb](ours, a, b, key)).toBe(CALLS[verb](oracle, a, b, key))

        const entities = bitecs.getAllEntities(oracle.world)
        expect(describeEntities(ours)).toEqual(describeEntities(oracle))
        expect(storageOf(world).count).toBe(entities.length)
        expect(handles.map((handle) => entityOf(world, handle))).toEqual(
          before.map((id) => (entities.includes(id) ? id : 0)),
        )
        for (const { query, terms, heard } of queries)
          expect([[...query.ids()], rising(heard)]).toEqual(Array(2).fill(matchesOf(oracle.world, terms)))
        const healthy = entities.filter((entity) => bitecs.hasComponent(oracle.world, entity, health))
        expect(entities.filter((entity) => has(world, entity, Health))).toEqual(healthy)
        expect(healthy.map((entity) => points[entity])).toEqual(healthy.map((entity) => written.get(entity) ?? 3))
        written.clear()
        for (const entity of healthy) {
          points[entity] = 10 + ((i + entity) % 200)
          written.set(entity, points[entity])
        }
      }
      dispose(world)
    }),
    { numRuns: 150 },
  )
})

test('a prefab takes values, and its instances get them through observers', () => {
  const world = createWorld({ capacity: 9 })
  const health = columnsOf(world, Health)
  bitecs.observe(world, bitecs.onGet(health), (entity) => ({ points: health.points[entity] }))
  bitecs.observe(world, bitecs.onSet(health), (entity, { points }) =>
    Object.assign(health.points, { [entity]: points }),
  )
  const orc = bitecs.addPrefab(world)
  attach(world, orc, Health.with({ points: 7 }))
  const instance = bitecs.addEntity(world, bitecs.IsA(orc))
  expect([[...queryOf(world, [Health]).ids()], health.points[instance]]).toEqual([[instance], 7])
})

test('a definition that is given to bitecs is refused, and nothing is added', () => {
  const world = createWorld({ capacity: 9 })
  const entity = spawn(world)
  for (const part of [Health, Health.with({ points: 1 })])
    expect(() => bitecs.addComponent(world, entity, part)).toThrow('Give it columnsOf(world, Health)')
  expect(() => bitecs.query(world, [Health])).toThrow('the definition Health')
  expect(bitecs.getEntityComponents(world, entity)).toEqual([])
})

test('a load that needs an id of another world is refused, and both worlds are as they were', () => {
  const saver = createWorld({ capacity: 9 })
  for (let i = 0; i < 3; i++) spawn(saver, Health)
  const side = createSide(1, true)
  bitecs.addEntity(side.other)
  spawn(side.world, Armed)
  const before = describeEntities(side)
  expect(() => loadWorld(side.world, COMPONENTS, saveWorld(saver, COMPONENTS))).toThrow('has entity 2, but another')
  expect([describeEntities(side), bitecs.entityExists(side.other, 2)]).toEqual([before, true])
})

test.for(['load', 'reset'])('a %s ends, although each exit spawns here and in a world with the same index', (how) => {
  const { world, other } = createSide(0, true)
  for (let i = 0; i < 3; i++) spawn(world, Health)
  const saved = saveWorld(world, COMPONENTS)
  const query = queryOf(world, [Health])
  query.onExit(() => [spawn(world, Health), bitecs.addEntity(other)])
  if (how === 'load') loadWorld(world, COMPONENTS, saved)
  else bitecs.resetWorld(world)
  const ids = how === 'load' ? [1, 2, 3] : []
  expect([[...query.ids()], rising(bitecs.getAllEntities(world))]).toEqual([ids, ids])
  const others = bitecs.getAllEntities(other)
  expect(others.filter((id) => id > 3 && bitecs.entityExists(other, id))).toHaveLength(3)
})

test('a reset drops the commands that wait, and is refused from inside a listener', () => {
  const world = createWorld({ capacity: 9 })
  const [commands, query] = [commandsOf(world), queryOf(world, [Health])]
  const [first, second] = [spawn(world, Health), spawn(world, Health)]
  const stop = query.onExit(() => bitecs.resetWorld(world))
  expect(() => despawn(world, first)).toThrow("can't be reset from inside")
  expect([[...query.ids()], bitecs.getAllEntities(world)]).toEqual([[second], [second]])
  stop()
  query.onExit(() => commands.spawn(Health))
  commands.spawn(Armed)
  bitecs.resetWorld(world)
  applyCommands(world)
  expect(bitecs.getAllEntities(world)).toEqual([])
})

test("a load leaves none of the old world's depths in bitecs's hierarchy", () => {
  const [world, ChildOf] = [createWorld({ capacity: 9 }), bitecs.createRelation()]
  const ids = [1, 2, 3].map(() => spawn(world, Health))
  const saved = saveWorld(world, COMPONENTS)
  const depths = () => ids.map((entity) => bitecs.getHierarchyDepth(world, entity, ChildOf))
  for (const child of [1, 2]) bitecs.addComponent(world, child, ChildOf(child + 1))
  expect(depths()).toEqual([2, 1, 0])
  loadWorld(world, COMPONENTS, saved, { beforeEnters: () => bitecs.addComponent(world, 3, ChildOf(1)) })
  expect(depths()).toEqual([0, 0, 1])
})

test('a save is refused if it would leave out an entity that bitecs added past the capacity', () => {
  const world = createWorld({ capacity: 2 })
  for (let i = 0; i < 3; i++) bitecs.addEntity(world)
  expect(() => saveWorld(world, COMPONENTS)).toThrow('Capacity of 2 entities reached')
})
