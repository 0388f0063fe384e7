import { createView } from '@farfield/base'
import {
  allOf,
  anyOf,
  attended,
  defineLeaf,
  inSightThrough,
  nearerThan,
  ofKind,
  onAxis,
  scattered,
  seenWithin,
} from '@farfield/collective'
import { createSimulation } from '@farfield/simulation'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'
import { gap } from './orders.js'

const Ant = defineLeaf({ name: 'ant', radius: 0.1 })
const Bee = defineLeaf({ name: 'bee', radius: 0.1 })
const root = scattered(Ant, { count: 1600, spacing: 2 })
const ORIGIN = { x: 0, y: 0, z: 0 }
const QUICK = { dwell: 0, ease: 0, margin: 0, perStep: 2000 }
const sorted = (references) => [...references].sort((a, b) => a - b)

function start({ unfold, views, hertz = 10, fullDetail, ...options } = {}) {
  const population = { root, kinds: [Bee], seed: 1, budget: 1600, unfold: { ...QUICK, ...unfold }, ...options }
  const game = createSimulation({ hertz, maxCatchUp: 100, views, fullDetail, population })
  onTestFinished(game.dispose)
  return game
}

const ants = (({ population, dispose }) => {
  const all = [...population.references()].map((ant) => population.inspect(ant))
  dispose()
  return all
})(createSimulation({ population: { root, seed: 1 } }))

const nearest = (centre, range, most) =>
  ants
    .filter(({ position }) => gap(position, centre) < range)
    .sort((a, b) => gap(a.position, centre) - gap(b.position, centre))
    .slice(0, most)
    .map(({ reference }) => reference)

const places = fc.record({ x: between(-40, 40), y: fc.constant(0.5), z: between(-40, 40) })

test('each observer has the nearest that its budget allows, and the live leaves are their union', () => {
  const watchers = fc.record({ from: places, to: places, range: between(1, 25), budget: fc.nat(300) })
  fc.assert(
    fc.property(fc.array(watchers, { minLength: 1, maxLength: 4 }), (all) => {
      const { population, step, dispose } = start()
      const observers = all.map(({ from, range, budget }) => {
        const position = { ...from }
        const observer = population.observe({ position, range, budget, when: nearerThan(range, { band: 0 }) })
        const heard = new Set()
        observer.onEnter((ant) => expect(heard.size + 1).toBe(heard.add(ant).size))
        observer.onExit((ant) => expect(heard.delete(ant)).toBe(true))
        return { observer, position, heard }
      })
      step(0.3)
      for (const [i, { position }] of observers.entries()) Object.assign(position, all[i].to)
      step(0.3)
      const expected = all.map(({ to, range, budget }) => sorted(nearest(to, range, budget)))
      expect(observers.map(({ observer }) => sorted(observer.live()))).toEqual(expected)
      expect(observers.map(({ heard }) => sorted(heard))).toEqual(expected)
      expect(population.census().live).toBe(new Set(expected.flat()).size)
      for (const { observer } of observers) observer.dispose()
      step(0.1)
      expect([population.census().live, ...observers.map(({ heard }) => heard.size)].some(Boolean)).toBe(false)
      dispose()
    }),
    { numRuns: 25 },
  )
})

test('observers that must share get their minimums first, and then equal shares', () => {
  const { population, step } = start({ budget: 100 })
  const observers = [70, 0, 0].map((minimum, i) =>
    population.observe({ position: { x: 25 * (i - 1), y: 0, z: 0 }, range: 12, minimum }),
  )
  step(0.5)
  expect(observers.map((each) => each.live().length)).toEqual([70, 15, 15])
  observers[0].minimum = 0
  step(0.5)
  expect(observers.map((each) => each.live().length)).toEqual([34, 33, 33])
})

test('with many live, choices lag by no more than unfold.lag, budgets hold, and a loaded game goes on exactly', () => {
  function create() {
    const view = createView()
    const game = start({
      hertz: 50,
      budget: 900,
      views: [view],
      unfold: { when: nearerThan(30), dwell: 0.2, ease: 0.1, lag: 0.2, perStep: 40 },
    })
    const other = game.population.observe({ position: { x: 30, y: 0, z: 0 }, range: 20, budget: 300 })
    function play(i) {
      view.x = 20 * Math.sin(i / 20)
      if (i % 17 === 0) game.population.budget = 700 + ((i * 37) % 300)
      if (i % 23 === 0) game.population.pin(i)
      if (i % 3 === 0 && other.live().length > 0) game.population.retire(Math.max(...other.live()))
      game.step(0.02)
      return game.population.hash()
    }
    return { ...game, play, other }
  }
  const game = create()
  let [loaded, lags] = [null, new Set()]
  for (let i = 0; i < 130; i++) {
    const hash = game.play(i)
    if (loaded) expect(loaded.play(i)).toBe(hash)
    if (i % 31 === 30) {
      loaded = create()
      loaded.load(game.save())
    }
    expect(game.population.census().live).toBeLessThanOrEqual(game.population.budget)
    lags.add(Math.round(game.population.explain(game.other.live()[0]).lag * 50))
  }
  expect(sorted(lags)).toEqual([0, 1, 2, 3])
})

test('attention brings a far leaf in, until it fades', () => {
  const { population, step } = start()
  const observer = population.observe({
    position: ORIGIN,
    range: 3,
    when: anyOf(nearerThan(3), attended(0.25)),
    halfLife: 1,
  })
  observer.attend(0)
  step(1.9)
  expect(population.explain(0)).toMatchObject({ status: 'live', pins: 0, observer: observer.name })
  expect(population.explain(0).axes().attention).toBeCloseTo(2 ** -1.8)
  step(0.3)
  expect(population.explain(0).status).toBe('implicit')
})

test('a leaf stays for as long as seenWithin says, after it was last in sight', () => {
  const { population, step } = start()
  const position = { ...ORIGIN }
  const observer = population.observe({ position, range: 5, when: anyOf(nearerThan(5), seenWithin(2, nearerThan(5))) })
  step(0.5)
  position.x = 1000
  step(1.8)
  expect(sorted(observer.live())).toEqual(sorted(nearest(ORIGIN, 5)))
  step(0.4)
  expect(observer.live()).toEqual([])
})

test('rules go by kind, by cells, by an axis of the game, and by a threshold that skill moves', () => {
  const skill = { reach: 5 }
  const door = { isOpen: false }
  const rooms = { locate: (x) => Number(x > 0) }
  const sight = { canSee: (from, to) => from === to || door.isOpen }
  const height = onAxis({
    name: 'height',
    finer: 'above',
    threshold: 10,
    measure: ({ y, radius }) => Math.max(y + radius, 0),
  })
  const when = anyOf(
    ofKind(
      Ant,
      allOf(
        nearerThan(() => skill.reach),
        inSightThrough(rooms, sight),
      ),
    ),
    ofKind(Bee, height),
  )
  const { population, step } = start()
  const observer = population.observe({ position: ORIGIN, range: 50, when })
  const [, high] = [1, 20].map((y) => population.create(Bee, { position: { x: 0, y, z: 0 } }))
  for (const [reach, isOpen] of [
    [5, false],
    [9, false],
    [9, true],
  ]) {
    skill.reach = reach
    door.isOpen = isOpen
    step(0.1)
    const shown = nearest(ORIGIN, reach).filter((ant) => isOpen || ants[ant].position.x <= 0)
    expect(sorted(observer.live())).toEqual(sorted([...shown, high]))
  }
})

test('retuning enter alone keeps the band', () => {
  const { population } = start()
  population.retune({ enter: 2 })
  expect(population.unfold).toMatchObject({ enter: 2, exit: 1.6 })
  expect(() => population.retune({ exit: 3 })).toThrow('unfold.exit must be at most unfold.enter, which is 2')
})

test('full detail makes every leaf live, even with no view', () => {
  const { population, step } = start({ fullDetail: true })
  step(0.1)
  expect(population.census().live).toBe(1600)
})

test('a leaf that is unpinned folds, though the only observer has a budget of 0 and so chooses nothing', () => {
  const { population, step } = start()
  population.observe({ position: ORIGIN, range: 10, budget: 0 })
  population.pin(ants[0].reference)
  step(0.1)
  expect(population.census().live).toBe(1)
  population.unpin(ants[0].reference)
  step(0.5)
  expect(population.census().live).toBe(0)
})
