// Hard cases, one at a time. model.test.js mixes them at random.
import { createView } from '@farfield/base'
import { createPopulation, defineCollective, defineLeaf } from '@farfield/collective'
import { exact } from '@farfield/memento'
import { addPlugin, createScheduler, step } from '@farfield/scheduler'
import { createWorld, defineComponent, field } from '@farfield/soa'
import { expect, test } from 'vitest'
import { gap } from './orders.js'
import { Car, Crowd, createTown, EFFECTS, Estate, Family, Goods, Person, Yard } from './town.js'

const NEAR = { x: 5, z: 35 }
const AWAY = { x: 0, z: -3000 }
const HERE = { position: { x: 0, y: 0, z: 0 } }
const { wound, dent, pay } = EFFECTS

function open(options) {
  const town = createTown({ budget: 40, ...options })
  const { population } = town
  function groupAt(kind) {
    const groups = []
    population.visit(kind, HERE.position, 0, 0, (group) => groups.push(group))
    return groups[0]
  }
  const [car, resident, passerBy, pile] = ['street(0)/0/0', 'estate(0)/0/0/0', 'crowd(0)/0', 'yard(0)/0'].map(
    population.referenceTo,
  )
  return { ...town, groupAt, car, resident, passerBy, pile, statusOf: (leaf) => population.explain(leaf).status }
}

test('a passer-by rides in a car for a minute, and steps out as the same person', () => {
  const { population, play, passerBy } = open()
  const taxi = population.create(Car, { position: { x: 40, y: 0, z: 0 } })
  play(1, NEAR)
  const { kept } = population.inspect(passerBy)
  population.join(passerBy, taxi)
  population.send(passerBy, pay, 5)
  for (let i = 0; i < 6; i++) play(10, AWAY)
  population.split(passerBy)
  play(1, { ...NEAR, x: 40 })
  expect(population.inspect(passerBy)).toMatchObject({
    status: 'live',
    position: { x: 40 },
    kept: { ...kept, cash: kept.cash + 5 },
  })
})

test('a touched leaf stays when its values go back to the generated ones, cached or not', () => {
  const { population, play, car, resident } = open()
  population.join(resident, car)
  for (const amount of [1, -1]) {
    population.send(car, dent, amount)
    play(10)
  }
  expect(population.inspect(resident).carrier).toBe(car)
  expect(population.inspect(car).status).toBe('folded')
})

test('a collective with nobody left is not forgotten in view', () => {
  const { population, play } = open()
  const piles = [0, 1, 2].map((slot) => population.referenceTo(`yard(0)/${slot}`))
  for (const pile of piles) population.retire(pile)
  play(10, NEAR)
  expect(piles.filter((pile) => population.inspect(pile))).toEqual([])
  play(10, AWAY)
  expect(piles.filter((pile) => population.inspect(pile))).toEqual(piles)
})

test('a large leaf that joined small ones unfolds, and is watched, by its own size', () => {
  for (const [z, status] of [
    [150, 'live'],
    [500, 'folded'],
  ]) {
    const { population, play, groupAt, statusOf } = open()
    const van = population.create(Car, HERE)
    population.join(van, groupAt(Family))
    play(10, { z })
    expect(statusOf(van)).toBe(status)
  }
})

test('whoever joined a root that is removed stays, and it takes no new guests', () => {
  const { population, play, groupAt } = open()
  const [guest, family] = [population.create(Person, HERE), groupAt(Family)]
  population.join(guest, family)
  population.removeRoot(Estate, [0])
  play(1, NEAR)
  expect(population.inspect(guest).status).toBe('live')
  expect(() => population.join(guest, family)).toThrow("its root isn't resident")
})

test('pinning a leaf of a removed root brings in that leaf alone', () => {
  const { population, play, resident, statusOf } = open()
  population.removeRoot(Estate, [0])
  population.pin(resident)
  play(1, NEAR)
  expect([resident, population.referenceTo('estate(0)/0/0/1')].map(statusOf)).toEqual(['live', 'implicit'])
  expect([...population.references()]).toContain(resident)
})

test('a listener that throws leaves nobody inside a dead carrier, and no root half removed', () => {
  const { population, play, resident, passerBy, statusOf } = open({ bailsOut: false })
  const van = population.create(Car, HERE)
  for (const leaf of [resident, passerBy]) population.join(leaf, van)
  play(1, NEAR)
  for (const event of ['onDeath', 'onExit']) population[event](() => expect.fail('listener'))
  population.send(van, dent, 3)
  expect(() => play(0.1)).toThrow('listener')
  expect([resident, passerBy].map(statusOf)).toEqual(['dead', 'dead'])
  const { initial, live } = population.census()
  expect(() => population.removeRoot(Crowd, [0])).toThrow('listener')
  expect(population.census()).toMatchObject({ initial: initial - 3, live: live - 2 })
})

test('a carrier becomes forgettable again when the passenger that held it dies', () => {
  const { population, play, car, resident, statusOf } = open()
  population.join(resident, car)
  play(10)
  expect(statusOf(car)).toBe('folded')
  population.send(resident, wound, 3)
  play(10)
  expect(statusOf(car)).toBe('retired')
})

test('a dead part that comes back with its carrier is told as forgotten', () => {
  const { population, play, car } = open()
  const [driver] = population.carriedBy(car)
  const forgotten = []
  population.onForget((leaf) => forgotten.push(leaf))
  population.send(driver, wound, 3)
  play(0.1)
  population.reset()
  expect([forgotten.includes(driver), population.inspect(driver).kept.health]).toEqual([true, 3])
})

test('what is taken from a generated stack merges back into it', () => {
  const { population } = open()
  const pile = [...population.references()].find((leaf) => population.inspect(leaf, Goods)?.kept.count > 1)
  const { kept } = population.inspect(pile)
  expect(population.merge(population.take(pile, 1), pile)).toBe(1)
  expect(population.inspect(pile).kept).toEqual(kept)
})

test('the byte budget drops the oldest forgettable mementos, and nothing else', () => {
  const { population, play, resident, statusOf } = open({ maxBytes: 130 })
  population.send(resident, wound, 1)
  const piles = [0, 1, 2].map(() => play(0.2) && population.create(Goods, HERE))
  play(0.2)
  expect(piles.map(statusOf)).toEqual(['retired', 'folded', 'folded'])
  const people = [0, 1, 2, 3].map(() => population.create(Person, HERE))
  expect(play(0.2).mementoBytes).toBeGreaterThan(130)
  expect([...piles, resident, ...people].map(statusOf)).toEqual([
    ...Array(3).fill('retired'),
    ...Array(5).fill('folded'),
  ])
})

test('the references of a removed root are listed on request, if it has mementos', () => {
  const { population, pile } = open()
  population.retire(pile)
  for (const district of [0, 1]) population.removeRoot(Yard, [district])
  const yards = (options) =>
    [...population.references(options)].map(population.textOf).filter((key) => key.startsWith('yard'))
  expect([yards(), yards({ withRemoved: true })]).toEqual([[], ['yard(0)/0', 'yard(0)/1', 'yard(0)/2']])
})

test('a straggler coasts, stops, and is found where it stopped', () => {
  const { population, play, resident } = open()
  const found = new Float64Array(1)
  population.split(resident, { position: { x: 1000, y: 0, z: 0 }, velocity: { x: 300, y: 0, z: 0 } })
  for (const x of [1300, 1600, 1600]) {
    play(1)
    expect(gap(population.inspect(resident).position, { x, y: 0, z: 0 })).toBeLessThan(1e-9)
    expect([population.withinRadius({ x, y: 0, z: 0 }, 0, found), found[0]]).toEqual([1, resident])
  }
})

test('270,000 cars with 32-bit plates: no two are confused, though plates collide', () => {
  const kept = defineComponent('Registration', { plate: field.u32() })
  const Saloon = defineLeaf({ name: 'saloon', radius: 2, kept, memento: { plate: exact(0, 0xffffffff) } })
  const level = (name, member, count, more) =>
    defineCollective({ name, member, count, traits: () => null, advance() {}, ...more })
  const generate = (draw) => ({ offset: HERE.position, kept: { plate: draw('plate').integer(0, 0xffffffff) } })
  const root = level('city', level('car park', Saloon, 500, { generate }), 540)
  const cars = createPopulation(createWorld({ capacity: 8 }), {
    root,
    seed: 1,
    views: [createView({ z: -1e5 })],
    budget: 0,
    unfold: { enter: 2, exit: 1 },
  })
  const scheduler = createScheduler({ hertz: 1, maxCatchUp: 10 })
  addPlugin(scheduler, cars)

  const owners = new Map()
  const twins = []
  for (const car of cars.references()) {
    const { plate } = cars.explain(car).kept()
    if (owners.has(plate)) twins.push([owners.get(plate), car])
    owners.set(plate, car)
  }
  // About eight pairs are expected.
  expect([owners.size + twins.length, twins.length > 0]).toEqual([270_000, true])
  for (const [scrapped] of twins) cars.retire(scrapped)
  step(scheduler, 6)
  for (const pair of twins) {
    expect(pair.map((car) => cars.explain(cars.referenceTo(cars.textOf(car))).status)).toEqual(['retired', 'implicit'])
  }
  expect(cars.census().total).toBe(270_000 - twins.length)
})

test('a pin keeps its own leaf from being forgotten, and not the rest of its collective', () => {
  const { population, play, car, statusOf } = open()
  const companion = population.referenceTo('street(0)/0/1')
  play(1, NEAR)
  population.pin(car)
  for (const leaf of [car, companion]) population.send(leaf, dent, 1)
  for (let i = 0; i < 6; i++) play(10, NEAR)
  const { kept } = population.inspect(car)
  expect(statusOf(companion)).toBe('live')
  for (let i = 0; i < 6; i++) play(10, AWAY)
  expect([statusOf(companion), population.inspect(car)]).toMatchObject(['retired', { status: 'live', kept }])
})

test('refills are spread evenly over time, and the census counts each', () => {
  const Mood = defineComponent('Mood', { cheer: field.u8() })
  const member = defineLeaf({ name: 'guest', radius: 1, kept: Mood, memento: { cheer: exact(0, 9) } })
  const still = { traits: () => null, advance() {} }
  const generate = () => ({ offset: HERE.position })
  const Party = defineCollective({ name: 'party', member, count: 4, ...still, generate, refill: { every: 8 } })
  const root = defineCollective({ name: 'fair', member: Party, count: 200, ...still })
  const unfold = { enter: 5, exit: 4 }
  const population = createPopulation(createWorld(), { root, size: 798, seed: 1, views: [], budget: 0, unfold })
  const scheduler = createScheduler({ hertz: 8 })
  addPlugin(scheduler, population)
  for (let i = 0, before = 0; i < 80; i++) {
    step(scheduler, 1 / 8)
    const epochs = [...population.references()].reduce((sum, leaf) => sum + population.addressOf(leaf).epoch, 0)
    expect([population.census().born, Math.abs(epochs - before - 798 / 64) < 4]).toEqual([epochs, true])
    before = epochs
  }
})
