import { defineRule } from '@farfield/living'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SOAK } from '../../../test/support/soak.js'
import { at, Band, createLand, expectBalanced, Person, rob, slay, Village } from './land.js'

const small = fc.nat(30)
const order = fc.tuple(
  fc.constantFrom(
    ...['bear', 'bear', 'kill', 'transfer', 'transfer', 'transfer', 'found', 'travel', 'disband', 'merge'],
    ...['slay', 'rob', 'join', 'split', 'home', 'look', 'look', 'wait', 'reload', 'give'],
  ),
  small,
  small,
  fc.nat(7),
)

/** The model knows people only by their looks, and keeps a plain set for each collective. */
function play(orders, seed) {
  const eye = at(1e5)
  function open() {
    const land = createLand({ seed })
    land.population.observe({ position: eye, range: 20 })
    return land
  }
  let land = open()
  const lookOf = (leaf) => land.population.inspect(leaf, Person).kept.look
  const looksIn = (group) => new Set(land.population.group(group).members().map(lookOf))
  const model = new Map([0, 1, 2, 3].map((i) => [land.village(i), looksIn(land.village(i))]))
  const [free, ever, met, births] = [new Set(), new Set(), new Map(), new Map()]
  const forget = (look) => {
    for (const set of [free, met, ...model.values()]) set.delete(look)
  }

  for (const [what, first, second, count] of orders) {
    const { population, living } = land
    const groups = [...model.keys()]
    const [a, b] = [groups[first % groups.length], groups[second % groups.length]]
    const kindOf = (group) => population.group(group).kind
    const everyone = [...population.references()]
    const leaf = everyone[(31 * first + second) % everyone.length]
    const look = leaf === undefined ? undefined : lookOf(leaf)
    const act = (change) => living.change(a, kindOf(a), (group) => change(group, group.open(b, kindOf(b))))
    const room = (group) => living.change(group, kindOf(group), (own) => own.room)
    const lost = () => [...model.get(a)].filter((each) => !looksIn(a).has(each))

    if (what === 'bear') {
      const born = act((group) => group.bear(count))
      const gained = [...looksIn(a)].filter((each) => !model.get(a).has(each))
      expect(gained.filter((each) => !ever.has(each))).toHaveLength(born)
      for (const each of gained) model.get(a).add(each)
    } else if (what === 'kill') {
      expect(act((group) => group.kill(count))).toBe(Math.min(count, model.get(a).size))
      expect(lost()).toHaveLength(Math.min(count, model.get(a).size))
      lost().forEach(forget)
    } else if (what === 'transfer') {
      const moved = act((group, other) => group.transfer(other, count))
      expect(lost()).toHaveLength(moved)
      for (const each of lost()) model.get(a).delete(each) && model.get(b).add(each)
    } else if (what === 'give') act((group, other) => group.give(other, 'grain', 20 * count))
    else if (what === 'found') model.set(living.found(Band, at(first, second)), new Set())
    else if (what === 'travel' && kindOf(a) === Band) population.travel(a, [at(second, first)], { speed: 5 })
    else if (what === 'disband' && kindOf(a) === Band) {
      act((band) => band.disband())
      for (const each of model.get(a)) free.add(each)
      model.delete(a)
    } else if (what === 'merge' && kindOf(a) === Band && a !== b && room(b) >= model.get(a).size) {
      population.mergeGroups(a, b)
      for (const each of model.get(a)) model.get(b).add(each)
      model.delete(a)
    } else if (what === 'look') eye.x = count < 3 ? 1e5 : first - 15
    else if (what === 'wait') land.step(count)
    else if (what === 'reload') {
      const [saved, hash] = [land.save(), land.hash()]
      if (count % 2) land = open()
      land.load(saved)
      expect(land.hash()).toBe(hash)
    } else if (leaf === undefined) continue
    else if (what === 'slay') {
      population.send(leaf, slay)
      forget(look)
    } else if (what === 'rob') {
      population.send(leaf, rob)
      met.set(look, leaf)
    } else if (what === 'split' || (what === 'join' && room(a) > 0)) {
      if (what === 'split') population.split(leaf)
      else population.join(leaf, a)
      const wasMet = met.has(look)
      forget(look)
      ;(what === 'split' ? free : model.get(a)).add(look)
      if (wasMet || what === 'split') met.set(look, leaf)
    } else if (what === 'home') {
      const home = population.group({
        ...population.addressOf(leaf),
        path: population.addressOf(leaf).path.slice(0, 1),
        epoch: 0,
      })
      if (!home) continue
      population.sendHome(leaf)
      forget(look)
      model.get(home.reference).add(look)
    }

    land.step(0.1)
    for (const [group, looks] of model) {
      expect(looksIn(group)).toEqual(looks)
      expect(land.population.group(group).living).toBe(looks.size)
    }
    const found = []
    land.population.withinRadius(at(0), 1e4, found)
    expect(found.map(lookOf).sort()).toEqual([free, ...model.values()].flatMap((set) => [...set]).sort())
    for (const each of found) {
      ever.add(lookOf(each))
      const birth = land.living.birthOf(each)
      expect(births.get(lookOf(each)) ?? birth).toBe(birth)
      births.set(lookOf(each), birth)
    }
    if (found.length > 0) expect(land.living.find(land.living.birthOf(found[0]))).toBe(found[0])
    for (const [own, reference] of met)
      if (land.population.inspect(reference)?.kept.coins === 0) expect(lookOf(reference)).toBe(own)
    for (const [own, reference] of met) expect(found.find((each) => lookOf(each) === own)).toBe(reference)
    expectBalanced(expect, land.population)
  }
  land.dispose()
}

test('through births, deaths, transfers and visits, each collective has the people that a plain set says', () => {
  fc.assert(fc.property(fc.array(order, { minLength: 20, maxLength: 60 }), fc.nat(99), play), {
    numRuns: 10 * SOAK,
  })
})

const turnover = defineRule(Village, { name: 'turnover', every: 1 }, (village, _seconds, draw) => {
  village.kill(draw('deaths').binomial(village.living, 0.1))
  village.bear(draw('births').binomial(village.room, 0.1))
  const [neighbour] = draw('where').shuffle(village.near(Village, 30))
  village.transfer(village.open(neighbour, Village), draw('movers').integer(0, 1))
})

test.each([200, 5])('with a budget of %i, a visit leaves nothing behind, and nobody appears in view', (budget) => {
  const land = createLand({ rules: [turnover], population: { budget } })
  const { population, living } = land
  const visitor = population.observe({ position: at(0), range: 100 })
  const placesNow = () =>
    new Map([...population.references()].map((leaf) => [living.birthOf(leaf), population.inspect(leaf).position]))
  const homeOf = (birth) => land.village(population.addressOf(birth).path[0])
  const gapOf = (a, b) => Math.hypot(a.x - b.x, a.z - b.z)
  let [before, newborn, moved] = [placesNow(), 0, 0]
  for (let step = 0; step < 200; step++) {
    land.step(0.1)
    const after = placesNow()
    for (const [birth, place] of after) {
      // A step takes a walker 2 m.
      const from = before.has(birth) ? [before.get(birth)] : [...before.values()]
      expect(Math.min(...from.map((each) => gapOf(each, place)))).toBeLessThan(2.01)
      newborn += Number(!before.has(birth))
      moved += Number(population.inspect(living.find(birth)).group !== homeOf(birth))
    }
    before = after
  }
  expect(Math.min(newborn, moved, population.census().mementoBytes)).toBeGreaterThan(10)
  visitor.dispose()
  land.step(5)
  expect(population.census()).toMatchObject({ live: 0, folded: 0, mementoBytes: 0 })
})

test('those who were moved in view are ordinary members once the visitor has gone', () => {
  const { population, living, village, step } = createLand({ rules: [] })
  const visitor = population.observe({ position: at(0), range: 100 })
  step(1)
  const movers = population.group(village(0)).members().slice(0, 2)
  living.change(village(0), Village, (from) => from.transfer(from.open(village(1), Village), 2))
  step(5)
  expect(movers.map((mover) => population.inspect(mover).status)).toEqual(['live', 'live'])
  visitor.dispose()
  step(5)
  expect(population.group(village(1)).members().map(living.birthOf)).toEqual(expect.arrayContaining(movers))
  expect(population.census()).toMatchObject({ live: 0, folded: 0, mementoBytes: 0 })
})

test('the same people are born and moved, whether or not anyone watches', () => {
  const crowding = defineRule(Village, { name: 'crowding', every: 2 }, (village) => void village.bear(village.room))
  const [watched, unwatched] = [100, 0].map((range) => {
    const { population, living, village, step } = createLand({ rules: [turnover, crowding] })
    if (range > 0) population.observe({ position: at(0), range })
    for (let second = 0; second < 20; second++) step(1)
    const birthsIn = (number) => population.group(village(number)).members().map(living.birthOf)
    return [0, 1, 2, 3].map((number) => birthsIn(number).map(population.textOf).sort())
  })
  expect(watched).toEqual(unwatched)
})

test("a newcomer in view walks from the game's entrance", () => {
  const land = createLand({ entrance: () => at(-60, 7) })
  land.population.observe({ position: at(0), range: 100 })
  land.step(0.1)
  land.living.change(land.village(0), Village, (village) => village.bear(1))
  expect(land.population.inspect(land.population.group(land.village(0)).members().at(-1)).position).toEqual(at(-60, 7))
})

test('those who have been members longest go first, and killFolded passes over the live', () => {
  const { population, living, village, step } = createLand()
  const members = population.group(village(0)).members()
  population.pin(members[0])
  step(0.1)
  living.change(village(0), Village, (own) => own.killFolded(2))
  expect(population.group(village(0)).members()).toEqual([members[0], ...members.slice(3)])
  const deaths = []
  population.onDeath(({ reference }) => deaths.push(reference))
  living.change(village(0), Village, (own) => own.kill(1))
  expect(deaths).toEqual([members[0]])
})

test('a full collective refuses a newcomer, who stays where he was', () => {
  const { population, living, village } = createLand()
  const band = living.found(Band, at(0), (own) => own.bear(99))
  const [recruit] = population.group(village(0)).members()
  expect(() => population.join(recruit, band)).toThrow('new band()/0 has room for 0 more')
  expect(population.inspect(recruit).group).toBe(village(0))
})

test("a finite world's state stays level over 100,000 ticks of each village", () => {
  const land = createLand({ rules: [turnover], hertz: 0.01 })
  const sizes = Array.from({ length: 10 }, () => {
    land.step(10_000)
    return land.save().length
  })
  expect(land.population.census().born).toBeGreaterThan(100_000)
  // The table of references gains a span for each 1,024 epochs.
  expect(Math.max(...sizes)).toBeLessThan(1.25 * sizes[0])
  expectBalanced(expect, land.population)
})
