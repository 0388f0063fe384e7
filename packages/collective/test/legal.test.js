import { createView, sin } from '@farfield/base'
import { createPopulation, defineCollective, defineLeaf, Listed, lattice } from '@farfield/collective'
import { addPlugin, createScheduler, step } from '@farfield/scheduler'
import { columnsOf, createTable, createWorld, Orientation, Position } from '@farfield/soa'
import { expect, test } from 'vitest'

const [BLOCK, HOUSE] = [20, 8]
const at = (x, z) => ({ x, y: 0, z })
const gapOf = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z)
const houseNear = ({ x, z }) => at(Math.round(x / BLOCK) * BLOCK + 0.01, Math.round(z / BLOCK) * BLOCK)

function nearest(point) {
  const house = houseNear(point)
  const scale = HOUSE / gapOf(point, house)
  return scale > 1 ? at(house.x + (point.x - house.x) * scale, house.z + (point.z - house.z) * scale) : undefined
}

const Bird = defineLeaf({ name: 'bird', radius: 0.2 })
const pace = ({ slot }, time, pose) => {
  pose.x += 3 * sin(time + slot)
}

function createTown({ path, count = 12, advance, legal = {}, budget = 400 } = {}) {
  const Person = defineLeaf({ name: 'person', radius: 0.2, speed: 5, coast: 9, path, topSpeed: 3 })
  const Family = defineCollective({ name: 'family', member: Person, count, advance, topSpeed: 2 })
  const world = createWorld({ capacity: 1000 })
  const scheduler = createScheduler({ hertz: 10 })
  const population = createPopulation(world, {
    root: lattice(Family, { name: 'town', count: count > 100 ? 1 : 9, spacing: 13, reach: 60 }),
    kinds: [Bird],
    seed: 1,
    budget,
    unfold: { dwell: 0, ease: 0, perStep: 400 },
    legal: { nearest, reach: HOUSE, kinds: [Person], ...legal },
  })
  addPlugin(scheduler, population)
  return { Person, Family, world, population, time: scheduler.time, step: () => step(scheduler, 0.1) }
}

const march = (_, time, pose) => {
  pose.x = 2 * time
}

function listed({ population, time }) {
  const table = createTable([Position, Orientation, Listed], { capacity: 400 })
  const view = createView({ projection: 'orthographic', extent: 1e4, near: -1e4, far: 1e4 })
  const [{ x, y, z }, { reference }] = [columnsOf(table, Position), columnsOf(table, Listed)]
  const rows = Array.from({ length: population.list(view, time.now, table) }, (_, row) => row)
  return new Map(rows.map((row) => [reference[row], { x: x[row], y: y[row], z: z[row] }]))
}

test.each([
  ['standing', {}],
  ['marching', { advance: march }],
  ['on paths', { path: pace }],
  ['in a wide collective', { count: 150, advance: march }],
])('leaves that are %s have one legal position, live or folded', (_, options) => {
  const towns = [createTown(options), createTown(options), createTown({ ...options, legal: { kinds: [] } })]
  const [watched, unwatched, lawless] = towns
  for (const { population, Family } of towns) {
    population.travel(1, [at(45, 3)], { speed: 20 })
    population.split(2, { position: at(-30, 1), velocity: at(12, 0) })
    population.join(3, population.createGroup(Family, { at: at(21, 1) }))
  }
  let moved = 0
  let observer
  for (let frame = 0; frame < 60; frame++) {
    if (frame % 20 === 5) observer = watched.population.observe({ position: at(0, 0), range: 500 })
    if (frame % 20 === 15) observer.dispose()
    for (const town of towns) town.step()
    if (frame % 3 !== 0) continue
    for (const town of [watched, unwatched]) {
      const rows = listed(town)
      expect(rows.size).toBe(town.population.census().total)
      for (const [leaf, drawn] of rows) {
        const { position, entity } = town.population.inspect(leaf)
        const { x, y, z } = columnsOf(town.world, Position)
        const found = []
        town.population.withinRadius(position, 0, found)
        // A free leaf starts a new line from wherever it folds.
        const places = leaf === 2 ? [drawn] : [drawn, unwatched.population.inspect(leaf).position]
        if (entity) places.push({ x: x[entity], y: y[entity], z: z[entity] })
        const isOne = found.includes(leaf) && places.every((place) => gapOf(place, position) < 1e-9)
        if (!isOne || gapOf(position, houseNear(position)) < HOUSE - 1e-9) expect.fail(`leaf ${leaf} in frame ${frame}`)
        moved += Number(gapOf(position, lawless.population.inspect(leaf).position) > 1)
      }
    }
  }
  expect(moved).toBeGreaterThan(1000)
  expect(watched.population.census().unfolds).toBeGreaterThan(300)
})

test('an observer wants a leaf by its legal place, and visiting stores nothing', () => {
  const { population, step } = createTown()
  const all = [...population.references()]
  for (const { position } of all.filter((leaf) => leaf % 9 === 0).map((leaf) => population.inspect(leaf))) {
    const observer = population.observe({ position, range: 1 })
    for (let frame = 0; frame < 3; frame++) step()
    const near = all.filter((leaf) => gapOf(population.inspect(leaf).position, position) < 0.7)
    expect(observer.live()).toEqual(expect.arrayContaining(near))
    observer.dispose()
  }
  for (let frame = 0; frame < 3; frame++) step()
  expect(population.census()).toMatchObject({ live: 0, folded: 0, mementoBytes: 0 })
})

test('a leaf slides along a wall, no faster than it was going, and other kinds pass through', () => {
  const { population, Person } = createTown({
    legal: { nearest: (point) => Object.assign(point, { x: Math.min(point.x, 90) }) },
  })
  const motion = { position: at(92, 0), velocity: at(3, 4) }
  const [person, bird] = [Person, Bird].map((kind) => population.inspect(population.create(kind, motion)))
  expect([person, bird]).toMatchObject([{ position: at(90, 0), velocity: at(0, 4) }, motion])
})

test.each([
  [() => at(Number.NaN, 0), 'must be finite, but is (NaN, 0, 0).', 900],
  [() => at(950, 0), 'is 50 m away, which is past the legal.reach of 8.', 950],
  [() => JSON.parse('{'), 'JSON', 900],
])('a hook that fails is reported once, by address, and the rest go on: %#', (fail, message, x) => {
  const { population, step, Person } = createTown({
    legal: { nearest: (point) => (point.x > 800 ? fail() : nearest(point)) },
  })
  const leaf = population.create(Person, { position: at(900, 0) })
  for (const each of [leaf, 0]) population.pin(each)
  let thrown = ''
  for (let frame = 0; frame < 5; frame++) {
    try {
      step()
    } catch (error) {
      thrown += error.message
    }
  }
  expect(thrown).toContain(message)
  expect(thrown.split('So legal.nearest failed for person()/0.')).toHaveLength(2)
  expect([population.inspect(leaf).position.x, population.inspect(0).status]).toEqual([x, 'live'])
})

test.each([
  [{ reach: Number.NaN }, 'legal.reach'],
  [{ nearest: undefined }, 'legal.nearest must be a function'],
  [{ kinds: [defineLeaf({ name: 'ghost', radius: 1 })] }, 'has no ghost'],
])('bad options are refused: %#', (legal, message) => {
  expect(() => createTown({ legal })).toThrow(message)
})
