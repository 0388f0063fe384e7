import { writeBasis } from '@farfield/base'
import { expect, onTestFinished, test } from 'vitest'
import { createGame, createPlayer } from '../sim'
import { Character, Coins, FORGET_AFTER, LINGER, Person, REFILL_EVERY } from '../sim/crowd'
import { BLOCK, ISLAND } from '../sim/streets'
import { SECONDS_TO_WIN } from '../sim/tail'

const DT = 1 / 30
const FAR_AWAY = { yaw: 0, position: { x: 9, z: -900 } }
const CROSSROADS = { yaw: 0, position: { x: 9, z: 9 } }

function open(options) {
  const game = createGame({ size: 540, ...options })
  onTestFinished(game.dispose)
  return game
}

function play(game, seconds, input) {
  for (let i = 0; i < seconds / DT; i++) game.step(DT, typeof input === 'function' ? input() : input)
}

function barge(game, reference, isRunning = false) {
  game.step(DT, { yaw: 0, position: game.population.inspect(reference).position, ahead: 1, isRunning })
}

const everyone = ({ population }) =>
  [...population.references()].flatMap((each) => population.inspect(each, Person) ?? [])

/** By projection, rather than by the frustum that the population uses. */
function isOnScreen({ view }, { position }) {
  const basis = new Float64Array(9)
  writeBasis(view, basis)
  const [right, up, back] = [0, 3, 6].map(
    (at) =>
      basis[at] * (position.x - view.x) + basis[at + 1] * (position.y - view.y) + basis[at + 2] * (position.z - view.z),
  )
  const half = -back * Math.tan(view.fieldOfView / 2)
  return -back < view.far && Math.abs(up) < half && Math.abs(right) < (half * view.width) / view.height
}

test('the quarry stays the same while hidden, and remembers a bump, through a save too', () => {
  const game = open()
  const { kept } = game.inspectQuarry()
  const others = everyone(game).filter(({ reference }) => reference !== game.quarry)
  play(game, 2.5 * REFILL_EVERY, FAR_AWAY)
  expect(game.inspectQuarry().kept).toEqual(kept)
  expect(others.filter(({ reference }) => game.population.inspect(reference))).toEqual([])

  barge(game, game.quarry)
  const remembered = { ...kept, bumps: 1, bumpedAt: [Math.floor(game.scheduler.time.now)] }
  expect(game.tail.suspicion).toBeLessThan(0.1)
  play(game, 1, FAR_AWAY)
  expect(game.tail.suspicion).toBeGreaterThan(0.5)
  const later = open()
  later.load(game.save())
  play(later, 3 * FORGET_AFTER, FAR_AWAY)
  expect(later.inspectQuarry().kept).toEqual(remembered)
})

test('attention keeps the quarry live far away, with no pin, and puts them first in a budget', () => {
  const game = open()
  const { population, quarry } = game
  play(game, 2 * REFILL_EVERY, FAR_AWAY)
  const explanation = population.explain(quarry)
  expect(explanation).toMatchObject({ status: 'live', pins: 0, isWanted: true })
  expect(explanation.axes()).toMatchObject({ pixels: 0, attention: expect.closeTo(1, 1) })
  expect([game.observer.live(), population.census().live]).toEqual([[quarry], 1])

  population.budget = 1
  play(game, 3, CROSSROADS)
  expect([game.observer.live(), population.census().denied > 10]).toEqual([[quarry], true])
})

test('with a budget of 0 the quarry is no entity, as a pinned leaf would be, and is still not replaced', () => {
  const game = open({ budget: 0 })
  const { kept } = game.inspectQuarry()
  play(game, 2.5 * REFILL_EVERY, FAR_AWAY)
  expect([game.population.census().peakLive, game.inspectQuarry().kept]).toEqual([0, kept])
})

test('a stranger stays live for the stated time after last being seen, and then folds', () => {
  const game = open()
  const { population, scheduler } = game
  play(game, 2, CROSSROADS)
  const near = (person) => Math.hypot(person.position.x - game.spy.x, person.position.z - game.spy.z) < 12
  const strangers = everyone(game).filter(
    (each) => each.reference !== game.quarry && near(each) && isOnScreen(game, each),
  )
  expect(strangers.length).toBeGreaterThan(20)
  const exits = new Map()
  population.onExit((entity, reason) => exits.set(population.referenceTo(entity), [reason, scheduler.time.now]))

  // A second glance starts the time again.
  play(game, LINGER - 1, FAR_AWAY)
  game.step(DT, CROSSROADS)
  const lastSeen = scheduler.time.now
  const seenAgain = strangers.filter(
    ({ reference }) => near(population.inspect(reference)) && isOnScreen(game, population.inspect(reference)),
  )
  expect(seenAgain.length).toBeGreaterThan(10)
  play(game, LINGER + 1, FAR_AWAY)
  for (const { reference } of seenAgain) {
    const [reason, time] = exits.get(reference)
    expect(reason).toBe('folded')
    expect(time - lastSeen).toBeGreaterThanOrEqual(LINGER)
    // At most 50 fold in a step.
    expect(time - lastSeen).toBeLessThan(LINGER + 8 * DT)
  }
  expect(game.observer.live()).toEqual([game.quarry])
})

test.each([1, 61, 200, 1000, 1e9])('a market of %i starts with the quarry in sight, near the origin', (size) => {
  const game = open({ size })
  play(game, 0.5)
  const { position } = game.inspectQuarry()
  expect([game.population.census().total, game.tail.seconds > 0]).toEqual([size, true])
  expect(Math.hypot(position.x, position.z)).toBeLessThan(2 * BLOCK)
})

test('a bumped stranger outlasts the refills, and is then forgotten, with the coins that they dropped', () => {
  const game = open()
  const { population } = game
  const { reference } = everyone(game)[100]
  barge(game, reference, true)
  play(game, FORGET_AFTER - 1, FAR_AWAY)
  expect(population.inspect(reference)).toMatchObject({ status: 'folded', kept: { bumps: 1 } })
  expect(population.ledger().coins.born).toBeGreaterThan(0)
  play(game, 10, FAR_AWAY)
  expect(population.inspect(reference)).toBeNull()
  expect(population.census()).toMatchObject({ total: 540, mementoBytes: 0 })
})

test('coins go from a purse to the ground to the player, and none is lost', () => {
  const game = open()
  const { population } = game
  const { reference } = everyone(game).find((person) => population.carriedBy(person.reference).length > 0)
  const sumOf = (references) =>
    references.reduce((sum, each) => sum + (population.inspect(each, Coins)?.kept.coins ?? 0), 0)
  const onGround = () => [...population.references()].filter((each) => population.inspect(each, Coins))
  const purses = everyone(game).flatMap((person) => population.carriedBy(person.reference))
  const inPurses = () => sumOf(purses.filter((purse) => population.inspect(purse)?.carrier != null))
  const before = inPurses()
  barge(game, reference, true)
  const spilt = sumOf(onGround())
  expect(spilt).toBeGreaterThan(0)
  for (const heap of onGround()) if (population.inspect(heap)) barge(game, heap)
  expect([inPurses(), onGround(), game.spy.coins]).toEqual([before - spilt, [], spilt])
})

test('for three minutes of standing still, nobody on the screen is replaced, and the crowd behind is', () => {
  const game = open({ budget: 40 })
  const counts = { watched: 0, replaced: 0 }
  play(game, DT, CROSSROADS)
  for (let i = 0; i < 360; i++) {
    const before = everyone(game)
    play(game, 0.5, CROSSROADS)
    const after = everyone(game)
    for (const [slot, person] of before.entries()) {
      const isSame = person.reference === after[slot].reference
      if (!isSame) counts.replaced++
      if (!isOnScreen(game, person) && !isOnScreen(game, after[slot])) continue
      counts.watched++
      if (!isSame) expect.fail(`${game.population.textOf(person.reference)} was replaced on the screen`)
    }
  }
  expect(counts.watched).toBeGreaterThan(10_000)
  expect(counts.replaced).toBeGreaterThan(540)
  expect(game.population.census().mementoBytes).toBe(0)
})

test.each([4860, 6000])('%i people keep to the streets, and dress as their quarter does', (size) => {
  const people = everyone(open({ size }))
  const offCentre = (at) => Math.abs(at - Math.round(at / BLOCK) * BLOCK)
  expect(people.filter(({ position: { x, z } }) => Math.max(offCentre(x), offCentre(z)) < ISLAND)).toEqual([])
  const { saffron, madder } = Character.fields.dye.codes
  const [west, border, east] = [-72, 0, 72].map((x) => {
    const locals = people.filter(({ position }) => Math.abs(position.x - x) < 20)
    return locals.filter(({ kept }) => kept.dye === saffron || kept.dye === madder).length / locals.length
  })
  expect(west).toBeGreaterThan(0.8)
  expect(Math.abs(border - 0.45)).toBeLessThan(0.1)
  expect(east).toBe(0)
})

test('tailing wins, but not from too near or too far', () => {
  const tailedBy = (createInput) => {
    const game = open({ size: 60 })
    play(game, SECONDS_TO_WIN + 10, createInput(game))
    return game.tail.seconds >= SECONDS_TO_WIN
  }
  const onTheirHeels = (game) => () => {
    const { x, z } = game.inspectQuarry().position
    return { yaw: 0, position: { x, z: z + 2 } }
  }
  expect([createPlayer, onTheirHeels, () => FAR_AWAY].map(tailedBy)).toEqual([true, false, false])
})
