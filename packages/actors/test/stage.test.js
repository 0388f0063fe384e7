import { addRows, createCatalog, createStage, LoadedLayout, Spawned } from '@farfield/actors'
import { createArena } from '@farfield/base'
import { createPopulation, defineCollective, defineEffect, defineLeaf } from '@farfield/collective'
import { exact, seedOf, within } from '@farfield/memento'
import { parseGuides } from '@farfield/memento/guide-file'
import { addPlugin, createScheduler, step } from '@farfield/scheduler'
import * as soa from '@farfield/soa'
import { createStream } from '@farfield/stream'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { fixture, libraryOf } from './support.js'

const { columnsOf, defineComponent, entityOf, field, handleOf, has, Position, queryOf, storageOf } = soa

const Hinge = defineComponent('Hinge', {
  speed: field.f32(),
  barred: field.bool(),
  lever: field.entity(),
  angle: field.f32(7),
})
const Health = defineComponent('Health', { points: field.i16(1) })
const Light = defineComponent('Light', { color: field.u32(), aim: field.vec3(field.f32()) })
const Sign = defineComponent('Sign', { text: field.string(), script: field.enum(['old speech', 'plain', 'runes']) })
const Creak = defineComponent('Creak')
const Body = defineComponent('Body', { height: field.f32(), rank: field.enum(['grunt', 'chief']), hp: field.u8() })
const components = [Hinge, Health, Light, Sign, Creak, Body]

const arena = createArena()

function setUp(files, capacity = 100) {
  const warnings = []
  const world = soa.createWorld({ capacity, arena })
  const catalog = createCatalog(libraryOf(files), { components, onWarning: ({ cause }) => warnings.push(cause) })
  return { world, catalog, warnings, stage: createStage(world, catalog) }
}

const keep = fixture('keep.xml')
const keepAs = (from, to) => {
  expect(keep).toMatch(from)
  return libraryOf({ 'keep.xml': keep.replace(from, to) })
}
const positionOf = (world, entity) => Object.values(columnsOf(world, Position)).map((column) => column[entity])
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 4))

const guides = JSON.stringify({
  guides: {
    grunt: { fields: { rank: { choose: { grunt: 3, chief: 1 } } } },
    orc: {
      extends: 'grunt',
      fields: { height: { between: [1, 2], when: [{ if: { rank: 'chief' }, between: [3, 4] }] } },
    },
  },
})
const camp = `<layout><templates><template name="Orc" tags="orc">
  <component name="Body">
    <attr name="Height" type="float" guide="orc.height"/>
    <attr name="Rank" type="enum" options="grunt chief" guide="orc.rank"/>
    <attr name="HP" type="int" value="9"/>
  </component>
  <component name="Sign"><attr name="Text" type="string" value="Grr"/></component>
</template></templates>
<actor id="a" template="Orc" position="1 0 2"/>
<actor id="b" template="Orc" position="-3 0 4"><component name="Body"><attr name="HP" value="20"/></component></actor>
</layout>`
const orcs = { 'camp.xml': camp, 'guides.json': guides }
const orcGuide = parseGuides(guides).get('orc')
const bodyFor = (seed) => {
  const { height, rank } = orcGuide.generate(seed)
  return [Math.fround(height), Body.fields.rank.codes[rank]]
}

describe('spawning', () => {
  test('a layout fills the columns of every type, and links its actors', () => {
    const { world, stage, warnings } = setUp({ 'keep.xml': keep })
    stage.load('keep', { x: 100 })
    const [north, torch, postern] = ['north', 'north/torch', 'postern'].map((id) => stage.find(id))
    const [hinge, light, sign] = [Hinge, Light, Sign].map((component) => columnsOf(world, component))
    expect(warnings).toEqual([])
    expect([hinge.speed[north], hinge.barred[north], hinge.angle[north], hinge.speed[postern]]).toEqual([
      0.25, 1, 7, 0.5,
    ])
    expect([light.color[torch], light.aim.y[torch], sign.script[north]]).toEqual([0xff, -1, 2])
    expect(soa.stringOf(world, sign.text[north])).toBe('Café & "inn"')
    expect(entityOf(world, hinge.lever[postern])).toBe(stage.find('north/lever'))
    expect([has(world, north, Creak), has(world, postern, Creak), stage.find('postern/torch')]).toEqual([
      false,
      true,
      0,
    ])
    expect(stage.tagged('wooden')).toEqual([north, postern])
    // A quarter turn to the left takes +X to −Z.
    expect(positionOf(world, stage.find('north/lever'))).toEqual(near([110, 1, -22]))
  })

  test('children start where updateTransforms puts them', () => {
    const vector = (most) => fc.tuple(...Array(3).fill(fc.integer({ min: -most, max: most })))
    const placement = fc.record({ position: vector(5), rotation: vector(180), scale: fc.constantFrom(0.5, 1, 2) })
    fc.assert(
      fc.property(placement, placement, placement, (a, b, c) => {
        const actors = [{ id: 'a', ...a, children: [{ id: 'b', ...b, children: [{ id: 'c', ...c }] }] }]
        const { world, stage, catalog } = setUp({ 'l.json': JSON.stringify({ actors }) })
        stage.load('l')
        const poseNow = () =>
          [Position, soa.Orientation, soa.Scale].flatMap((one) =>
            Object.values(columnsOf(world, one)).map((column) => column[stage.find('a/b/c')]),
          )
        const first = poseNow()
        soa.updateTransforms(world)
        expect(first).toEqual(near(poseNow()))
        expect(Object.values(catalog.layout('l')[2].pose)).toEqual(near(poseNow()))
        soa.dispose(world)
      }),
      { numRuns: 30 },
    )
  })

  test('each copy of a template has its own children, and listeners see its values', () => {
    const { world, stage } = setUp({ 'keep.xml': keep })
    const heard = []
    queryOf(world, [Health]).onEnter((entity) =>
      heard.push([columnsOf(world, Health).points[entity], positionOf(world, entity)[0]]),
    )
    const gates = stage.spawnMany('CastleGate', 3, { place: (pose, i) => (pose.x += i * 10) })
    expect(heard).toEqual([0, 10, 20].map((x) => [400, x]))
    const levers = [...gates].map((gate) => entityOf(world, columnsOf(world, Hinge).lever[gate]))
    expect(levers.map((lever) => positionOf(world, lever)[0])).toEqual([2, 12, 22])
    expect(stage.find('lever', handleOf(world, gates[1]))).toBe(levers[1])
    stage.remove(gates[1])
    expect([storageOf(world).count, has(world, levers[1], Position)]).toEqual([6, false])
  })

  test("what doesn't fit or doesn't exist changes nothing", () => {
    const { world, stage } = setUp({ 'keep.xml': keep }, 5)
    expect(() => stage.load('keep')).toThrow('capacity of 5')
    expect(() => stage.spawnMany('Gate', 2)).toThrow('capacity of 5')
    expect(() => stage.spawn('Gait')).toThrow('Did you mean "Gate"?')
    expect(() => stage.spawn('Gate', { x: Number.NaN })).toThrow('x must be a finite number')
    expect(() => stage.load('keap')).toThrow('Did you mean "keep"?')
    expect(storageOf(world).count).toBe(0)
  })

  test('a load completes even if a listener throws', () => {
    const { world, stage } = setUp({ 'keep.xml': keep })
    queryOf(world, [Health]).onEnter(() => expect.fail('from the listener'))
    expect(() => stage.load('keep')).toThrow('from the listener')
    expect(entityOf(world, columnsOf(world, Hinge).lever[stage.find('north')])).toBe(stage.find('north/lever'))
  })

  test('data from another version of the game runs, with a warning for each difference', () => {
    const other = {
      Helth: { Points: 5 },
      Hinge: { Sped: 1, Barred: '1' },
      Body: { HP: 300, Rank: 'king' },
      Sign: { Text: '007' },
    }
    const { world, stage, warnings } = setUp({ 't.json': JSON.stringify({ templates: { T: { components: other } } }) })
    const entity = stage.spawn('T')
    expect(warnings).toEqual([
      expect.stringMatching(/no component "Helth". Did you mean "Health"/),
      expect.stringMatching(/no "Sped". Did you mean "speed"/),
      expect.stringMatching(/Body.hp must be a whole number from 0 to 255, but is 300/),
      expect.stringMatching(/Body.rank must be one of/),
    ])
    expect([columnsOf(world, Hinge).barred[entity], columnsOf(world, Body).hp[entity]]).toEqual([1, 0])
    expect(soa.stringOf(world, columnsOf(world, Sign).text[entity])).toBe('007')
  })

  test('entities, rows and resolved actors draw what the guide generates', () => {
    const { world, stage, catalog } = setUp(orcs)
    const table = soa.createTable([Body, Position], { capacity: 60 })
    const bodyIn = (owner, at) => [columnsOf(owner, Body).height[at], columnsOf(owner, Body).rank[at]]
    const expected = Array.from({ length: 50 }, (_, i) => bodyFor(seedOf(5, i)))
    expect(Array.from(stage.spawnMany('Orc', 50, { seed: 5 }), (orc) => bodyIn(world, orc))).toEqual(expected)
    addRows(table, catalog.layout('camp')[1])
    expect(addRows(table, catalog.template('Orc'), 50, { seed: 5 })).toBe(1)
    expect(expected.map((_, i) => bodyIn(table, i + 1))).toEqual(expected)
    expect([...columnsOf(table, Body).hp.subarray(0, 52)]).toEqual([20, ...Array(50).fill(9), 0])
    expect(positionOf(table, 0)).toEqual([-3, 0, 4])
    stage.load('camp')
    expect(bodyIn(world, stage.find('b'))).toEqual(bodyFor(seedOf('camp', 'b')))
    expect(stage.actorOf(stage.find('b')).components[0].attributes[0].value).toBe(
      orcGuide.generate(seedOf('camp', 'b')).height,
    )
    expect(bodyIn(world, stage.spawn('Orc'))).not.toEqual(bodyIn(world, stage.spawn('Orc')))
  })
})

describe('an update', () => {
  const healthOf = (points) =>
    JSON.stringify({
      templates: { Orc: { components: { Health: { Points: { type: 'int', value: points } } } } },
      actors: [
        { id: 'untouched', template: 'Orc' },
        { id: 'explicit', template: 'Orc', components: { Health: { Points: 100 } } },
        { id: 'wounded', template: 'Orc' },
      ],
    })

  test("a template's health goes from 100 to 150: untouched instances get 150, and an explicit 100 stays 100", () => {
    const { world, stage, catalog } = setUp({ 'l.json': healthOf(100) })
    stage.load('l')
    const { points } = columnsOf(world, Health)
    const entities = [...['untouched', 'explicit', 'wounded'].map((id) => stage.find(id)), stage.spawn('Orc')]
    points[entities[2]] = 60
    catalog.update(libraryOf({ 'l.json': healthOf(150) }))
    expect(entities.map((entity) => points[entity])).toEqual([150, 100, 60, 150])
    expect(catalog.library.layouts[0].actors.map(({ components }) => components[0].attributes[0].value)).toEqual([
      150, 100, 150,
    ])
  })

  test('with no play in between, it gives what a fresh load gives', () => {
    const some = (record) => fc.record(record, { requiredKeys: [] })
    const id = fc.constantFrom('a', 'b', 'c')
    const position = fc.tuple(fc.nat(3), fc.nat(1), fc.constant(0.1))
    const parts = some({
      Health: fc.option(some({ Points: fc.nat(3) })),
      Hinge: some({ Speed: fc.constantFrom(0.1, 0.2), Lever: id.map((value) => ({ type: 'ref', value })) }),
      Sign: some({ Text: fc.constantFrom('x', 'y') }),
      Light: some({ Aim: position }),
      Body: some({ Height: fc.constantFrom(5, { type: 'float', guide: 'orc.height' }) }),
    })
    const listOf = (more) =>
      fc.uniqueArray(
        fc.record({ id, position, rotation: fc.nat(2), components: parts, ...more }, { requiredKeys: ['id'] }),
        {
          selector: (actor) => actor.id,
        },
      )
    const template = some({ components: parts, children: listOf({}) })
    const files = fc
      .record({
        templates: fc.record({ T: template, U: template }),
        actors: listOf({ template: fc.constantFrom('T', 'U'), children: listOf({}) }),
      })
      .map((file) => ({ 'l.json': JSON.stringify(file), 'guides.json': guides }))
    function start(first) {
      const game = setUp(first)
      game.stage.load('l', { z: 3 })
      game.stage.spawn('T', { seed: 4, x: 9 })
      return game
    }
    function dump({ world }) {
      const { source, id } = columnsOf(world, Spawned)
      const nameOf = (entity) => entity && `${soa.stringOf(world, source[entity])}:${soa.stringOf(world, id[entity])}`
      const read = (entity, name, column) => {
        if (!ArrayBuffer.isView(column)) return Object.values(column).map((part) => part[entity])
        if (name === 'text') return soa.stringOf(world, column[entity])
        return name === 'lever' ? nameOf(entityOf(world, column[entity])) : Math.round(column[entity] * 1000) + 0
      }
      const valuesOf = (entity) =>
        [Position, soa.Orientation, ...components].map(
          (one) =>
            has(world, entity, one) &&
            Object.entries(columnsOf(world, one)).map(([name, column]) => read(entity, name, column)),
        )
      soa.updateTransforms(world)
      const all = Object.fromEntries(
        Array.from(queryOf(world, [Spawned]).ids(), (entity) => [nameOf(entity), valuesOf(entity)]),
      )
      soa.dispose(world)
      return all
    }
    fc.assert(
      fc.property(files, files, (before, after) => {
        const running = start(before)
        running.catalog.update(libraryOf(after))
        expect(dump(running)).toEqual(dump(start(after)))
      }),
      { numRuns: 100 },
    )
  })

  test('what play killed, moved, detached or relinked stays so', () => {
    const { world, stage, catalog } = setUp({ 'keep.xml': keep })
    stage.load('keep')
    const [north, postern] = [stage.find('north'), stage.find('postern')]
    stage.remove(stage.find('north/torch'))
    soa.detach(world, north, Health)
    columnsOf(world, Position).z[north] = 5
    columnsOf(world, Hinge).lever[north] = handleOf(world, postern)
    catalog.update(
      libraryOf({
        'keep.xml': keep.replace('10 0 -20', '11 0 -20').replace('400', '5').replace('value="lever"', 'value="torch"'),
      }),
    )
    expect([stage.find('north/torch'), has(world, north, Health)]).toEqual([0, false])
    expect(positionOf(world, north)).toEqual([10, 0, 5])
    expect(entityOf(world, columnsOf(world, Hinge).lever[north])).toBe(postern)
  })

  test("one that doesn't fit changes nothing", () => {
    const { world, stage, catalog } = setUp({ 'keep.xml': keep }, 6)
    stage.load('keep')
    const { library } = catalog
    expect(() =>
      catalog.update(keepAs(/value="400"([\s\S]*)<\/layout>/, 'value="1"$1<actor id="new"/></layout>')),
    ).toThrow('capacity')
    expect([catalog.library === library, columnsOf(world, Health).points[stage.find('north')]]).toEqual([true, 400])
  })

  test('it reaches a world that was saved and loaded', () => {
    const saved = [
      ...components,
      Spawned,
      LoadedLayout,
      Position,
      soa.Orientation,
      soa.Scale,
      soa.Parent,
      soa.LocalTransform,
    ]
    const first = setUp({ 'keep.xml': keep })
    const load = first.stage.load('keep')
    const { world, stage, catalog } = setUp({ 'keep.xml': keep })
    soa.loadWorld(world, saved, soa.saveWorld(first.world, saved))
    catalog.update(keepAs('400', '500'))
    expect(columnsOf(world, Health).points[stage.find('north')]).toBe(500)
    stage.unload(load)
    expect(storageOf(world).count).toBe(0)
    expect(() => stage.unload(load)).toThrow('unloaded already')
  })
})

describe('with other packages', () => {
  function populate(catalog, world, count, generate) {
    const Orc = defineLeaf({
      name: 'orc',
      radius: 1,
      kept: Body,
      memento: { height: within(0.01, 0, 5), rank: exact(0, 1), hp: exact(0, 255) },
      transient: catalog.template('Orc').parts({ except: [Body] }),
    })
    const Band = defineCollective({
      name: 'band',
      member: Orc,
      count,
      traits: (_, { at }) => ({ x: at[0] * 100 }),
      advance: ({ x }, _, pose) => Object.assign(pose, { x, radius: 30 }),
      generate,
    })
    const hurt = defineEffect(Orc, 'hurt', (orc, amount) => {
      orc.hp -= amount
    })
    const population = createPopulation(world, {
      kinds: [Band],
      effects: [hurt],
      seed: 1,
      views: [],
      budget: 50,
      unfold: { enter: 5, exit: 4 },
    })
    const scheduler = createScheduler()
    addPlugin(scheduler, population)
    return { Orc, Band, hurt, population, run: () => Array.from({ length: 200 }, () => step(scheduler, 1 / 50)) }
  }

  test("a template is a collective's member, through folding", () => {
    const { world, catalog } = setUp(orcs)
    const seeds = []
    const { Orc, Band, hurt, population, run } = populate(catalog, world, 20, (draw, slot) => {
      seeds[slot] = draw.seed
      return { offset: draw('offset').inDisc(20), kept: catalog.template('Orc').kept(Body, draw.seed) }
    })
    population.addRoot(Band, [0])
    const orc = population.referenceTo('band(0)/7')
    population.pin(orc)
    population.send(orc, hurt, 2)
    run()
    const [entity] = queryOf(world, [Body]).ids()
    const { height, rank, hp } = columnsOf(world, Body)
    expect([height[entity], rank[entity], hp[entity]]).toEqual([...bodyFor(seeds[7]), 7])
    expect(soa.stringOf(world, columnsOf(world, Sign).text[entity])).toBe('Grr')
    population.unpin(orc)
    run()
    expect(population.inspect(orc, Orc)).toMatchObject({
      status: 'folded',
      kept: { hp: 7, height: bodyFor(seeds[7])[0] },
    })
  })

  async function travel(stream, x) {
    const view = { x, y: 0, z: 50 }
    const preload = stream.preload(view)
    await preload.ready
    stream.update([view], 0)
    expect(stream.step(Number.POSITIVE_INFINITY)).toBe(true)
    preload.release()
  }

  test("a layout is a chunk's content, and nothing is left when the chunk leaves", async () => {
    const { world, stage } = setUp(orcs)
    const loads = new Map()
    const stream = createStream({
      size: 100,
      rings: [{ reach: 0 }],
      load: () => 'camp',
      logic: {
        join: ({ x, z }, layout) => loads.set(x, stage.load(layout, { x: x * 100, z: z * 100, seed: seedOf(x, z) })),
        leave: ({ x }) => stage.unload(loads.get(x)),
      },
    })
    const seen = []
    for (const x of [50, 950, 50]) {
      await travel(stream, x)
      seen.push(
        stage
          .tagged('orc')
          .map((orc) => [positionOf(world, orc)[0], columnsOf(world, Body).height[orc]])
          .sort(),
      )
    }
    const heightAt = (x, id) => bodyFor(seedOf(seedOf(x, 0), id))[0]
    expect(seen[1]).toEqual([
      [897, heightAt(9, 'b')],
      [901, heightAt(9, 'a')],
    ])
    expect(seen[2]).toEqual(seen[0])
    stream.dispose()
    expect(storageOf(world).count).toBe(0)
  })

  test('as a collective, a chunk of a layout remembers what was done to it', async () => {
    const { world, catalog } = setUp(orcs)
    const rows = catalog.layout('camp')
    const { Orc, Band, hurt, population, run } = populate(catalog, world, rows.length, (_, slot) => ({
      offset: rows[slot].pose,
      kept: rows[slot].kept(Body),
    }))
    const stream = createStream({
      size: 100,
      rings: [{ reach: 0 }],
      load: () => null,
      logic: { join: ({ x }) => population.addRoot(Band, [x]), leave: ({ x }) => population.removeRoot(Band, [x]) },
    })
    await travel(stream, 50)
    expect(population.sendWithin({ x: -3, y: 0, z: 4 }, 0.5, hurt, 5)).toBe(1)
    run()
    for (const x of [950, 50]) await travel(stream, x)
    const hpOf = (address) => population.inspect(population.referenceTo(address), Orc).kept.hp
    expect(['band(0)/0', 'band(0)/1', 'band(9)/1'].map(hpOf)).toEqual([9, 15, 20])
    stream.dispose()
  })
})

test("a template's own scale reaches what was spawned from it, but not a scale or a place that was given", () => {
  const files = (keys) => ({ 'orc.xml': `<templates><template name="Orc" ${keys}/></templates>` })
  const { world, stage, catalog } = setUp(files('scale="2" position="0 1 0"'))
  const orcs = [stage.spawn('Orc', { x: 9 }), stage.spawn('Orc', { scale: 5 })]
  catalog.update(libraryOf(files('scale="3" position="0 4 0"')))
  const poses = orcs.map((orc) => [columnsOf(world, soa.Scale).value[orc], ...positionOf(world, orc)])
  expect(poses).toEqual([
    [3, 9, 1, 0],
    [5, 0, 4, 0],
  ])
})

test('removing an actor takes its grandchildren, and nothing of its namesakes or of another load', () => {
  const family = (id) => `<actor id="${id}"><actor id="arm"><actor id="hand"/></actor></actor>`
  const { stage } = setUp({ 'yard.xml': `<layout>${family('a')}${family('ab')}</layout>` })
  const loads = [stage.load('yard'), stage.load('yard')]
  stage.remove(stage.find('a', loads[0]))
  const ids = ['a', 'ab'].flatMap((id) => [id, `${id}/arm`, `${id}/arm/hand`])
  expect(loads.map((load) => ids.filter((id) => stage.find(id, load)))).toEqual([ids.slice(3), ids])
})

test('a child that play has dropped or given away outlives its former parent', () => {
  const arm = (id) => `<actor id="${id}"><actor id="hand"><actor id="ring"/></actor></actor>`
  const orc = `<actor id="orc">${['taken', 'dropped', 'moved', 'lent', 'kept'].map(arm).join('')}</actor>`
  const { world, stage } = setUp({ 'yard.xml': `<layout>${orc}<actor id="hero"/><actor id="rider"/></layout>` }, 40)
  stage.load('yard')
  const give = (child, parent) => soa.setParent(world, stage.find(child), parent ? stage.find(parent) : 0)
  give('orc/taken', 'hero')
  give('orc/dropped/hand')
  give('orc/moved', 'orc/kept/hand/ring')
  give('rider', 'orc')
  give('orc/lent/hand/ring', 'rider')
  stage.remove(stage.find('orc'))
  const left = Array.from(queryOf(world, [Spawned]).ids(), (entity) => stage.actorOf(entity).id)
  expect(left.sort()).toEqual([
    'hero',
    'orc/dropped/hand',
    'orc/dropped/hand/ring',
    'orc/lent/hand/ring',
    'orc/taken',
    'orc/taken/hand',
    'orc/taken/hand/ring',
    'rider',
  ])
})
