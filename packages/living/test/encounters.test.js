import { defineArrival, defineEncounter, defineRule, defineSummary } from '@farfield/living'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { at, Band, createLand, Village } from './land.js'

const SECONDS = 120
const somewhere = (dice) => dice.inBox(300, 4, 300)

const wandering = [
  defineRule(Band, { name: 'wander', every: 20 }, (band, _seconds, draw) => {
    const stops = Array.from({ length: draw('stops').integer(1, 3) }, (_, i) => somewhere(draw(i)))
    if (draw('halt').chance(0.2)) band.halt()
    else band.travel(stops, { speed: draw('speed').between(1, 40) })
  }),
  defineArrival(Band, (band, draw) => draw('stay').chance(0.5) || band.travel([somewhere(draw('to'))], { speed: 9 })),
  // Some halt exactly on the edge of their range, which must not make them meet twice.
  defineEncounter(Band, Band, {
    name: 'hail',
    within: 12,
    meet: (a, _b, draw) => void (draw(0).chance(0.3) && a.halt()),
  }),
  defineEncounter(Village, Band, { name: 'visit', within: 8 }),
]

function wander(seed, options, reloadsAt = -1) {
  const events = []
  function open() {
    const opened = createLand({ rules: wandering, seed, villages: 9, ...options })
    opened.living.onEvent((event) => events.push(event))
    return opened
  }
  let land = open()
  for (let i = 0; i < 12; i++) land.living.found(Band, at(17 * i - 100, (seed % 50) - 3 * i))
  for (let time = 0; time < SECONDS; time += 10) {
    land.step(10)
    if (time !== reloadsAt) continue
    const saved = land.save()
    land = open()
    land.load(saved)
  }
  const villages = [...Array(9).keys()].map((i) => [land.village(i), land.population.group(land.village(i)).pose])
  return { events, villages }
}

/** Where each band was at any time, from nothing but the routes that it was given. */
function placesFrom(events) {
  const routes = new Map()
  for (const event of events) {
    if (event.type === 'founding') routes.set(event.group, [[{ ...event.position, time: event.time }]])
    if (event.type === 'route') routes.get(event.group).push(event.stops)
  }
  function place(group, time) {
    const stops = routes.get(group).findLast(([start]) => start.time <= time)
    const next = stops.findIndex((stop) => stop.time > time)
    if (next < 0) return stops.at(-1)
    const [from, to] = [stops[next - 1], stops[next]]
    const mix = (axis) => from[axis] + ((to[axis] - from[axis]) * (time - from.time)) / (to.time - from.time)
    return { x: mix('x'), y: mix('y'), z: mix('z') }
  }
  return { routes, place }
}

test('meetings and arrivals are those that sampling every pair finds', () => {
  let meetings = 0
  const check = (seed, cellSize) => {
    const { events, villages } = wander(seed, { cellSize })
    const { routes, place } = placesFrom(events)
    const bands = [...routes.keys()]
    const pairs = [
      ...bands.flatMap((a, i) => bands.slice(i + 1).map((b) => [a, b, 12, (time) => place(a, time)])),
      ...villages.flatMap(([village, pose]) => bands.map((b) => [village, b, 8, () => pose])),
    ]
    for (const [a, b, range, placeOfA] of pairs) {
      const gapAt = (time) => Math.hypot(...['x', 'y', 'z'].map((axis) => placeOfA(time)[axis] - place(b, time)[axis]))
      const told = events.filter(({ group, other }) => group === a && other === b)
      expect(told.map(({ type }) => type)).toEqual(told.map((_, i) => (i % 2 ? 'parting' : 'meeting')))
      for (const { time } of told) if (time > 0) expect(gapAt(time)).toBeCloseTo(range, 3)
      for (let time = 0.05; time < SECONDS; time += 0.1) {
        const isTogether = told.filter((event) => event.time <= time).length % 2 === 1
        const gap = gapAt(time)
        if (Math.abs(gap - range) > 1e-3 && isTogether !== gap < range) expect.fail(`${a} and ${b} at ${time}: ${gap}`)
      }
      meetings += told.length
    }
    for (const [band, all] of routes) {
      const reached = all.filter(
        (stops, i) => stops.length > 1 && stops.at(-1).time <= (all[i + 1]?.[0].time ?? SECONDS),
      )
      const arrivals = events.filter(({ type, group }) => type === 'arrival' && group === band)
      expect(arrivals.map(({ position, time }) => ({ ...position, time }))).toEqual(
        reached.map((stops) => stops.at(-1)),
      )
    }
  }
  fc.assert(fc.property(fc.nat(9999), fc.constantFrom(3, 20, undefined), check), { numRuns: 4 })
  expect(meetings).toBeGreaterThan(200)
})

test('the same things happen at the same times, whatever the step, the grid, or a save and a load', () => {
  const check = (seed) => {
    const { events } = wander(seed, { hertz: 50 })
    expect(wander(seed, { hertz: 0.1, cellSize: 7 }).events).toEqual(events)
    expect(wander(seed, { hertz: 1, plane: 'xy' }, 50).events).toEqual(events)
  }
  fc.assert(fc.property(fc.nat(9999), check), { numRuns: 8 })
})

function brawl(log, changes = {}) {
  const rule = defineEncounter(Band, Band, {
    name: 'brawl',
    within: 10,
    every: 0.5,
    meet: () => ({ rounds: 0, fineSeconds: 0 }),
    coarse: ({ state }) => (++state.rounds === 8 ? 'over' : undefined),
    fine({ a, b, state }, seconds) {
      log.push(['fine', a.entities().length, b.live])
      state.fineSeconds += seconds
    },
    end: ({ state, age }, reason) => log.push([reason, age, state.rounds]),
    ...changes,
  })
  const land = createLand({ rules: [rule] })
  const [a, b] = [500, 505].map((x) => land.living.found(Band, at(x), (band) => band.bear(3)))
  return { ...land, a, b }
}

test('the fine rule runs only while both sides have live members, and the coarse one throughout', () => {
  const log = []
  const { population, living, step, a, b } = brawl(log)
  for (const member of population.group(a).members()) population.pin(member)
  step(1)
  expect(log).toEqual([])
  population.pin(population.group(b).members()[0])
  step(0.2)
  expect(log.splice(0)).toEqual([
    ['fine', 3, 1],
    ['fine', 3, 1],
  ])
  expect(living.inspect(b).encounters).toEqual([
    { name: 'brawl', a, b, since: 0, state: { rounds: 2, fineSeconds: 0.2 } },
  ])
  step(5)
  expect(log.at(-1)).toEqual(['over', 4, 8])
  expect(living.encounters()).toEqual([])
})

test.each([
  ['parted', ({ population, b }) => population.travel(b, [at(600)], { speed: 4 }), 2.25],
  ['disbanded', ({ population, b }) => population.dissolve(b), 1],
])('an encounter ends once when its sides have %s', (reason, leave, age) => {
  const log = []
  const land = brawl(log)
  land.step(1)
  leave(land)
  land.step(9)
  expect(log).toEqual([[reason, expect.closeTo(age, 4), Math.floor(2 * age)]])
})

test('an encounter goes on after a load, and one whose state is not a number is reported and ends', () => {
  const log = []
  const [first, second] = [brawl([]), brawl(log)]
  first.step(1.2)
  second.load(first.save())
  second.step(5)
  expect(log).toEqual([['over', 4, 8]])

  const broken = brawl([], { coarse: ({ state }) => void Object.assign(state, { rounds: 0 / 0 }) })
  expect(() => broken.step(1)).toThrow(
    /state.rounds must be .* NaN. So the encounter "brawl" with new band\(\)\/1 failed for new band\(\)\/0/,
  )
  expect(broken.living.encounters()).toEqual([])
})

test('a loaded encounter ends if the game has shortened its range, and a game that lacks it refuses the save', () => {
  const log = []
  const [first, second] = [brawl([]), brawl(log, { within: 1 })]
  first.step(1)
  second.load(first.save())
  second.step(1)
  expect(log).toEqual([['parted', 1, 2]])
  expect(() => createLand().load(first.save())).toThrow('the encounter "brawl" is going on')
})

test('a pair that when refuses has no encounter', () => {
  const log = []
  brawl(log, { when: () => false }).step(9)
  expect(log).toEqual([])
})

test('a summary deals a share to each member that unfolds, and takes it back as it folds', () => {
  const shares = new Map()
  const summary = defineSummary(Band, {
    dealOut(band, entity) {
      shares.set(entity, band.kept.mood / (band.living - band.live + 1))
      band.kept.mood -= shares.get(entity)
    },
    sumUp: (band, entity) => Object.assign(band.kept, { mood: band.kept.mood + shares.get(entity) + 1 }),
  })
  const { population, living, step } = createLand({ rules: [summary] })
  const band = living.found(Band, at(500), (own) => Object.assign(own.kept, { mood: 4 * own.bear(4) }))
  const visitor = population.observe({ position: at(500), range: 30 })
  step(0.1)
  expect([[...shares.values()], population.group(band).kept.mood]).toEqual([[4, 4, 4, 4], 0])
  visitor.dispose()
  step(2)
  expect(population.group(band).kept.mood).toBe(20)
})
