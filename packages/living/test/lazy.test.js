import { lattice } from '@farfield/collective'
import { createLiving, defineRule } from '@farfield/living'
import { createSimulation } from '@farfield/simulation'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SOAK } from '../../../test/support/soak.js'
import { at, Band, burn, expectBalanced, Person, rob, slay, Village } from './land.js'

const Shire = lattice(Village, {
  name: 'shire',
  count: 4,
  spacing: 30,
  centre: ([x, z]) => at(100 * x + 50, 100 * z + 50),
})
const CHUNKS = [0, 1, 2].map((x) => [x, 0])

function open(isLazy, seed = 1, catchUpPerStep = 3) {
  const counter = { ticks: 0 }
  const rules = [
    defineRule(Village, { name: 'farm', every: 1, local: true }, (village, _seconds, draw) => {
      counter.ticks++
      village.kept.grain = Math.max(village.kept.grain + draw('crop').integer(0, 14) - village.living, 0)
    }),
    defineRule(Village, { name: 'breed', every: 2, local: true }, (village, _seconds, draw) => {
      village.kill(draw('deaths').binomial(village.living, village.kept.grain < 40 ? 0.3 : 0.05))
      village.bear(draw('births').binomial(village.room, 0.2))
    }),
  ]
  const world = isLazy ? { chunks: { size: 100, roots: [Shire] }, kinds: [Band] } : { kinds: [Shire, Band] }
  const game = createSimulation({
    hertz: 4,
    maxCatchUp: 1e6,
    capacity: 500,
    population: { ...world, effects: [burn, slay, rob], seed, budget: 50 },
  })
  const living = createLiving(game.population, { rules, catchUpPerStep })
  game.addPlugin(living)
  for (const chunk of isLazy ? [] : CHUNKS) game.population.addRoot(Shire, chunk)
  return { ...game, living, counter }
}

function stateOf({ population, living }, x) {
  return [0, 1, 2, 3].map((i) => {
    const village = population.group(`shire(${x},0)/${i}`)
    const people = village
      .members()
      .map((leaf) => [population.textOf(living.birthOf(leaf)), population.inspect(leaf, Person).kept])
    return { ...village.kept, people }
  })
}

const order = fc.tuple(
  fc.constantFrom(
    'toggle',
    'toggle',
    'toggle',
    'wait',
    'wait',
    'compare',
    'burn',
    'slay',
    'rob',
    'move',
    'look',
    'reload',
  ),
  fc.nat(2),
  fc.nat(3),
  fc.nat(20),
)

test('lazy settlements equal eager ones, whenever their chunks come and go and whatever is done to them', () => {
  const check = (orders, seed) => {
    const [eager, pages, loaded, eye] = [open(false, seed), new Map(), new Set(), at(1e5)]
    function openLazy() {
      const game = open(true, seed)
      game.population.observe({ position: eye, range: 40 })
      return game
    }
    let lazy = openLazy()
    function toggle(x) {
      if (loaded.delete(x)) lazy.population.unloadChunk([x, 0], (page) => pages.set(x, page))
      else lazy.population.loadChunk([x, 0], loaded.add(x) && pages.get(x))
    }
    for (const [what, x, i, amount] of orders) {
      if (what === 'toggle') toggle(x)
      if (what === 'look') Object.assign(eye, at(100 * x + 50, 50))
      if (what === 'compare' && loaded.has(x)) expect(stateOf(lazy, x)).toEqual(stateOf(eager, x))
      if (what === 'compare') expectBalanced(expect, lazy.population)
      if (what === 'reload') {
        const saved = lazy.save()
        lazy.dispose()
        lazy = openLazy()
        lazy.load(saved)
      }
      const victim = eager.population
        .group(`shire(${x},0)/${i}`)
        .members()
        .at(-amount % 3)
      for (const { population, living, step } of [eager, lazy]) {
        const [village, other] = [i, (i + 1) % 4].map((each) => population.referenceTo(`shire(${x},0)/${each}`))
        if (what === 'burn') population.send(village, burn, 5 * amount)
        if (victim !== undefined && /slay|rob/.test(what))
          population.send(population.referenceTo(eager.population.textOf(victim)), what === 'slay' ? slay : rob)
        if (what === 'move' && loaded.has(x))
          living.change(village, Village, (own) => own.give(own.open(other, Village), 'grain', amount))
        step(what === 'wait' ? amount : 0.25)
      }
    }
    for (const [x] of CHUNKS) {
      if (!loaded.has(x)) toggle(x)
      expect(stateOf(lazy, x)).toEqual(stateOf(eager, x))
    }
    expectBalanced(expect, lazy.population)
    expect(lazy.population.census().total).toBe(eager.population.census().total)
    for (const game of [eager, lazy]) game.dispose()
  }
  fc.assert(fc.property(fc.array(order, { minLength: 15, maxLength: 50 }), fc.nat(99), check), {
    numRuns: 13 * SOAK,
  })
})

test('people and goods are neither lost nor doubled as they move between chunks that come and go, and a party', () => {
  const moves = [
    'toggle',
    'toggle',
    'wait',
    'enlist',
    'settle',
    'join',
    'split',
    'home',
    'slay',
    'rob',
    'look',
    'reload',
  ]
  const orders = fc.array(fc.tuple(fc.constantFrom(...moves), fc.nat(2), fc.nat(3), fc.nat(20)), {
    minLength: 30,
    size: 'small',
  })
  const check = (all, seed) => {
    const [pages, loaded, eye] = [new Map(), new Set(), at(1e5)]
    function openLazy() {
      const opened = open(true, seed)
      opened.population.observe({ position: eye, range: 40 })
      return opened
    }
    let game = openLazy()
    const band = game.living.found(Band, at(120, 50))
    for (const [what, x, i, amount] of [['toggle', 0], ['toggle', 1], ...all]) {
      const { population, living } = game
      const village = population.referenceTo(`shire(${x},0)/${i ?? 0}`)
      const everyone = [...population.references()]
      const leaf = [...population.group(band).members(), ...everyone].at(amount % 2 ? -1 - i : i)
      const change = (run) => living.change(village, Village, (own) => run(own, own.open(band, Band)))
      const attempt = (run) => {
        try {
          if (leaf !== undefined) run()
        } catch (error) {
          expect(error.message).toMatch(/has room for|isn't resident/)
        }
      }
      if (what === 'toggle' && loaded.delete(x)) population.unloadChunk([x, 0], (page) => pages.set(x, page))
      else if (what === 'toggle') population.loadChunk([x, 0], loaded.add(x) && pages.get(x))
      if (what === 'enlist') change((own, party) => own.transfer(party, i) + own.give(party, 'grain', amount))
      if (what === 'settle') change((own, party) => party.transfer(own, i))
      if (what === 'join') attempt(() => population.join(leaf, amount < 10 ? band : village))
      if (what === 'split') attempt(() => population.split(leaf))
      if (what === 'home') attempt(() => population.sendHome(leaf))
      if (what === 'slay' || what === 'rob') attempt(() => population.send(leaf, what === 'slay' ? slay : rob))
      if (what === 'look') Object.assign(eye, at(100 * x + 50, 50))
      if (what === 'reload') {
        const [saved, hash] = [game.save(), game.hash()]
        game = openLazy()
        game.load(saved)
        expect(game.hash()).toBe(hash)
      }
      game.step(what === 'wait' ? amount : 0.25)
      expectBalanced(expect, game.population)
      const people = [...game.population.references()]
      expect(new Set(people.map(game.living.birthOf)).size).toBe(people.length)
      for (const group of game.population.references({ ofGroups: true }))
        expect(game.population.group(group).members()).toHaveLength(game.population.group(group).living)
    }
  }
  fc.assert(fc.property(orders, fc.nat(99), check), { numRuns: 5 * SOAK })
})

test('a chunk that was only watched has no page, catches up a little in each step, and is remembered for a return', () => {
  const { population, step, counter } = open(true, 1, 100)
  step(1000)
  population.loadChunk([0, 0])
  step(0.25)
  expect(counter.ticks).toBeGreaterThan(50)
  expect(counter.ticks).toBeLessThanOrEqual(100)
  const visitor = population.observe({ position: at(50, 50), range: 60 })
  step(20)
  expect(counter.ticks).toBe(4 * 1020 + 1)
  visitor.dispose()
  step(5)
  population.unloadChunk([0, 0], (page) => expect(page).toBeUndefined())
  step(10)
  counter.ticks = 0
  population.loadChunk([0, 0])
  population.census()
  expect(counter.ticks).toBe(40)
})

test('people who were moved to a settlement are the same when its page is back', () => {
  const game = open(true)
  const { population, living, step } = game
  for (const chunk of CHUNKS) population.loadChunk(chunk)
  const [from, to] = ['shire(0,0)/0', 'shire(2,0)/1'].map(population.referenceTo)
  expect(living.change(from, Village, (own) => own.transfer(own.open(to, Village), 3))).toBe(3)
  step(0.25)
  const before = stateOf(game, 2)
  const pages = []
  population.unloadChunk([0, 0], () => {})
  population.unloadChunk([2, 0], (page) => pages.push(page))
  population.loadChunk([2, 0], pages[0])
  expect(stateOf(game, 2)).toEqual(before)
  expect(before[1].people.filter(([birth]) => birth.startsWith('shire(0,0)/0/'))).toHaveLength(3)
})

test('a newcomer who is still walking to his place costs no page', () => {
  const { population, step } = open(true)
  const pages = []
  population.loadChunk([0, 0])
  population.observe({ position: at(50, 50), range: 100 })
  for (let steps = 0; steps < 40 && population.census().mementoBytes === 0; steps++) step(0.25)
  expect(population.census().mementoBytes).toBeGreaterThan(0)
  population.unloadChunk([0, 0], (page) => pages.push(page))
  expect(pages).toEqual([undefined])
})

test('a kind in chunks may have only local rules', () => {
  const { population } = createSimulation({
    capacity: 9,
    population: { chunks: { size: 100, roots: [Shire] }, seed: 1 },
  })
  const rules = [defineRule(Village, { name: 'trade', every: 1 }, () => {})]
  expect(() => createLiving(population, { rules })).toThrow('"trade" is for a kind that is in chunks')
})
