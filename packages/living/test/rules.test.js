import { defineCollective, defineLeaf, lattice } from '@farfield/collective'
import { createLiving, defineEncounter, defineParty, defineRule, defineSettlement } from '@farfield/living'
import { createSimulation } from '@farfield/simulation'
import { defineComponent, field } from '@farfield/soa'
import { expect, test } from 'vitest'
import { at, Band, burn, createLand, expectBalanced, Person, Village } from './land.js'

const rule = (run, options) => defineRule(Village, { name: 'test', every: 1, ...options }, run)

test('each collective ticks once in each period, and they take turns', () => {
  const ticks = []
  const log = (group, seconds) => void ticks.push([group.reference, group.time, seconds])
  const land = createLand({
    villages: 1000,
    rules: [rule(log, { every: 10 }), defineRule(Band, { name: 'b', every: 3 }, log)],
  })
  for (let i = 0; i < 100; i++) land.living.found(Band, at(i))
  land.step(30)
  const byGroup = new Map(ticks.map(([group]) => [group, []]))
  for (const [group, time, seconds] of ticks) byGroup.get(group).push([time, seconds])
  expect(byGroup.size).toBe(1100)
  for (const own of byGroup.values()) {
    const [[start, every]] = own
    expect(own).toEqual(Array.from({ length: 30 / every }, (_, i) => [start + i * every, every]))
  }
  const inOneSecond = ticks.filter(([, time, every]) => every === 10 && time > 4 && time <= 5)
  expect(Math.abs(inOneSecond.length - 100)).toBeLessThan(4)
  expect(ticks.map(([, time]) => time)).toEqual(ticks.map(([, time]) => time).sort((a, b) => a - b))
})

test.each([
  ['throws', () => JSON.parse('{'), 'JSON'],
  ['writes a NaN', (village) => Object.assign(village.kept, { mood: 0 / 0 }), '"mood" must be'],
  ['writes a fraction of a sack', (village) => Object.assign(village.kept, { grain: 0.5 }), '"grain" must be'],
  ['takes more than there is', (village) => Object.assign(village.kept, { grain: -1 }), '"grain" must be'],
  ['returns NaN', () => 0 / 0, 'returned NaN'],
  ['bears NaN', (village) => village.bear(0 / 0), 'A number of members'],
  ['misspells a field', (village) => Object.assign(village.kept, { gain: 1 }), 'gain'],
  ['sends a settlement away', (village) => village.travel([at(1)], { speed: 1 }), 'is a settlement'],
  ['gives a route a NaN', (village) => village.found(Band).travel([at(0 / 0)], { speed: 1 }), 'Each point'],
  ['gives a route an endless speed', (village) => village.found(Band).travel([at(1e11)], { speed: 1e12 }), 'at most'],
])('a rule that %s is reported by address, and changes nothing, while the rest go on', (_, fail, cause) => {
  const work = rule((village) => {
    const band = village.found(Band)
    village.transfer(band, 1)
    village.give(band, 'grain', 5)
    village.note('sent')
    return village.reference === land.village(2) && fail(village)
  })
  const land = createLand({ rules: [work], hertz: 1 })
  const stateOf = (i) => [
    land.population.group(land.village(i)).living,
    land.population.group(land.village(i)).kept.grain,
  ]
  const expected = [0, 1, 2, 3].map((i) => (i === 2 ? stateOf(i) : [stateOf(i)[0] - 1, stateOf(i)[1] - 5]))
  expect(() => land.step(1)).toThrow(RegExp(`${cause}.* So the rule "test" failed for land\\(\\)/2\\.$`))
  expect([0, 1, 2, 3].map(stateOf)).toEqual(expected)
  expect([land.living.within(Band, at(0), 99).length, land.living.notes().length]).toEqual([3, 3])
  expectBalanced(expect, land.population)
  land.step(1)
})

test('a local rule may not reach past its collective, and no collective outlasts its rule', () => {
  const local = createLand({ rules: [rule((village) => village.near(Village, 99), { local: true })] })
  expect(() => local.step(1)).toThrow("A local rule can't look for other collectives")
  const { living, village } = createLand()
  const kept = living.change(village(0), Village, (own) => own)
  expect(() => kept.bear(1)).toThrow('used after its rule had returned')
  expect(() => living.change(village(0), Village, () => living.found(Band, at(0)))).toThrow(
    "can't found a party from outside",
  )
})

test('giving is limited by what one has and the other can hold, and effects reach the same values', () => {
  const { living, population, village, step } = createLand()
  const { grain } = population.group(village(0)).kept
  const band = living.found(Band, at(0), (own) => {
    own.kept.grain = 0xffffffff - 3
    expect(own.open(village(0), Village).give(own, 'grain', 10)).toBe(3)
  })
  population.send(village(0), burn, 7)
  step(0.1)
  expect(living.rollsOf(Village)[0].kept.grain[0]).toBe(grain - 10)
  expect(living.change(village(0), Village, (own) => own.give(own.open(village(1), Village), 'grain', 999))).toBe(
    grain - 10,
  )
  expect(() => living.change(band, Band, (own) => own.give(own, 'mood', 1))).toThrow('doesn\'t conserve "mood"')
  expectBalanced(expect, population)
})

test('a party is found where its route has it, and its address is never given out again', () => {
  const { living, population, step } = createLand()
  const arrivals = []
  population.onArrive((party) => arrivals.push(party))
  const band = population.createGroup(Band, { at: at(1e6), kept: { grain: 5 } })
  living.change(band, Band, (own) => own.bear(4))
  population.travel(band, [at(1e6, 30_000), at(1e6 + 400, 30_000)], { speed: 100 })
  step(302)
  expect(population.withinRadius(at(1e6 + 200, 30_000), 5, [])).toBe(4)
  expect(living.inspect(band)).toMatchObject({ position: at(1e6 + 200, 30_000), route: [{ time: 300 }, { time: 304 }] })
  step(2)
  expect([arrivals, population.group(band).pose.x]).toEqual([[band], 1e6 + 400])
  living.change(band, Band, (own) => own.kill(4) && own.disband())
  expect(population.textOf(living.found(Band, at(0)))).toBe('new band()/1')
  expect([population.group(band), living.inspect(band)]).toEqual([null, null])
})

test('definitions that could not work are refused', () => {
  const options = { name: 'camp', member: Person, count: 5 }
  const open = (kind) => createSimulation({ capacity: 9, population: { root: kind, seed: 1 } }).population
  const Named = defineComponent('Named', { text: field.string() })
  expect(() => defineParty({ ...options, generate: () => ({}) })).toThrow('needs a radius')
  expect(() => lattice(defineParty(options), { count: 4, spacing: 9 })).toThrow('founded in play')
  expect(() => defineParty({ ...options, member: defineLeaf({ name: 'ghost', radius: 1, forget: {} }) })).toThrow(
    'forget',
  )
  expect(() => defineRule(defineCollective(options), { name: 'x', every: 1 }, () => {})).toThrow('camp is neither')
  expect(() => defineEncounter(Village, Village, { name: 'feud', within: 9 })).toThrow('must be a party')
  expect(() => createLiving(open(defineSettlement({ ...options, kept: Named })))).toThrow('text must be a number')
  expect(() => createLand({ rules: [rule(() => {}), rule(() => {})] })).toThrow('Two rules of village are named "test"')
  expect(() => open(Village).inspect(0)).toThrow('pass it to createLiving first')
})

test('a save goes through migrations, and one that is refused changes nothing', () => {
  function open(fields, migrations, villages = 4) {
    const kept = defineComponent('Barn', fields)
    const Farm = defineSettlement({ name: 'farm', member: Person, count: 3, kept, state: () => ({ hens: 7 }) })
    const root = lattice(Farm, { count: villages, spacing: 9 })
    const game = createSimulation({ capacity: 9, population: { root, seed: 1 }, saves: { migrations } })
    const living = createLiving(game.population)
    const farm = game.population.referenceTo('farms()/1')
    return {
      ...game,
      write: (values) => living.change(farm, Farm, (own) => void Object.assign(own.kept, values)),
      read: () => game.population.group(farm).kept,
    }
  }
  const old = open({ hens: field.u8(), hay: field.u8() })
  old.write({ hay: 200, hens: 2 })
  const fields = { straw: field.u16(), hens: field.u8() }
  const renamed = open(fields, [{ renames: { 'Barn.hay': 'straw' } }])
  renamed.load(old.save())
  expect(renamed.read()).toEqual({ straw: 200, hens: 2 })
  const unmigrated = open(fields)
  unmigrated.write({ straw: 9 })
  expect(() => unmigrated.load(old.save())).toThrow('Barn.hay')
  expect(unmigrated.read()).toEqual({ straw: 9, hens: 7 })
})
