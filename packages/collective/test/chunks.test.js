import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { INSIDE } from '../src/saves/state'
import { createCoast, defineCoast } from './coast.js'

const VILLAGER = 'village(0,0)/0/1'
const EAST = { position: { x: 150, y: 0, z: 50 } }

function start(options) {
  const game = createCoast(options)
  onTestFinished(game.dispose)
  const { referenceTo, inspect, send } = game.population
  return {
    ...game,
    ref: referenceTo,
    look: (text) => inspect(referenceTo(text)),
    pay(text, amount) {
      send(referenceTo(text), game.effects.person, amount)
      game.play(0.5)
    },
  }
}

test('an untouched chunk has no page, and a touched one takes its mementos out of memory', () => {
  const { population, pages, enter, leave, pay, statusOf, look, ref } = start()
  enter(0)
  leave(0)
  expect(pages.get('0,0')).toBeUndefined()
  enter(0)
  const { coins } = look(VILLAGER).kept
  pay(VILLAGER, 5)
  const [{ mementoBytes }, hash] = [population.census(), population.hash()]
  leave(0)
  expect(population.census()).toMatchObject({ mementoBytes, pagedBytes: mementoBytes, total: 0 })
  expect([statusOf(VILLAGER), look(VILLAGER), population.hash()]).toEqual(['stored', null, hash])
  for (const act of ['pin', 'split', 'touch', 'retire'])
    expect(() => population[act](ref(VILLAGER))).toThrow(/village\(0,0\)\/0\/1 is stored/)
  enter(0)
  expect([look(VILLAGER).kept.coins, population.census().pagedBytes, population.hash()]).toEqual([coins + 5, 0, hash])
})

test('an effect waits through a save for the chunk where its leaf now lives', () => {
  const first = start()
  for (const x of [0, 1]) first.enter(x)
  const { coins } = first.look(VILLAGER).kept
  first.population.split(first.ref(VILLAGER), EAST)
  for (const x of [0, 1]) first.leave(x)
  first.pay(VILLAGER, 7)
  const second = start({ pages: first.pages })
  second.load(first.save())
  second.enter(1)
  second.play(0.5)
  expect(second.look(VILLAGER).kept.coins).toBe(coins + 7)
})

test('a boat that is chased out of its chunk is one boat, with the same crew, when the player returns', () => {
  const { population, enter, leave, play, ref, look, Boat } = start()
  const crewOf = (boat) => population.carriedBy(boat).map((each) => population.inspect(each).kept.coins)
  enter(0)
  const boat = ref('fleet(0,0)/0')
  const crew = crewOf(boat)
  population.pin(boat)
  play(0.5)
  population.split(boat, { ...EAST, velocity: { x: 1, y: 0, z: 0 } })
  leave(0)
  play(200)
  enter(0)
  play(0.5)
  // Its birth slot is still claimed, so only the other has refilled.
  expect(population.withinRadius({ x: 50, y: 0, z: 50 }, 50, new Float64Array(9), Boat)).toBe(1)
  expect([look('fleet(0,0)/0').velocity.x, crewOf(boat)]).toEqual([1, crew])
})

test("a sailor who is in a page doesn't reappear in a boat that was forgotten, until a reset", () => {
  const game = start({ kinds: defineCoast({ forget: { after: 2 } }) })
  const { population, ref, statusOf } = game
  const [boat, sailor] = ['fleet(0,0)/0', 'fleet(0,0)/0/1']
  for (const x of [0, 1]) game.enter(x)
  population.split(ref(sailor), EAST)
  game.leave(1)
  game.play(3)
  expect([statusOf(boat), statusOf(sailor), population.carriedBy(ref(boat)).length]).toEqual(['implicit', 'stored', 1])
  population.reset()
  expect([statusOf(sailor), population.carriedBy(ref(boat)).length]).toEqual(['implicit', 2])
})

test("a sailor whose pin outlasted a reset isn't in the boat as well, when only the boat's chunk is loaded", () => {
  const { population, ref, enter, leave, play } = start()
  const sailor = ref('fleet(0,0)/0/1')
  for (const x of [0, 1]) enter(x)
  population.split(sailor, EAST)
  population.pin(sailor)
  leave(0)
  population.reset()
  population.unpin(sailor)
  play(1)
  leave(1)
  enter(0)
  expect(population.carriedBy(ref('fleet(0,0)/0'))).toEqual([ref('fleet(0,0)/0/0')])
})

test('what expired in a page is forgotten before a view can watch it', () => {
  const { enter, leave, pay, play, statusOf, view } = start({ kinds: defineCoast({ forget: { after: 10 } }) })
  const beside = { x: 50, z: 100 }
  for (const [away, coins] of [
    [5, 'kept'],
    [20, 'forgotten'],
  ]) {
    enter(0)
    Object.assign(view, beside)
    pay(VILLAGER, 1000)
    leave(0)
    play(away)
    enter(0)
    play(0.5)
    Object.assign(view, { z: -9000 })
    play(1)
    expect(statusOf(VILLAGER), coins).toBe(coins === 'kept' ? 'folded' : 'implicit')
    leave(0)
  }
})

test('a long trip keeps few roots, and references from its start stay right', () => {
  const { population, enter, leave, play, ref } = start()
  const first = ref(VILLAGER)
  for (let x = 0; x < 300; x++) {
    enter(x, -x)
    play(1)
    leave(x, -x)
  }
  expect([...population[INSIDE].core.roots.all].length).toBeLessThan(20)
  expect([population.textOf(first), ref(VILLAGER)]).toEqual([VILLAGER, first])
  expect(population.textOf(ref('fleet(299,-299)/1/1@7'))).toBe('fleet(299,-299)/1/1@7')
})

test('a page that is damaged, stale or of another chunk, world or version is refused, and nothing changes', () => {
  const { population, pages, enter, leave, ref, save } = start()
  for (const x of [0, 1]) enter(x)
  population.split(ref(VILLAGER), EAST)
  leave(1)
  const stale = pages.get('1,0')
  enter(1)
  population.split(ref(VILLAGER), { position: { x: 50, y: 0, z: 50 } })
  leave(1)
  const before = save()
  expect(() => population.loadChunk([1, 0], stale)).toThrow(/\[1, 0\] is refused.*not the latest page/)
  expect(() => population.loadChunk([1, 0], stale.subarray(0, -1))).toThrow(/cut off/)
  expect(() => population.loadChunk([2, 0], stale)).toThrow(/at must be \[2,0\]/)
  expect(() => population.loadChunk([0, 0])).toThrow(/loaded already/)
  expect(() => population.loadChunk([0.5, 0])).toThrow(/whole numbers/)
  expect(() => population.unloadChunk([1, 0], () => {})).toThrow(/not loaded/)
  expect(save()).toEqual(before)
  expect(() => start({ seed: 2 }).population.loadChunk([1, 0], stale)).toThrow(/seed 1/)
  const newer = start({ migrations: [{}] })
  newer.enter(1)
  newer.pay('village(1,0)/0/0', 1)
  newer.leave(1)
  expect(() => population.loadChunk([1, 0], newer.pages.get('1,0'))).toThrow(/version 2 of the game/)
})

test("a chunk stays if its page can't be kept, and its page is kept although a listener throws", () => {
  const { population, enter, leave, pay, view, look, pages } = start()
  Object.assign(view, { x: 50, z: 100 })
  enter(0)
  pay(VILLAGER, 1000)
  const full = () => {
    throw new Error('No room')
  }
  expect(() => population.unloadChunk([0, 0], full)).toThrow('No room')
  pay(VILLAGER, 1000)
  const stop = population.onExit(full)
  expect(() => leave(0)).toThrow('No room')
  stop()
  expect(pages.get('0,0')).toBeInstanceOf(Uint8Array)
  enter(0)
  expect(look(VILLAGER).kept.coins).toBeGreaterThan(2000)
})

// In it, a villager was paid, another moved east, and someone new boarded a boat and was paid while stored.
test('a version 1 save and its page open, through a migration', () => {
  const [save, page] = ['save', 'page'].map((type) => new URL(`fixtures/coast-v1.${type}`, import.meta.url))
  const game = start({ kinds: defineCoast({ purse: 'gold' }), migrations: [{ renames: { 'Purse.coins': 'gold' } }] })
  game.load(readFileSync(save))
  expect(game.statusOf(VILLAGER)).toBe('stored')
  game.population.loadChunk([1, 0], readFileSync(page))
  game.play(0.5)
  expect(game.look('village(1,0)/1/0').kept.gold).toBeGreaterThan(1000)
  expect(game.look(VILLAGER).position).toEqual(EAST.position)
  expect(game.look('person()/0')).toMatchObject({ kept: { gold: 7 }, carrier: game.ref('fleet(1,0)/0') })
})

test.for(['fleet(0,0)/1', 'fleet(0,0)/1/0'])(
  'an effect on %s in a page stops its refill, unless it is late',
  (text) => {
    const first = start()
    first.enter(0)
    const before = first.look(text)
    const effect = first.effects[before.kind.name]
    first.leave(0)
    first.population.send(first.ref(text), effect, 7)
    first.play(100)
    first.population.send(first.ref('fleet(0,0)/0'), first.effects.boat, 7)
    first.play(0.5)

    const { load, enter, play, look, statusOf } = start({ pages: first.pages })
    load(first.save())
    enter(0)
    play(0.5)
    expect(Object.values(look(text).kept)).toEqual([Object.values(before.kept)[0] + 7])
    expect(statusOf('fleet(0,0)/0')).toBe('retired')
  },
)
