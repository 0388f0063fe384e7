import { defineCollective, defineEffect, defineLeaf, lattice } from '@farfield/collective'
import { createRegrouping, defineEncounter } from '@farfield/living'
import { createSimulation } from '@farfield/simulation'
import { columnsOf, Position } from '@farfield/soa'
import { expect, test } from 'vitest'
import { at, Band, createLand, expectBalanced, Person, Stores, Village } from './land.js'

function regroup(game, options) {
  const events = []
  const onRegroup = (event) => events.push(event)
  const plugin = createRegrouping(game.population, { within: 30, every: 1, onRegroup, ...options })
  game.addPlugin(plugin)
  function run(seconds) {
    for (let i = 0; i < 10 * seconds; i++) game.step(0.1)
    return events.splice(0).map(({ type }) => type)
  }
  return { ...game, plugin, events, run }
}

const inLand = (options, land) => regroup(createLand(land), { kind: Band, mergeBelow: 4, ...options })
const drop = ({ population }, ...xs) => xs.map((x) => population.create(Person, { position: at(x, 500) }))
const raise = ({ living }, x, members, grain = 0) =>
  living.found(Band, at(x, 500), (band) => {
    band.bear(members)
    band.kept.grain = grain
  })

test.each([
  ['a rule kills', ({ living }, band) => living.change(band, Band, (it) => it.kill(4))],
  [
    'a rule transfers',
    ({ living }, band) => living.change(band, Band, (it) => it.transfer(it.found(Band, at(9000)), 4)),
  ],
  ['the game retires', ({ population }, band) => population.group(band).members().slice(2).forEach(population.retire)],
])('a party merges, goods and all, once %s most of its members', (_, lose) => {
  const game = inLand()
  const [band, full, host, small] = [raise(game, 0, 6, 7), raise(game, 5, 7), raise(game, 20, 5, 1), raise(game, 45, 1)]
  expect(game.run(3)).toEqual([])
  lose(game, band)
  const survivors = game.population.group(band).members()
  expect(game.run(3)).toEqual(['merge'])
  const { population } = game
  expect([band, full, host, small].map((each) => population.group(each)?.living)).toEqual([undefined, 7, 7, 1])
  expect(survivors.map((each) => population.inspect(each).group)).toEqual([host, host])
  expect(population.group(host).kept.grain).toBe(8)
  expectBalanced(expect, population)
})

test('a party that is short waits for a host, through a save, and is left alone while it fights', () => {
  const fight = defineEncounter(Band, Band, {
    name: 'fight',
    within: 3,
    coarse: ({ age }) => (age > 5 ? 'over' : undefined),
  })
  const [first, game] = [0, 1].map(() => inLand({}, { rules: [fight] }))
  const band = raise(first, 0, 6)
  first.living.change(band, Band, (it) => it.kill(4))
  expect(first.run(3)).toEqual([])
  game.load(first.save())
  raise(game, 2, 8)
  raise(game, 20, 3)
  expect([game.run(4), game.run(5)]).toEqual([[], ['merge']])
})

test('strays walk into a settlement that has room, and the rest gather', () => {
  const game = inLand({ joins: [Village], within: 5, cell: 50 }, { villages: 1 })
  const { population } = game
  const { living, pose } = population.group(game.village(0))
  for (let i = 0; i < 10; i++) population.create(Person, { position: { ...pose, x: pose.x + 1 } })
  expect(game.run(3)).toEqual([...Array(12 - living).fill('join'), 'gather'])
  expect(population.group(game.village(0)).living).toBe(12)
  expectBalanced(expect, population)
})

test('a group that splits hands on its side, and its goods follow its last members', () => {
  const kept = (side) => ({ mood: side })
  const game = inLand({ sideOfGroup: (band) => band.kept.mood, kept })
  const { population } = game
  const band = raise(game, 0, 5, 9)
  game.living.change(band, Band, (it) => Object.assign(it.kept, { mood: 3 }))
  const [scout, ...rest] = population.group(band).members()
  const send = (member, x) => population.travel(member, [at(x, 500)], { speed: 100 })
  drop(game, 300, 301)
  send(scout, -300)
  expect([game.run(6), population.inspect(scout).group]).toEqual([[], band])
  for (const member of [scout, ...rest]) send(member, 300)
  expect(game.run(10)).toEqual(['split', 'join', 'join', 'join'])
  expect(population.group(band)).toBeNull()
  expect(population.group(population.inspect(scout).group)).toMatchObject({ living: 5, kept: { mood: 3, grain: 9 } })
})

test('a leaf that is pinned, on a route or moved by the game is left alone', () => {
  const game = inLand()
  const { population } = game
  const [pinned, sent, driven, ...idle] = drop(game, 1, 2, 3, 4, 5)
  population.pin(pinned)
  population.travel(sent, [at(9, 500)], { speed: 0.1 })
  population.observe({ position: at(0, 500), range: 50 })
  game.run(0.5)
  columnsOf(game.world, Position).x[population.inspect(driven).entity] += 1
  expect(game.run(4)).toEqual(['gather'])
  expect(population.group(population.inspect(idle[0]).group).members()).toEqual(idle)
})

test("a fault in the game's function is reported once, by address, and stops only that leaf", () => {
  const game = inLand({ sideOfLeaf: ({ position }) => (position.x === 1 ? Number.NaN : 0) })
  const [bad, good] = drop(game, 1, 2, 3)
  expect(() => game.run(2)).toThrow(/sideOfLeaf must return .* NaN. So regrouping failed for person\(\)\/0\./)
  expect(game.run(3)).toEqual(['gather'])
  expect([bad, good].map((each) => game.population.inspect(each).group !== null)).toEqual([false, true])
})

test('a new group that is not given its side is refused', () => {
  const game = inLand({ sideOfLeaf: () => 2, sideOfGroup: ({ kept }) => kept.mood })
  drop(game, 1, 2)
  expect(() => game.run(2)).toThrow('A new band for the side 2 has the side 0. Set it in kept.')
  expect(game.living.within(Band, at(0, 500), 100)).toEqual([])
})

test.each([
  [{ kind: Village }, 'needs a party or a plain collective of leaves'],
  [{ within: Number.NaN }, 'The within for regrouping band'],
  [{ splitBeyond: 30 }, 'must be more than its within of 30, but is 30'],
  [{ most: 9 }, 'The most for regrouping band'],
  [{ every: 0 }, 'The every for regrouping band'],
  [{ joins: [defineCollective({ name: 'mob', member: Person, count: 2 })] }, 'has no mob'],
])('bad options are refused: %#', (options, message) => {
  expect(() => inLand(options)).toThrow(message)
})

test('a damaged section is refused, and changes nothing', () => {
  const game = inLand()
  drop(game, 1)
  const saved = game.plugin.save()
  expect(() => game.plugin.load({ ...saved, groups: [['new band()/0', 'soon', 1]] })).toThrow('groups[0][1]')
  expect(game.plugin.save()).toEqual(saved)
})

const Soldier = defineLeaf({ name: 'soldier', radius: 1, speed: 20 })
const slay = defineEffect(Soldier, 'slay', () => 'dead')
const plain = (options) =>
  createSimulation({ hertz: 10, population: { seed: 1, budget: 50, effects: [slay], ...options } })

test('among a billion, only the collectives near a loss are generated, and newcomers take the given places', () => {
  let generated = 0
  const Company = defineCollective({ name: 'company', member: Soldier, count: 100, traits: () => generated++ })
  const root = lattice(Company, { name: 'army', count: 1e7, spacing: 100 })
  const place = (number) => ({ x: number, y: 5, z: 0 })
  const game = regroup(plain({ root }), { kind: Company, within: 120, most: 150, place })
  const { population } = game
  for (let leaf = 5e8; leaf < 5e8 + 80; leaf++) population.send(leaf, slay)
  expect(game.run(12)).toEqual(['merge'])
  // The population samples one in each of these 120 steps.
  expect(generated).toBeLessThan(200)
  const { pose, living } = population.group(population.inspect(5e8 + 80).group)
  expect([living, population.inspect(5e8 + 83).position]).toEqual([120, { x: pose.x + 3, y: 5, z: pose.z }])
  expect(game.plugin.save()).toMatchObject({ leaves: [], groups: [] })
})

test('strays and losses that left memory with a chunk regroup once it is back', () => {
  const Picket = defineCollective({ name: 'picket', member: Soldier, count: 8, kept: Stores })
  const Post = lattice(Picket, { name: 'post', count: 2, spacing: 10, centre: () => at(50, 50) })
  const game = regroup(plain({ chunks: { size: 100, roots: [Post] } }), { kind: Picket, most: 9 })
  const { population } = game
  population.loadChunk([0, 0])
  for (const leaf of population.group('post(0,0)/0').members().slice(1)) population.send(leaf, slay)
  for (const x of [1, 2]) population.create(Soldier, { position: at(x, 1) })
  game.run(0.2)
  let page
  population.unloadChunk([0, 0], (bytes) => {
    page = bytes
  })
  expect([game.run(3), game.plugin.save()]).toMatchObject([[], { leaves: [], groups: [] }])
  population.loadChunk([0, 0], page)
  expect(game.run(3).sort()).toEqual(['gather', 'merge'])
  expect(population.group('post(0,0)/1').living).toBe(9)
})
