import { createCatalog, createStage, LoadedLayout, Spawned } from '@farfield/actors'
import { createPopulation, createSaves, defineCollective, defineLeaf } from '@farfield/collective'
import { addPlugin, addSystem, createScheduler, step } from '@farfield/scheduler'
import { columnsOf, createWorld, defineComponent, field, handleOf, has, queryOf, Scale, storageOf } from '@farfield/soa'
import { worldPlugin } from '@farfield/soa/plugin'
import { expect, test } from 'vitest'
import { libraryOf } from './support.js'

const Health = defineComponent('Health', { points: field.i16(), motto: field.string() })
const Paint = defineComponent('Paint', { shade: field.i32() })
const Shield = defineComponent('Shield', { size: field.f32() })
const components = [Health, Paint, Shield]

const libraryWith = ({ motto = 'Waagh', more = '', guard = '<actor id="guard" template="Orc"/>' } = {}) =>
  libraryOf({
    'guides.json': '{ "guides": { "orc": { "fields": { "vigour": { "integer": [1, 30000] } } } } }',
    'orcs.xml': `<templates><template name="Orc" tags="orc" scale="1.5">
      <component name="Health">
        <attr name="Points" type="int" guide="orc.vigour"/><attr name="Motto" type="string" value="${motto}"/>
      </component>${more}
      <actor id="head"><component name="Paint"><attr name="Shade" type="int" guide="orc.vigour"/></component></actor>
    </template></templates>`,
    'camp.xml': `<layout>${guard}<actor id="post"/></layout>`,
  })

/** Three generated orcs, which are live while `look` has last been told true. */
function createGame(library = libraryWith()) {
  const world = createWorld({ capacity: 100 })
  const scheduler = createScheduler()
  const catalog = createCatalog(library, { components })
  const stage = createStage(world, catalog)
  const Orc = defineLeaf({ name: 'orc', radius: 1, generate: catalog.template('Orc').generate })
  const root = defineCollective({ name: 'band', member: Orc, count: 3 })
  const population = createPopulation(world, { root, seed: 1, unfold: { dwell: 0, ease: 0 } })
  const position = { x: 0, y: 0, z: 0 }
  population.observe({ position, range: 50 })
  addPlugin(scheduler, worldPlugin(world))
  addPlugin(scheduler, population)
  addSystem(scheduler, stage.foldWith(population), { name: 'restore' })
  function look(isNear) {
    position.x = isNear ? 0 : 1000
    step(scheduler, scheduler.time.dt)
  }
  const saves = createSaves({ world, scheduler, components: [...components, Spawned, LoadedLayout] })
  return { ...saves, world, catalog, stage, population, Orc, look }
}

const describeOrc = ({ world, stage }, orc) => [
  columnsOf(world, Health).points[orc],
  columnsOf(world, Scale).value[orc],
  columnsOf(world, Paint).shade[stage.find('head', handleOf(world, orc))],
]

test('a generated leaf is the actor that its seed spawns, and visiting it stores nothing', () => {
  const game = createGame()
  const { world, stage, population, look } = game
  for (let visit = 0; visit < 2; visit++) {
    look(true)
    const orcs = stage.tagged('orc')
    expect(new Set(orcs.map((orc) => describeOrc(game, orc)[2])).size).toBe(3)
    for (const orc of orcs) {
      const twin = stage.spawn('Orc', { seed: columnsOf(world, Spawned).seed[orc] })
      expect(describeOrc(game, orc)).toEqual(describeOrc(game, twin))
      stage.remove(twin)
    }
    look(false)
    expect([storageOf(world).count, population.census().implicit]).toEqual([0, 3])
  }
})

test('a spawned actor that is adopted comes back as it was, and one that is removed dies with its children', () => {
  const game = createGame()
  const { world, stage, population, Orc, look } = game
  const spawned = stage.spawn('Orc')
  const before = describeOrc(game, spawned)
  const reference = population.adopt(spawned, Orc)
  for (const isNear of [true, false, true]) look(isNear)
  const { entity } = population.inspect(reference)
  expect([describeOrc(game, entity), storageOf(world).count]).toEqual([before, 8])
  const deaths = []
  population.onDeath((leaf) => deaths.push(leaf.reference))
  stage.remove(entity)
  expect([deaths, storageOf(world).count]).toEqual([[reference], 6])
})

test('a folded actor follows every update that it missed, and keeps what it gained by them', () => {
  const { world, catalog, stage, population, look } = createGame()
  catalog.update(libraryWith({ motto: 'Grr', more: '<component name="Shield"/>' }))
  for (const isNear of [true, false]) look(isNear)
  for (const motto of ['Hmm', 'Bah']) catalog.update(libraryWith({ motto, more: '<component name="Shield"/>' }))
  for (const isNear of [true, false, true]) look(isNear)
  expect([0, 1, 2].map((reference) => population.inspect(reference).kept.Health.motto)).toEqual(['Bah', 'Bah', 'Bah'])
  expect(stage.tagged('orc').map((orc) => has(world, orc, Shield))).toEqual([true, true, true])
})

test('an actor that is deleted and put back while it is folded is there once', () => {
  const { world, catalog, stage, population, Orc, look } = createGame()
  stage.load('camp')
  population.adopt(stage.find('guard'), Orc)
  look(false)
  expect(stage.find('guard')).toBe(0)
  catalog.update(libraryWith({ guard: '' }))
  catalog.update(libraryWith())
  look(true)
  expect([stage.tagged('orc').length, queryOf(world, [Paint]).count]).toEqual([4, 4])
})

test('a save from after some updates follows the updates of a later run', () => {
  const game = createGame()
  for (const motto of ['Grr', 'Hmm']) game.catalog.update(libraryWith({ motto }))
  for (const isNear of [true, false]) game.look(isNear)
  const later = createGame(libraryWith({ motto: 'Hmm' }))
  later.load(game.save())
  later.catalog.update(libraryWith({ motto: 'Bah' }))
  later.look(true)
  expect([later.population.inspect(0).kept.Health.motto, queryOf(later.world, [Paint]).count]).toEqual(['Bah', 3])
})
