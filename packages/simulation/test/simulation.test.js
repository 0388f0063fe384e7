import { createView, findParts } from '@farfield/base'
import { defineCollective, defineEffect, defineLeaf, savedFields } from '@farfield/collective'
import { createBudget, createLevels, defineLadder } from '@farfield/lod'
import { exact } from '@farfield/memento'
import { createSimulation } from '@farfield/simulation'
import {
  addRow,
  attach,
  Clock,
  columnsOf,
  commandsOf,
  createTable,
  defineComponent,
  field,
  has,
  intern,
  LogicLevel,
  Position,
  spawn,
  storageOf,
} from '@farfield/soa'
import { createGrid } from '@farfield/spatial'
import { createStream } from '@farfield/stream'
import { streamPlugin } from '@farfield/stream/plugin'
import * as bitecs from 'bitecs'
import { describe, expect, test } from 'vitest'

const MIB = 1024 * 1024
const Wool = defineComponent('Wool', { kilos: field.u8(4) })
const Sign = defineComponent('Sign', {
  text: field.string(),
  about: field.reference(),
  at: field.vec2(field.f32()),
  big: field.u64(),
})
const sheepOptions = { name: 'sheep', radius: 1, kept: Wool, memento: { kilos: exact(0, 4) } }
const Sheep = defineLeaf(sheepOptions)
const flockOf = (member) =>
  defineCollective({
    name: 'flock',
    member,
    count: 200,
    traits: () => null,
    advance: (_, __, pose) => Object.assign(pose, { z: -100, radius: 20 }),
    generate: (draw) => ({ offset: draw('offset').inDisc(20) }),
  })
const Flock = flockOf(Sheep)
const shear = defineEffect(Sheep, 'shear', (sheep) => {
  sheep.kilos = 0
})
const population = { root: Flock, seed: 1, budget: 40, unfold: { enter: 5, exit: 4 }, effects: [shear] }
const ladder = defineLadder({ axis: 'distance', finer: 'below', thresholds: [10] })
const farm = (options) => createSimulation({ views: [createView()], population, ...options })
const wide = (name, count) =>
  defineComponent(name, Object.fromEntries(Array.from({ length: count }, (_, i) => [`f${i}`, field.f64()])))

function play(simulation, steps) {
  for (let i = 0; i < steps; i++) simulation.step(simulation.scheduler.time.dt)
  return simulation
}

describe('setting up', () => {
  test('with no options there is a world that steps, applies commands and saves', () => {
    const { world, addSystem, step, save, load, population, tickRates } = createSimulation()
    const entity = spawn(world)
    const before = save()
    addSystem(() => commandsOf(world).attach(entity, Position), { name: 'place' })
    expect([step(0.04), has(world, entity, Position)]).toEqual([2, true])
    load(before)
    expect([has(world, entity, Position), population, tickRates]).toEqual([false, undefined, undefined])
  })

  test("the scheduler's options reach it", () => {
    const { scheduler } = createSimulation({ hertz: 20, phases: { physics: { after: 'simulate' } } })
    expect([scheduler.hertz, scheduler.phases.includes('physics')]).toEqual([20, true])
  })

  test("a population fills its budget, and leaves room for the game's own entities", () => {
    const { world, population } = play(farm(), 3)
    for (let i = 0; i < 1024; i++) spawn(world)
    expect(population.census().live).toBe(40)
    expect(() => spawn(world)).toThrow('Capacity of 1064 entities')
  })

  test("a population's own views come before the simulation's", () => {
    const simulation = farm({ population: { ...population, views: [createView({ z: 1e6 })] } })
    expect(play(simulation, 3).population.census().live).toBe(0)
  })

  test('an adopted bitecs world keeps its entities, however many more than the budget they are', () => {
    const own = bitecs.createWorld({ score: 3 })
    for (let i = 0; i < 5000; i++) bitecs.addEntity(own)
    const { world } = play(farm({ world: own }), 3)
    expect(world).toBe(own)
    expect(bitecs.getAllEntities(own)).toHaveLength(5040)
  })

  test('tools find the parts of a game that spreads it', () => {
    const find = findParts({ ...farm({ lod: { ladder }, tables: { signs: { components: [Sign], capacity: 1 } } }) })
    const names = ['world', 'scheduler', 'population', 'levels'].map((kind) => find(kind).map(([name]) => name))
    expect(names).toEqual([['world'], ['scheduler'], ['population'], ['tickRates']])
  })

  test.for([
    [{ capacity: 0 }, "A simulation's capacity"],
    [{ extraBytes: -1 }, 'extraBytes'],
    [{ tables: { signs: { components: [Sign], capacity: Number.NaN } } }, 'the table "signs"'],
    [{ tables: { world: { components: [Sign], capacity: 1 } } }, 'already has a section "world"'],
    [{ population: { ...population, budget: 1.5 } }, "population's budget"],
    [{ fullDetail: true, population: { ...population, size: 1e9 } }, 'At full detail'],
  ])('bad options are refused by name: %#', ([options, message]) => {
    expect(() => createSimulation(options)).toThrow(message)
  })
})

describe('the arena', () => {
  test('a small game has room for tables, a grid, levels and components that it never declared', () => {
    const { arena, world } = farm()
    const entity = spawn(world)
    expect(() => {
      for (let i = 0; i < 3; i++) createTable([Position], { capacity: 100_000, arena })
      createGrid({ cellSize: 4, capacity: 100_000, arena }).set(0, 0, 0, 0, 1)
      createLevels({ ladder, capacity: 100_000, arena })
      for (let i = 0; i < 50; i++) attach(world, entity, wide(`Extra${i}`, 8))
    }).not.toThrow()
    expect(arena.bytes).toBeLessThan(40 * MIB)
  })

  test("it grows with the components, whether they are the game's or a leaf's", () => {
    const Wide = wide('Wide', 400)
    const root = flockOf(defineLeaf({ ...sheepOptions, transient: [Wide.with({ f0: 1 })] }))
    for (const options of [{ components: [Wide] }, { population: { ...population, root, effects: [] } }]) {
      const { world, arena } = createSimulation({ capacity: 50_000, ...options })
      columnsOf(world, Wide)
      expect(arena.bytes - arena.usedBytes).toBeGreaterThan(32 * MIB)
    }
  })

  test('it grows with the tables, with room for a grid over one', () => {
    const { arena, tables } = createSimulation({
      capacity: 1,
      tables: { stars: { components: [Position], capacity: 2e6 } },
    })
    expect(storageOf(tables.stars).arena).toBe(arena)
    expect(() => createGrid({ cellSize: 4, capacity: 2e6, arena })).not.toThrow()
  })

  test('running out names the remedy, and the remedy works', () => {
    const allocate = (options) => createSimulation({ capacity: 1, ...options }).arena.allocate(Uint8Array, 100 * MIB)
    expect(() => allocate()).toThrow('extraBytes')
    expect(allocate({ extraBytes: 100 * MIB })).toHaveLength(100 * MIB)
  })
})

describe('tick rates', () => {
  function ticking(options, settings) {
    const seconds = new Map()
    function run({ ids, elapsed, count }) {
      for (let i = 0; i < count; i++) seconds.set(ids[i], (seconds.get(ids[i]) ?? 0) + elapsed[i])
    }
    return { seconds, ...farm({ lod: { ladder, tick: { run, hertz: [50, 0] }, ...settings }, ...options }) }
  }

  test("a leaf catches up before it is hit, in the population's own catchUp too", () => {
    const caught = []
    const game = play(ticking({ population: { ...population, catchUp: (entity) => caught.push(entity) } }), 10)
    const leaf = game.population.referenceTo(1)
    const before = game.seconds.get(1) ?? 0
    game.population.send(leaf, shear)
    play(game, 1)
    expect([before < 0.1, caught.includes(1)]).toEqual([true, true])
    expect(game.seconds.get(1)).toBeCloseTo(game.scheduler.time.now)
  })

  test('they need no population, and catchUp works on any entity', () => {
    const game = ticking({ population: undefined })
    const entity = spawn(game.world, Position.with({ x: 500 }), Clock, LogicLevel)
    play(game, 10).catchUp(entity)
    expect([game.tickRates.level[entity], game.seconds.get(entity)]).toEqual([1, expect.closeTo(0.2)])
  })

  test('at full detail every leaf is live at once and ticks on every step, whatever the budgets', () => {
    const game = play(
      ticking({ fullDetail: true, views: [createView({ z: 1e6 })] }, { budget: createBudget({ counts: [1] }) }),
      1,
    )
    expect([game.population.census().live, game.seconds.size, ...game.tickRates.counts]).toEqual([200, 200, 200])
  })
})

describe('saves and the hash', () => {
  function village(options) {
    const simulation = farm({ components: [Sign], tables: { signs: { components: [Sign], capacity: 4 } }, ...options })
    const purse = { coins: 0 }
    simulation.addSections({ purse: savedFields(purse) })
    return { ...simulation, purse }
  }

  test('a loaded game has the same hash and goes on alike, though its strings have other codes', () => {
    const [game, copy] = [play(village(), 3), village({ kernels: 'scalar' })]
    const sign = Sign.with({ text: 'Keep out', about: 7, at: [1, Number.NaN], big: 5n })
    for (const owner of [game.world, game.tables.signs]) intern(owner, 'unused')
    spawn(game.world, sign)
    addRow(game.tables.signs, sign)
    game.purse.coins = 9
    game.population.send(0, shear)
    copy.load(play(game, 1).save())
    expect([copy.purse.coins, copy.tables.signs.count, copy.hash()]).toEqual([9, 1, game.hash()])
    expect(play(copy, 5).hash()).toBe(play(game, 5).hash())
  })

  test('any change of state changes the hash, and looking does not', () => {
    const game = play(village(), 3)
    const entity = spawn(game.world, Sign)
    const changes = [
      () => play(game, 1),
      () => game.purse.coins++,
      () => addRow(game.tables.signs),
      () => attach(game.world, entity, defineComponent('Tag')),
      ...[{ text: 'a' }, { about: 3 }, { at: [0, 1] }, { big: 1n }].map(
        (values) => () => attach(game.world, entity, Sign.with(values)),
      ),
      () => columnsOf(game.world, Wool).kilos[1]--,
    ]
    const hashes = [game.hash()]
    for (const change of changes) {
      change()
      hashes.push(game.hash())
    }
    expect(new Set(hashes).size).toBe(hashes.length)
    columnsOf(game.world, wide('Unused', 1))
    game.population.inspect(150)
    expect(game.hash()).toBe(hashes.at(-1))
  })

  test('a section whose name is taken is refused, with the others of its call', () => {
    const game = village()
    const before = game.hash()
    for (const name of ['purse', 'signs', 'flock'])
      expect(() => game.addSections({ fresh: savedFields({ a: 1 }), [name]: savedFields({}) })).toThrow(`"${name}"`)
    expect(game.hash()).toBe(before)
  })

  test('migrations reach the saves, and default to those of the chunks', () => {
    const migrations = [{}]
    const chunks = { size: 100, roots: [Flock], migrations }
    for (const options of [{ saves: { migrations } }, { population: { ...population, root: undefined, chunks } }])
      expect(() => farm().load(farm(options).save())).toThrow('version 2')
  })

  test('a stream that is added later steps with the game, and is saved', () => {
    const game = createSimulation()
    const stream = createStream({ size: 100, load: () => null })
    game.addPlugin(streamPlugin(stream, { views: [{ x: 0, y: 0, z: 0 }] }))
    expect(play(game, 3).scheduler.time.steps).toBe(3)
    expect(stream.chunks.length).toBeGreaterThan(0)
    expect(() => createSimulation().load(game.save())).toThrow('"stream"')
  })
})

describe('dispose', () => {
  test('it cleans up in reverse order and once, while the world still exists', () => {
    const game = play(farm({ lod: { ladder } }), 3)
    const log = []
    game.addPlugin({ name: 'sound', install() {}, uninstall: () => log.push('sound') })
    game.onDispose(() => log.push(spawn(game.world)))
    game.dispose()
    game.dispose()
    expect([log, game.arena.usedBytes]).toEqual([[41, 'sound'], 0])
    for (const use of [() => game.step(1), game.hash, game.save]) expect(use).toThrow('disposed')
  })

  test('a clean-up that throws stops nothing else', () => {
    const game = farm()
    const log = []
    game.onDispose(() => log.push('first'))
    game.onDispose(() => {
      throw new Error('jammed')
    })
    expect(game.dispose).toThrow('jammed')
    expect([log, game.arena.usedBytes]).toEqual([['first'], 0])
  })
})
