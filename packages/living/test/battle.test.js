import { defineLeaf, lattice } from '@farfield/collective'
import { createLiving, defineArrival, defineBattle, defineParty, defineSettlement, Fighter } from '@farfield/living'
import { createSimulation } from '@farfield/simulation'
import { columnsOf } from '@farfield/soa'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { at, Band as Unarmed } from './land.js'

const Soldier = defineLeaf({ name: 'soldier', radius: 1, transient: [Fighter] })
const Army = defineParty({ name: 'army', member: Soldier, count: 60 })
const Fort = defineSettlement({ name: 'fort', member: Soldier, count: 20, position: () => at(0, 5000) })
const TERMS = { name: 'war', within: 30, blows: 3, cooldown: 1, accuracy: 0.5, standOff: () => 3 }
/** Each side marches 12 m at 2 m/s. */
const CONTACT = 6

function createWar({ sizes = [40, 30], hertz = 4, seed = 1, kinds = [Army, Army], ...options } = {}) {
  const root = lattice(Fort, { name: 'land', count: 1, spacing: 6000 })
  const unfold = { dwell: 0, ease: 0 }
  const simulation = createSimulation({
    hertz,
    maxCatchUp: 1e6,
    population: { root, kinds: [Army], seed, budget: 200, unfold },
  })
  const { population, world } = simulation
  const [ends, arrivals] = [[], []]
  const battle = defineBattle(...kinds, {
    ...TERMS,
    population,
    end: ({ a, b, winner, loser, ...rest }) =>
      ends.push({ winner: winner?.reference, loser: loser?.reference, left: [a.living, b.living], ...rest }),
    ...options,
  })
  const living = createLiving(population, {
    rules: [battle.rules, defineArrival(Army, ({ time }) => arrivals.push(time))],
  })
  simulation.addPlugin(living)
  const raise = (size, place) => living.found(Army, place, (army) => army.bear(size))
  const armies = sizes.map((size, i) => raise(size, at(30 * i)))
  const fighter = columnsOf(world, Fighter)
  const membersOf = (side) => population.group(armies[side]).members()
  const pinned = new Set()
  /** Has exactly some members live from the next step on. */
  function watch(members) {
    for (const member of pinned) population.unpin(member)
    pinned.clear()
    for (const member of members) pinned.add(member) && population.pin(member)
  }
  const everyone = () => [...membersOf(0), ...membersOf(1)]
  const woundsOf = (member) => fighter.wounds[population.inspect(member).entity]
  const field = () => living.encounters()[0].state.field
  return {
    ...simulation,
    living,
    battle,
    armies,
    ends,
    arrivals,
    fighter,
    raise,
    membersOf,
    everyone,
    watch,
    woundsOf,
    field,
  }
}

/** Every wound on a side's living members, wherever it is kept. */
function woundsOn({ field, population, membersOf, woundsOf }, side) {
  const { front, grades } = field().sides[side]
  const live = membersOf(side).filter((member) => population.inspect(member).status === 'live')
  const all = [...front.map((count, wounds) => count * wounds), ...grades.map((grade) => Math.max(grade - 1, 0))]
  return [...all, ...live.map(woundsOf)].reduce((sum, wounds) => sum + wounds)
}

test('two armies march up to one line, fight unseen until one breaks, and never arrive anywhere', () => {
  const { step, battle, living, population, armies, ends, arrivals } = createWar({ breaksAt: 0.4 })
  step(CONTACT)
  const [a, b] = armies
  const line = { position: at(15), forward: at(1), since: 0, contactAt: CONTACT }
  expect(battle.list(living)).toEqual([{ a, b, starts: [40, 30], living: [40, 30], ...line }])
  step(60)
  expect(armies.map((army) => living.inspect(army).position.x)).toEqual([12, 18])
  expect(ends).toMatchObject([{ winner: a, loser: b, starts: [40, 30], left: [expect.any(Number), 12] }])
  expect(population.census()).toMatchObject({ total: 20 + ends[0].left[0] + 12, unfolds: 0, mementoBytes: 0 })
  expect([arrivals, battle.list(living)]).toEqual([[], []])
})

test('the dice strike as often as the frontage, the cooldown and the accuracy say', () => {
  const parameters = { frontage: 10, widening: 0, surrounding: 0, thinning: 0, opening: 1 }
  const war = createWar({ sizes: [60, 60], blows: 255, cooldown: 0.25, accuracy: 0.3, parameters })
  war.step(CONTACT + 100)
  // 4,000 swings, with a standard deviation of 30 wounds.
  for (const side of [0, 1]) expect(Math.abs(woundsOn(war, side) - 1200)).toBeLessThan(100)
})

test('an unseen battle is the same whatever the step, and through a save', () => {
  const check = (seed) => {
    const [first, second, third] = [4, 0.5, 4].map((hertz) => createWar({ seed, hertz }))
    first.step(CONTACT + 4)
    third.load(first.save())
    for (const { step } of [first, second, third]) step(100)
    expect(first.ends.length).toBe(1)
    expect([second.ends, third.ends]).toEqual([first.ends, first.ends])
  }
  fc.assert(fc.property(fc.nat(), check), { numRuns: 3 })
})

test.each([
  ['all of both', 0, (war) => war.everyone(), 0, 0],
  ['half of each', 7, (war) => [...war.membersOf(0).slice(20), ...war.membersOf(1).slice(15)], 0.35, 0.6],
  ['half of each', 0, (war) => [...war.membersOf(0).slice(20), ...war.membersOf(1).slice(15)], 0.9, 1.1],
  ['all of one', null, (war) => war.membersOf(0), 0.9, 1.1],
])(
  'with %s live and %s a side at blows, the dice play the rest, and unfold nobody',
  (_, atBlows, choose, least, most) => {
    let beats = 0
    function fine({ sides }) {
      beats++
      for (const { entities } of sides)
        for (const [i, entity] of entities.entries()) watched.fighter.isInFront[entity] = Number(i < atBlows)
    }
    const terms = { blows: 255, accuracy: 1, fine }
    const [watched, unseen] = [createWar(terms), createWar(terms)]
    const members = choose(watched)
    watched.watch(members)
    for (const { step } of [watched, unseen]) step(CONTACT + 20)
    for (const side of [0, 1]) {
      expect(woundsOn(watched, side) / woundsOn(unseen, side)).toBeGreaterThanOrEqual(least)
      expect(woundsOn(watched, side) / woundsOn(unseen, side)).toBeLessThanOrEqual(most)
    }
    expect(watched.population.census().unfolds).toBe(members.length)
    expect(beats).toBe(atBlows === null ? 0 : 4 * (CONTACT + 20))
  },
)

test('the fine rule has the same beats whatever the step, and its wounds kill until a side breaks', () => {
  const play = (hertz) => {
    const times = []
    function fine({ sides: [, enemy], sinceContact }) {
      times.push(sinceContact)
      for (const entity of sinceContact > 0 ? enemy.entities.slice(0, 8) : []) enemy.wound(entity)
    }
    const { watch, everyone, step, ends } = createWar({ hertz, fine, breaksAt: 0.5 })
    watch(everyone())
    step(20)
    return { times, left: ends[0].left }
  }
  expect(play(30)).toEqual({ times: Array.from({ length: 30 }, (_, i) => (i - 23) / 4), left: [40, 15] })
  expect(play(1)).toEqual(play(30))
})

test('folding and unfolding any members neither makes nor loses a wound, and each keeps his own', () => {
  const check = (seed, glances) => {
    // No round falls among the glances.
    const war = createWar({ seed, every: 6, cooldown: 2, fine() {} })
    war.step(12)
    const [members, totals] = [war.everyone(), [woundsOn(war, 0), woundsOn(war, 1)]]
    const seen = new Map()
    expect(Math.min(...totals)).toBeGreaterThan(0)
    for (const glance of [...glances, members.map((_, i) => i)]) {
      const live = members.filter((_, i) => glance.includes(i))
      war.watch(live)
      war.step(0.5)
      expect([woundsOn(war, 0), woundsOn(war, 1)]).toEqual(totals)
      for (const member of live) {
        expect(war.woundsOf(member)).toBe(seen.get(member) ?? war.woundsOf(member))
        seen.set(member, war.woundsOf(member))
      }
    }
    expect(war.field().sides.flatMap(({ front }) => front)).toEqual([0, 0, 0, 0, 0, 0])
  }
  const glances = fc.array(fc.array(fc.nat(69), { maxLength: 50, size: 'max' }), { minLength: 3, maxLength: 8 })
  fc.assert(fc.property(fc.nat(), glances, check), { numRuns: 6 })
})

test('nobody heals while the dice fight on, and cooldowns come back spread evenly', () => {
  const war = createWar({ sizes: [60, 60], blows: 6, fine() {} })
  const [seen, waits] = [new Map(), []]
  war.step(CONTACT)
  for (let glance = 0; glance < 6; glance++) {
    war.watch([])
    war.step(3)
    war.watch(war.everyone())
    war.step(0.25)
    for (const member of war.everyone()) {
      expect(war.woundsOf(member)).toBeGreaterThanOrEqual(seen.get(member) ?? 0)
      seen.set(member, war.woundsOf(member))
      waits.push(war.fighter.wait[war.population.inspect(member).entity])
    }
  }
  expect(war.everyone().length).toBeLessThan(110)
  for (const below of [0.25, 0.5, 0.75])
    expect(Math.abs(waits.filter((wait) => wait < below).length / waits.length - below)).toBeLessThan(0.06)
})

test('a battle that was watched soon stores what an unwatched one does', () => {
  const [watched, unseen] = [0, 1].map(() => createWar({ blows: 255, remembers: 5 }))
  watched.watch(watched.everyone())
  watched.step(CONTACT + 4)
  watched.watch([])
  watched.step(2)
  expect(watched.field().sides.map(({ known }) => known.length)).toEqual([40, 30])
  watched.step(5)
  unseen.step(CONTACT + 11)
  expect(watched.field().sides.map(({ known }) => known.length)).toEqual([0, 0])
  expect(watched.population.census().mementoBytes).toBe(0)
  expect(Math.abs(watched.living.bytes() - unseen.living.bytes())).toBeLessThan(20)
})

test('a battle ends cleanly whoever is watched, born, killed or moved across in the middle of it', () => {
  const order = fc.tuple(fc.constantFrom('watch', 'watch', 'bear', 'kill', 'transfer'), fc.nat(1), fc.nat(9))
  const check = (seed, orders) => {
    const fine = ({ sides, draw }) =>
      sides.map((side, i) => side.entities[0] && side.wound(draw(i).pick(side.entities)))
    const war = createWar({ seed, fine, remembers: 2 })
    const { living, armies, population } = war
    war.step(CONTACT)
    for (const [deed, side, count] of orders) {
      if (deed === 'watch') war.watch(war.everyone().filter((_, i) => i % (count + 1) === side))
      else
        living.change(armies[side], Army, (army) =>
          deed === 'transfer' ? army.transfer(army.open(armies[1 - side], Army), count) : army[deed](count),
        )
      war.step(0.75)
    }
    war.step(150)
    expect(war.ends.map(({ left }) => Math.min(...left))).toEqual([0])
    expect(population.census().total).toBe([...population.references()].length)
  }
  fc.assert(fc.property(fc.nat(), fc.array(order, { minLength: 12, maxLength: 25 }), check), { numRuns: 12 })
})

test('a third army waits its turn', () => {
  const { step, raise, battle, living, ends, armies } = createWar({ sizes: [50, 10] })
  step(CONTACT)
  const third = raise(10, at(15, 10))
  step(3)
  expect(battle.list(living).length).toBe(1)
  step(100)
  expect(ends.map(({ winner, loser }) => [winner, loser])).toEqual([
    [armies[0], armies[1]],
    [armies[0], third],
  ])
  expect(ends[1].starts).toEqual([ends[0].left[0], 10])
})

test.each([2, CONTACT + 2])('a side that is sent away after %s s has lost, and keeps its route', (seconds) => {
  const { step, population, living, armies, ends } = createWar()
  step(seconds)
  population.travel(armies[0], [at(-100)], { speed: 50 })
  step(10)
  expect(ends).toMatchObject([{ winner: armies[1], loser: armies[0] }])
  expect(living.inspect(armies[0]).position).toEqual(at(-100))
})

test('nobody wins if a side is disbanded, and the other halts', () => {
  const { step, population, living, armies, ends } = createWar()
  step(2)
  population.dissolve(armies[1])
  step(20)
  expect(ends).toMatchObject([{ winner: undefined, seconds: 2 }])
  expect(living.inspect(armies[0]).position.x).toBeCloseTo(4)
})

test('a fine rule that never finishes is ended after the longest time', () => {
  const { step, watch, everyone, battle, population, armies, ends, membersOf } = createWar({ fine() {}, longest: 20 })
  watch(everyone())
  step(CONTACT)
  const { entity } = population.inspect(membersOf(0)[0])
  expect([battle.wound(entity, 2), battle.wound(entity)]).toEqual([false, true])
  step(20)
  expect(ends).toMatchObject([{ loser: armies[0], left: [39, 30], seconds: 20 }])
  expect(() => battle.wound(population.inspect(membersOf(0)[0]).entity)).toThrow(/is not fighting in war/)
})

test('an army goes the whole way to a settlement', () => {
  const { step, raise, living, ends } = createWar({ sizes: [], kinds: [Fort, Army] })
  const army = raise(50, at(30, 5000))
  step(100)
  expect(ends).toMatchObject([{ winner: army, starts: [20, 50] }])
  expect(living.inspect(army).position.x).toBeCloseTo(6)
})

test.each([
  [{ kinds: [Army, Unarmed] }, /A person can't fight in war without Fighter/],
  [{ parameters: { frontag: 3 } }, /war has no parameter "frontag". It has: frontage, /],
  [{ parameters: { ramp: 0 } }, /The ramp of war must be a finite number above 0, but is 0/],
  [{ blows: 2.5 }, /The blows of war must be a whole number/],
  [{ accuracy: 50 }, /The accuracy of war must be a share of at most 1, but is 50/],
  [{ breaksAt: 1 }, /The breaksAt of war must be a share below 1/],
  [{ every: Number.NaN }, /The every of war/],
  [{ population: undefined }, /war needs the population/],
])('bad options are refused (%#)', (options, message) => {
  expect(() => createWar(options)).toThrow(message)
})
