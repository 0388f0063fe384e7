import { createArena, createView, setRotation } from '@farfield/base'
import {
  allOf,
  defineCollective,
  defineLeaf,
  inSightPast,
  inSightThrough,
  Listed,
  lattice,
  nearerThan,
} from '@farfield/collective'
import { createSimulation } from '@farfield/simulation'
import { columnsOf, createTable, Orientation, Position } from '@farfield/soa'
import { createCells } from '@farfield/spatial'
import { bakeSight, createOccluder, findCells } from '@farfield/spatial/occlusion'
import { checkLaws, pointView } from '@farfield/testing'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'
import { roomOf, screensOf, trianglesOf } from '../../../test/support/screens.js'

const Guard = defineLeaf({ name: 'guard', radius: 0.5, stray: 0.25 })
const REACH = 0.75
const Squad = defineCollective({
  name: 'squad',
  member: Guard,
  count: 12,
  generate: (draw) => ({ offset: draw('offset').inDisc(4) }),
})
const QUICK = { dwell: 0, ease: 0, margin: 0, perStep: 5000 }
const sorted = (references) => [...references].sort((a, b) => a - b)

function start({ count = 100, budget = 1200, unfold = QUICK, seed = 1, ...rest } = {}) {
  const root = lattice(Squad, { count, spacing: 10 })
  return createSimulation({ hertz: 10, ...rest, population: { root, seed, budget, unfold } })
}

const guards = (({ population }) => [...population.references()].map((guard) => population.inspect(guard)))(start())
const where = (isChosen) => sorted(guards.filter(({ position }) => isChosen(position)).map((each) => each.reference))
const places = fc.record({ x: between(-45, 45), y: fc.constant(1), z: between(-45, 45) })
const wallLists = fc.array(fc.array(between(-50, 50), { minLength: 4, maxLength: 4 }), { minLength: 2, maxLength: 8 })

/** The leaves that are live for an observer in its first step. */
function liveFor(position, when) {
  const { population, step, dispose } = start()
  const observer = population.observe({ position, range: 200, when })
  step(0.1)
  const live = sorted(observer.live())
  dispose()
  return live
}

test('a listing has the leaves that are in view and not hidden, live or not, and opens few hidden collectives', () => {
  const table = createTable([Position, Orientation, Listed], { capacity: 50_000 })
  const list = ({ population }, view, hider, opens) =>
    sorted(columnsOf(table, Listed).reference.subarray(0, population.list(view, 0.1, table, Guard, opens, hider)))
  const game = start({ views: [createView()], budget: 50 })
  game.population.split(guards[600].reference)
  game.step(0.1)
  let hidden = 0
  fc.assert(
    fc.property(places, between(-3, 3), wallLists, (place, yaw, walls) => {
      const view = createView(place)
      setRotation(view, yaw, 0)
      const hider = screensOf(walls, view)
      const shown = new Set(where(({ x, y, z }) => !hider.hidesSphere(x, y, z, REACH)))
      const inView = list(game, view)
      const expected = inView.filter((guard) => shown.has(guard))
      expect(list(game, view, hider)).toEqual(expected)
      hidden += inView.length - expected.length
    }),
    { numRuns: 15 },
  )
  expect(hidden).toBeGreaterThan(200)

  const [army, view] = [start({ count: 10_000 }), createView({ far: 500 })]
  const hider = screensOf([[-100, -20, 100, -20]], view)
  let opened = 0
  expect(list(army, view, hider, () => ++opened > 0).length).toBeGreaterThan(30)
  expect(opened).toBeLessThan(20)
  expect(hider.asked).toBeLessThan(list(army, view).length / 50)
})

test.each([
  ['exact walls', screensOf],
  ['a depth buffer', (walls) => createOccluder(trianglesOf(walls))],
])('inSightPast wants the leaves that %s would show one by one', (_, create) => {
  let hidden = 0
  fc.assert(
    fc.property(places, wallLists, (eye, walls) => {
      const [obstruction, exact] = [create(walls), screensOf(walls)]
      const live = liveFor(eye, inSightPast(obstruction, { margin: 0.5, lean: 0 }))
      expect(live).toEqual(where(({ x, y, z }) => !obstruction.hidesFrom(eye, x, y, z, REACH + 0.5)))
      expect(live).toEqual(expect.arrayContaining(where(({ x, y, z }) => !exact.hidesFrom(eye, x, y, z, 0))))
      hidden += guards.length - live.length
      obstruction.dispose?.()
    }),
    { numRuns: 4 },
  )
  expect(hidden).toBeGreaterThan(100)
})

test('in a room among a million, it asks about few, leans through no wall, and explains itself', () => {
  const { population, step, dispose } = start({ count: 90_000 })
  onTestFinished(dispose)
  const walls = screensOf([
    [-2000, -10, 2000, -10],
    [-2000, 10, 2000, 10],
  ])
  const position = { x: 0, y: 0, z: 9.7 }
  const observer = population.observe({ position, range: 200, when: allOf(nearerThan(200), inSightPast(walls)) })
  step(0.1)
  const around = []
  population.withinRadius(position, 200, around)
  const offsets = observer.live().map((guard) => Math.abs(population.inspect(guard).position.z))
  expect(offsets.length).toBeGreaterThan(800)
  expect(Math.max(...offsets)).toBeLessThan(12)
  expect(walls.asked).toBeLessThan(around.length)
  const outside = around.find((guard) => population.inspect(guard).position.z > 20)
  expect([observer.live()[0], outside].map((guard) => population.explain(guard).axes().inSight)).toEqual([1, 0])
})

test('whoever comes into sight round a corner is live already, and wavering there changes nobody twice', () => {
  const walls = [[0, 0, -500, 0]]
  const exact = screensOf(walls)
  const surprises = (options) => {
    const { population, step, dispose } = start()
    const position = { x: -6, y: 1, z: 0.6 }
    const observer = population.observe({ position, range: 200, when: inSightPast(screensOf(walls), options) })
    let count = 0
    while (position.x < 2) {
      step(0.1)
      const live = new Set(observer.live())
      position.x += 0.5
      count += where(({ x, y, z }) => !exact.hidesFrom(position, x, y, z, 0.5)).filter((each) => !live.has(each)).length
    }
    dispose()
    return count
  }
  expect([surprises({}), surprises({ lean: 0 }) > 100]).toEqual([0, true])

  const { population, step } = start()
  const position = { x: -10, y: 1, z: 20 }
  const observer = population.observe({ position, range: 200, when: inSightPast(exact) })
  step(0.1)
  const changes = [0, 0]
  observer.onEnter(() => changes[0]++)
  observer.onExit(() => changes[1]++)
  for (let i = 0; i < 10; i++) {
    position.x = i % 2 ? -10 : -9.7
    step(0.1)
  }
  expect([changes[0] > 0, changes[1]]).toEqual([true, 0])
})

test('an eye may be above its position, an orthographic view rules nobody out, and bad options are refused', () => {
  const fence = createOccluder(trianglesOf(roomOf(-3, -3, 3, 3), 1.5))
  const feet = { x: 0, y: 0, z: 0 }
  const [low, high] = [0, 20].map((eyeHeight) => liveFor(feet, inSightPast(fence, { eyeHeight })).length)
  expect([low < 100, high]).toEqual([true, guards.length])
  const views = [createView({ projection: 'orthographic' })]
  const { population, step } = start({ views, unfold: { ...QUICK, when: inSightPast(fence) } })
  step(0.1)
  expect(population.census().live).toBe(guards.length)
  expect(() => inSightPast({})).toThrow(/needs an occluder/)
  expect(() => inSightPast(fence, { margin: -1 })).toThrow(/margin of inSightPast/)
})

/** Square rooms side by side, less some. Each can be seen from those in its own row. */
function roomsOf(side, isMissing = () => false) {
  const across = 120 / side
  const hulls = Array.from({ length: across * across }, (_, cell) => {
    const [x, z] = [cell % across, Math.floor(cell / across)].map((at) => side * at - 60)
    return { cell, min: { x, y: -9, z }, max: { x: x + side, y: 9, z: z + side } }
  })
    .filter(({ min }) => !isMissing(min))
    .map((hull, cell) => ({ ...hull, cell }))
  const sight = { asked: 0, canSee: (from, to) => ++sight.asked > 0 && hulls[from].min.z === hulls[to].min.z }
  return { cells: createCells({ cellCount: hulls.length, portals: [], hulls }), sight }
}

test('inSightThrough wants a leaf that is in no cell, though the rest of its collective is hidden', () => {
  const { cells, sight } = roomsOf(15, ({ x, z }) => x === 15 && z >= 15)
  const isInGap = ({ x, z }) => x > 15 + REACH && x < 30 - REACH && z > 15 + REACH
  expect(where(isInGap).length).toBeGreaterThan(20)
  expect(liveFor({ x: 1, y: 0, z: -20 }, inSightThrough(cells, sight))).toEqual(
    where((place) => isInGap(place) || Math.abs(place.z + 22.5) < 7.5 + REACH),
  )
})

test('inSightThrough passes over collectives that touch more than 64 cells', () => {
  const { cells, sight } = roomsOf(1)
  let leaves = 0
  const counted = {
    locate: (...point) => cells.locate(...point),
    covers: (...sphere) => cells.covers(...sphere),
    touching(x, y, z, radius, out) {
      leaves += Number(radius === REACH)
      return cells.touching(x, y, z, radius, out)
    },
  }
  const live = liveFor({ x: 0.5, y: 0, z: 4.5 }, inSightThrough(counted, sight))
  expect(live).toEqual(where(({ z }) => Math.abs(z - 4.5) < 0.5 + REACH))
  expect(leaves).toBeLessThan(guards.length / 3)
})

test('with found cells, an eye or a small leaf that is against a wall counts as on its own side', () => {
  const Fly = defineLeaf({ name: 'fly', radius: 0.01 })
  const bounds = { min: { x: -3, y: -1, z: -3 }, max: { x: 3, y: 1, z: 3 } }
  // It cuts a layer of voxels, each of which belongs to one side.
  const cells = findCells(trianglesOf([[-9, 0.07, 9, 0.07]]), { bounds })
  const when = inSightThrough(cells, bakeSight(cells))
  const { population, step } = createSimulation({ population: { kinds: [Fly], seed: 1, unfold: QUICK } })
  const depths = [-2, 0.05, 0.09, 2]
  const flies = depths.map((z) => population.create(Fly, { position: { x: 1, y: 0, z } }))
  const observers = depths.map((z) => population.observe({ position: { x: 0, y: 0, z }, range: 9, when }))
  step(0.1)
  const [south, nearSouth, nearNorth, north] = observers.map((observer) => observer.live())
  for (const live of [south, nearSouth]) expect(live).toEqual(expect.arrayContaining(flies.slice(0, 2)))
  for (const live of [north, nearNorth]) expect(live).toEqual(expect.arrayContaining(flies.slice(2)))
  expect([south.includes(flies[3]), north.includes(flies[0])]).toEqual([false, false])
})

const YARDS = [...roomOf(-12, -12, 12, 12).slice(1), [-40, 20, 5, 25], [20, -40, 22, 30]]

test.each([
  ['inSightPast', (occluder) => inSightPast(occluder)],
  ['inSightThrough', () => inSightThrough(...Object.values(roomsOf(15)))],
])(
  'a game with %s keeps the laws, though its replay on the twins is drawn',
  async (_, createRule) => {
    const table = createTable([Position, Orientation, Listed], { capacity: 1200 })
    function createGame({ seed, budget = 40, kernels }) {
      const [view, arena] = [createView(), createArena({ kernels, bytes: 1 << 22 })]
      const occluder = createOccluder(trianglesOf(YARDS), { pixels: 1024, arena })
      const when = allOf(nearerThan(25), createRule(occluder))
      const game = start({ seed, budget, kernels, views: [view], unfold: { when } })
      return {
        ...game,
        step(dt, camera) {
          pointView(view, camera)
          game.step(dt)
          if (kernels !== 'scalar') return
          const other = { ...view, x: view.x + 9 }
          occluder.draw(other)
          occluder.hidesFrom(other, 0, 0, 0, 1)
          game.population.list(other, game.scheduler.time.now + 0.05, table, Guard, undefined, occluder)
        },
      }
    }
    const { situations } = await checkLaws(createGame, {
      camera: { centre: { x: 0, y: 1, z: 0 }, reach: 40 },
      input: ({ camera }) => camera,
      // Nothing changes these guards, so the laws about changes have nothing to check.
      laws: ['conservation', 'no flicker', 'pairing', 'budget', 'determinism'],
      frameTimes: fc.constant([0.1]),
      runs: 2 * Number(process.env.FARFIELD_SOAK ?? 1),
      scenes: 6,
      frames: 8,
    })
    expect(situations.determinism).toHaveProperty(['the state moved on in a replay on the scalar twins'])
    expect(situations.determinism).toHaveProperty(['the state moved on in a game that was saved and loaded'])
  },
  120_000,
)
