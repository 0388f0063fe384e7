import { createView } from '@farfield/base'
import { alongPath, defineCollective, defineLeaf, lattice, nearerThan, scattered } from '@farfield/collective'
import { createSimulation } from '@farfield/simulation'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'
import { gap } from './orders.js'

const Stone = defineLeaf({ name: 'stone', radius: 0.5 })
const Cairn = defineCollective({ name: 'cairn', member: Stone, count: 5 })

function start(population, views = []) {
  const game = createSimulation({
    hertz: 10,
    maxCatchUp: 100,
    views,
    population: { seed: 1, budget: 50, ...population },
  })
  onTestFinished(game.dispose)
  return game
}

const placesIn = (population) => [...population.references()].map((leaf) => population.inspect(leaf).position)

function expectSearchesToBeExact({ population }, centre, radius) {
  const found = []
  population.withinRadius(centre, radius, found)
  const expected = [...population.references()].filter((leaf) => {
    const { position, kind } = population.inspect(leaf)
    return gap(position, centre) <= radius + kind.radius
  })
  expect(found).toEqual(expected)
  return found.length
}

test('a lattice of leaves has one in each cell of the grid that was asked for, about its centre', () => {
  const sides = fc.integer({ min: 1, max: 70 })
  fc.assert(
    fc.property(sides, sides, fc.constantFrom('xz', 'xy'), (columns, rows, plane) => {
      const spots = []
      const generate = (_, index, spot) => void Object.assign(spots, { [index]: spot })
      const centre = { x: 100, y: 0, z: 0 }
      const game = start({
        root: lattice(Stone, { count: columns * rows, columns, spacing: 2, plane, centre, generate }),
      })
      const places = placesIn(game.population)
      const cells = places.map(
        ({ x, y, z }) => (x - 100 + columns - 1) / 2 + (columns * ((plane === 'xz' ? z : y) + rows - 1)) / 2,
      )
      expect(cells.sort((a, b) => a - b)).toEqual([...Array(columns * rows).keys()])
      expect(spots).toEqual(places)
      game.dispose()
    }),
    { numRuns: 20 },
  )
})

test('searches of any arrangement find what brute force finds', () => {
  let found = 0
  const points = [
    [-40, 0, 0],
    [0, 10, 30],
    [40, 0, -20],
  ].map(([x, y, z]) => ({ x, y, z }))
  fc.assert(
    fc.property(
      fc.constantFrom(lattice, scattered, alongPath),
      fc.constantFrom(Stone, Cairn, lattice(Stone, { name: 'floor', count: 9, spacing: 1 })),
      fc.integer({ min: 1, max: 700 }),
      fc.constantFrom('xz', 'xy'),
      fc.record({ x: between(-30, 30), y: between(-10, 10), z: between(-30, 30) }),
      between(0, 30),
      (arrange, member, count, plane, centre, radius) => {
        const game = start({ root: arrange(member, { count, spacing: 3, plane, points }) })
        game.step(0.5)
        found += expectSearchesToBeExact(game, centre, radius)
        game.dispose()
      },
    ),
    { numRuns: 40 },
  )
  expect(found).toBeGreaterThan(500)
})

test('an observer among a billion arranged leaves generates only those near it', () => {
  let generated = 0
  const root = scattered(Stone, { count: 1e9, spacing: 3, generate: () => void generated++ })
  const game = start({ root, unfold: { when: nearerThan(10) } }, [createView({ x: 20_000, z: -9000 })])
  game.step(1)
  expect(game.population.census().live).toBeGreaterThan(25)
  expect(generated).toBeLessThan(1500)
})

const circle = (number, time, pose) => {
  pose.x = (number % 50) * 20 + 30 * Math.cos(number + time / 6)
  pose.z = Math.floor(number / 50) * 20 + 30 * Math.sin(number + time / 6)
}

test.each(['packs', 'leaves'])('wide moving %s are found exactly, and far ones are seldom asked', (level) => {
  let asked = 0
  const move = (number, time, pose) => {
    asked++
    circle(number, time, pose)
  }
  const moving = { traits: (...given) => given.at(-1).slot, topSpeed: 5 }
  const member =
    level === 'packs'
      ? defineCollective({ name: 'pack', member: Stone, count: 2, advance: move, ...moving })
      : defineLeaf({ name: 'wolf', radius: 0.5, path: move, ...moving })
  const root = defineCollective({ name: 'wild', member, count: 2500 })
  const game = start({ root, unfold: { when: nearerThan(20) } }, [createView({ x: 500, z: 500 })])
  game.step(0.1)
  asked = 0
  game.step(10)
  expect(asked / 100).toBeLessThan(250)
  let found = 0
  for (let i = 0; i < 5; i++) {
    game.step(7)
    found += expectSearchesToBeExact(game, { x: 200 * i, y: 0, z: 900 - 150 * i }, 40)
  }
  expect(found).toBeGreaterThan(30)
})

test('a reach that is too small is reported by address, with what would be enough', () => {
  const Ring = defineCollective({
    name: 'ring',
    member: Stone,
    count: 40,
    generate: (_, x) => ({ offset: { x, y: 0, z: 0 } }),
  })
  expect(() => start({ root: lattice(Ring, { count: 9, spacing: 10 }) }).step(2)).toThrow(
    /rings\(\)\/\d goes 29 m past/,
  )
  expect(start({ root: lattice(Ring, { count: 9, spacing: 10, reach: 39 }) }).step(2)).toBe(20)
})

test('ambient leaves on their own paths are refilled one by one, and never in view', () => {
  const Car = defineLeaf({
    name: 'car',
    radius: 1,
    traits: ({ draw }) => draw('phase').between(0, 7),
    path(phase, time, pose) {
      pose.x = 100 * Math.cos(phase + time / 5)
      pose.z = 100 * Math.sin(phase + time / 5)
    },
  })
  const root = defineCollective({ name: 'traffic', member: Car, count: 10, refill: { every: 10, unseenFor: 2 } })
  const { population, step } = start({ root }, [createView()])
  const isInView = ({ x, z }) => Math.abs(x) < -0.8 * z
  const look = () => new Map([...population.references()].map((car) => [car, population.inspect(car).position]))
  step(0.1)
  let [before, refills] = [look(), 0]
  for (let i = 0; i < 600; i++) {
    step(0.1)
    const after = look()
    const changed = [...before, ...after].filter(([car]) => before.has(car) !== after.has(car))
    expect(changed.filter(([, position]) => isInView(position))).toEqual([])
    refills += changed.length / 2
    before = after
  }
  expect(refills).toBeGreaterThan(25)
})
