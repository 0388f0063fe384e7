import { createView } from '@farfield/base'
import { alongPath, defineCollective, defineLeaf, Listed, lattice, scattered } from '@farfield/collective'
import { drawFrom } from '@farfield/memento'
import { createSimulation } from '@farfield/simulation'
import { columnsOf, Orientation, Position } from '@farfield/soa'
import { createStream } from '@farfield/stream'
import { streamPlugin } from '@farfield/stream/plugin'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const Ant = defineLeaf({ name: 'ant', plane: 'xy', radius: 16, speed: 200 })
const Nest = defineCollective({ name: 'nest', member: Ant, count: 9 })
const angleOf = ({ qz, qw }) => 2 * Math.atan2(qz, qw)
const sorted = (numbers) => [...numbers].sort((a, b) => a - b)
const flatView = (options) => createView({ projection: 'orthographic', near: -1000, far: 1000, ...options })

test('the XY plane has the places of the XZ plane, stood upright', () => {
  const [upright, level] = ['xy', 'xz'].map((plane) => {
    const member = defineLeaf({ name: 'ant', plane, radius: 16 })
    const generate = (draw, slot) => (slot % 2 ? { offset: draw('place').inDisc(50, plane) } : {})
    const root = scattered(defineCollective({ name: 'nest', member, count: 9, generate }), { count: 9, spacing: 300 })
    const { population } = createSimulation({ population: { root, seed: 3 } })
    return [...population.references()].map((ant) => population.inspect(ant).position)
  })
  expect(upright).toEqual(level.map(({ x, z }) => ({ x, y: z, z: 0 })))
  expect(new Set(upright.map(({ y }) => y)).size).toBe(81)
  expect(() => defineLeaf({ name: 'ant', plane: 'yz', radius: 1 })).toThrow("The plane of ant must be 'xz' or 'xy'")
  expect(() => drawFrom(1)('place').inDisc(1, 'yz')).toThrow("plane must be 'xz' or 'xy'")
})

test.for([
  ['a lattice', lattice(Ant, { count: 256, spacing: 96 })],
  ['scattered nests', scattered(Nest, { count: 49, spacing: 300 })],
  ['a path', alongPath(Nest, { count: 30, points: [-900, 900].map((x) => ({ x, y: -x, z: 0 })) })],
])('in pixels, listing, searching and observing %s agree with brute force', ([, root]) => {
  const view = flatView({ width: 640, height: 360 })
  const { population, tables, step } = createSimulation({
    population: { root, seed: 1, budget: 500, unfold: { dwell: 0, ease: 0, perStep: 500 } },
    tables: { seen: { components: [Position, Orientation, Listed], capacity: 500 } },
  })
  const all = [...population.references()].map((ant) => ({ ant, ...population.inspect(ant).position }))
  const where = (test) =>
    all.filter(({ x, y }) => test(Math.abs(x - view.x), Math.abs(y - view.y))).map(({ ant }) => ant)
  const pixel = fc.integer({ min: -600, max: 600 }).map((whole) => whole + 0.3)
  let met = 0
  const property = fc.property(pixel, pixel, fc.constantFrom(0.5, 1, 3), (x, y, zoom) => {
    Object.assign(view, { x, y, extent: 360 / zoom })
    const inView = where((dx, dy) => dx <= 320 / zoom + 16 && dy <= 180 / zoom + 16)
    const count = population.list(view, 0, tables.seen)
    // Whole collectives are listed and unfolded, so some of their leaves are outside.
    const nearView = where((dx, dy) => dx < 320 / zoom + 1000 && dy < 180 / zoom + 1000)
    const expectInView = (ants) =>
      expect([inView.filter((ant) => !ants.includes(ant)), ants.filter((ant) => !nearView.includes(ant))]).toEqual([
        [],
        [],
      ])
    expectInView([...columnsOf(tables.seen, Listed).reference.subarray(0, count)])
    const found = []
    population.withinRadius({ x, y, z: 0 }, 200, found)
    expect(found).toEqual(where((dx, dy) => Math.hypot(dx, dy) <= 216))
    const observers = [{ view }, { position: { x, y, z: 0 }, range: 200 }].map((each) => population.observe(each))
    step(0.02)
    expectInView(observers[0].live())
    expect(sorted(observers[1].live())).toEqual(where((dx, dy) => Math.hypot(dx, dy) <= 200))
    for (const observer of observers) observer.dispose()
    step(0.02)
    met += found.length
  })
  fc.assert(property, { numRuns: 15 })
  expect(met).toBeGreaterThan(15)
})

test('a route turns a leaf or a group about Z, through a save too, and nobody leaves the plane', () => {
  const create = () => createSimulation({ maxCatchUp: 9, population: { root: Nest, seed: 1 } })
  const [first, game] = [create(), create()]
  first.population.travel(0, [{ x: -300, y: 300, z: 0 }], { speed: 100 })
  first.population.travel(first.population.inspect(1).group, [{ x: 0, y: -500, z: 0 }], { speed: 100 })
  game.load(first.save())
  game.step(1)
  const { population } = game
  expect([0, 1].map((ant) => angleOf(population.inspect(ant).orientation))).toEqual(
    [0.75 * Math.PI, -0.5 * Math.PI].map((angle) => expect.closeTo(angle, 5)),
  )
  population.sendHome(0)
  game.step(0.1)
  const { orientation, velocity } = population.inspect(0)
  expect(angleOf(orientation)).toBeCloseTo(Math.atan2(velocity.y, velocity.x), 5)
  expect([...population.references()].every((ant) => population.inspect(ant).position.z === 0)).toBe(true)
})

test('an endless world pages by X and Y', async () => {
  const Patch = lattice(Ant, {
    name: 'patch',
    count: 4,
    spacing: 200,
    centre: ([x, y]) => ({ x: 512 * x + 256, y: 512 * y + 256, z: 0 }),
  })
  const view = flatView({ z: 5000, far: 6000 })
  const { population, addPlugin, step } = createSimulation({
    views: [view],
    population: { chunks: { size: 512, axes: 'xy', roots: [Patch] }, seed: 1, budget: 100 },
  })
  addPlugin(
    streamPlugin(createStream({ size: 512, axes: 'xy', load: () => null, paging: { population } }), { views: [view] }),
  )
  async function goTo(y) {
    view.y = y
    for (let steps = 0; steps < 30; steps += step(0.02)) await new Promise(setImmediate)
  }
  await goTo(0)
  expect(population.census().total).toBe(9 * 4)
  const ant = population.referenceTo('patch(0,-1)/0/0')
  population.split(ant, { position: { x: 10, y: 600, z: 0 } })
  await goTo(50_000)
  expect(population.explain(ant).status).toBe('stored')
  await goTo(1100)
  expect(population.inspect(ant).position).toEqual({ x: 10, y: 600, z: 0 })
})
