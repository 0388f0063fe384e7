// What a game made with bitecs itself, on entities that are not leaves.
import { createSaves } from '@farfield/collective'
import { createScheduler } from '@farfield/scheduler'
import { createWorld, Position, plain, queryOf, spawn } from '@farfield/soa'
import * as bitecs from 'bitecs'
import { expect, test } from 'vitest'

const [Enemy, Loud, Mesh, ChildOf] = [{}, {}, [], bitecs.createRelation({ exclusive: true })]
const SAVED = [plain('Enemy', Enemy), plain('Loud', Loud), plain('ChildOf', ChildOf)]
const ALL = [...SAVED, plain('Mesh', Mesh, { mayBeLost: true })]

function start(components, sections) {
  const world = createWorld({ capacity: 20 })
  const look = () =>
    bitecs
      .getAllEntities(world)
      .sort()
      .map((entity) => [
        entity,
        [Enemy, Loud, Mesh, bitecs.Prefab].map((term) => bitecs.hasComponent(world, entity, term)),
        [ChildOf, bitecs.IsA].map((relation) => bitecs.getRelationTargets(world, entity, relation)),
      ])
  return { world, look, ...createSaves({ world, scheduler: createScheduler(), components, sections }) }
}

/** The orc no longer has all that it inherited. */
function populate({ world }) {
  const [camp, cave, prefab] = [spawn(world, Position), spawn(world, Position), bitecs.addPrefab(world)]
  bitecs.addComponents(world, prefab, Enemy, Loud, ChildOf(camp))
  const orc = bitecs.addEntity(world, bitecs.IsA(prefab), ChildOf(cave), Mesh)
  bitecs.removeComponent(world, orc, Loud)
  Mesh[orc] = { triangles: 9 }
  return orc
}

test.for([[ALL], [[...ALL, plain('IsA', bitecs.IsA)]]])('all comes back but what may be lost: %#', ([components]) => {
  const [saver, loader] = [start(components), start(components)]
  const orc = populate(saver)
  expect(loader.load(saver.save())).toEqual({ dropped: [] })
  bitecs.removeComponent(saver.world, orc, Mesh)
  expect(loader.look()).toEqual(saver.look())
  expect([[...queryOf(loader.world, [Enemy]).ids()], [...bitecs.query(loader.world, [Enemy])]]).toEqual([[orc], [orc]])
})

test('one that is not listed refuses the save', () => {
  const game = start(SAVED)
  expect(() => populate(game) && game.save()).toThrow(/Entity 4 has a bitecs .*mayBeLost/)
})

test.for([[ALL], [[]]])('a load that is refused late leaves even what no save holds: %#', ([components]) => {
  const fussy = { save: () => 1, load: (saved) => expect(saved, 'fussy').toBe(1) }
  const game = start(components, { fussy })
  populate(game)
  const before = game.look()
  const bytes = start(components, { fussy: { ...fussy, save: () => 2 } }).save()
  expect(() => game.load(bytes)).toThrow('fussy')
  expect(game.look()).toEqual(before)
})
