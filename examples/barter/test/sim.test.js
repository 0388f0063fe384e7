import { expect, onTestFinished, test } from 'vitest'
import { createGame, createPlayer } from '../sim'
import { loadFirstFormat } from '../sim/first-format'
import { DAY, MENU } from '../sim/ladders'
import { CLOSING_TIME, HERTZ, OFFERS } from '../sim/visit'
import released from './released.json'

const STEP = 1 / HERTZ
const BOTH = { back: true, forward: true }

function start(options) {
  const game = createGame(options)
  onTestFinished(game.dispose)
  game.step(STEP)
  return game
}

const press = (game, ...names) => {
  for (const name of names) game.step(STEP, { [name]: true })
}
const wait = (game, seconds, player) => {
  for (let i = 0; i < seconds * HERTZ; i++) game.step(STEP, player?.())
}
const sum = (counts) => counts.reduce((total, count) => total + count, 0)
const waresOf = (stall) => Array.from({ length: stall.size }, (_, ware) => stall.inspect(ware))
const live = ({ stall }) => waresOf(stall).flatMap(({ status }, ware) => (status === 'live' ? ware : []))
const carried = ({ stall }) => sum(waresOf(stall).map(({ kept }) => kept.carried))

/** Offers to trade the chosen ware, and returns the seconds of haggling: 0 if it was barred. */
function trade(game, quantity) {
  for (let i = 0; i < 2 && game.menu.level > MENU.offers; i++) press(game, 'forward')
  for (let i = 0; i < OFFERS.length && OFFERS[game.visit.state.offer] !== quantity; i++) press(game, 'down')
  press(game, 'forward')
  let steps = 0
  for (; game.menu.level === MENU.haggling && steps < 1000; steps++) game.step(STEP)
  return steps / HERTZ
}
const practise = (game, pairs) => Array.from({ length: 2 * pairs }, (_, i) => trade(game, i % 2 ? -1 : 1))

test('practice shortens the haggling, and a week away makes it slow again', () => {
  const game = start()
  const seconds = practise(game, 5)
  expect([...new Set(seconds)]).toEqual([3.2, 2, 1, 0.4])
  press(game, 'rest')
  expect(trade(game, 1)).toBe(3.2)
})

test('practice unfolds wares from farther away, and a week away folds them with their stock', () => {
  const game = start({ size: 30 })
  wait(game, 1)
  expect(live(game)).toEqual([0])
  // The oracle: each trade counts half as much for each day since, and a ware lies in the middle of each metre.
  const times = []
  const eyesight = () => 1 + 0.7 * sum(times.map((time) => 0.5 ** ((game.visit.now() - time) / DAY)))
  for (let i = 0; i < 12; i++) {
    trade(game, i % 2 ? -1 : 1)
    times.push(game.visit.now())
    game.step(STEP)
    expect(live(game), `after trade ${i + 1}`).toEqual([...Array(Math.round(eyesight())).keys()])
  }
  expect(live(game).length).toBeGreaterThan(7)

  press(game, 'back', 'down', 'down', 'down')
  const { stock } = game.stall.inspect(3).kept
  trade(game, 1)
  press(game, 'rest')
  wait(game, 1.1)
  expect(live(game)).toEqual([0])
  expect(game.stall.inspect(3)).toMatchObject({ status: 'folded', kept: { stock: stock - 1, carried: 1 } })
})

test('the budget limits a practised eye to the nearest wares', () => {
  const game = start({ budget: 3 })
  practise(game, 5)
  expect([live(game), game.population.explain(3).limit]).toEqual([[0, 1, 2], 'budget'])
})

test('a folded ware trades as a live one does', () => {
  const [none, usual, full] = [{ budget: 0 }, {}, { fullDetail: true }].map((options) => {
    const game = start(options)
    wait(game, 200, createPlayer(game))
    return {
      peak: game.population.census().peakLive,
      outcome: [game.stall.coins, waresOf(game.stall).map(({ kept }) => kept)],
    }
  })
  expect([none.peak, full.peak, none.outcome, usual.outcome]).toEqual([0, 6, full.outcome, full.outcome])
  expect(full.outcome[0].player).not.toBe(120)
})

test('an old hand never rusts to the slowest pace', () => {
  const game = start()
  practise(game, 12)
  press(game, 'rest', 'rest')
  expect(trade(game, 1)).toBe(2)
})

test.each([
  [[1, -1], 1],
  [[1, 1, 1], -1],
])('the tutorial outlasts the trades %j, and retires for good after %i', (first, last) => {
  const game = start()
  for (const quantity of first) trade(game, quantity)
  expect(game.tutorial.level).toBe(0)
  trade(game, last)
  expect(game.tutorial.level).toBe(1)
  press(game, 'rest')
  expect(game.tutorial.level).toBe(1)
})

test('a long absence reminds a player who finished the tutorial, until the next trade', () => {
  const game = start()
  press(game, 'rest')
  expect(game.reminder.level).toBe(1)
  practise(game, 2)
  wait(game, DAY)
  expect(game.reminder.level).toBe(1)
  press(game, 'rest')
  expect(game.reminder.level).toBe(0)
  trade(game, 1)
  expect(game.reminder.level).toBe(1)
})

test('bulk trades need both practice and possessions', () => {
  const novice = start()
  for (let i = 0; i < 3; i++) trade(novice, 1)
  expect([carried(novice), novice.bulk.level]).toEqual([3, 1])

  const game = start()
  practise(game, 4)
  expect([trade(game, 5), carried(game)]).toEqual([0, 0])
  for (let i = 0; i < 3; i++) trade(game, 1)
  press(game, 'back', 'down')
  trade(game, 5)
  expect(carried(game)).toBe(8)
  press(game, 'rest')
  expect([trade(game, -5), carried(game)]).toEqual([0, 8])
})

test.each([0, 1, 2, 3])('back and forward together change nothing at depth %i', (depth) => {
  const [game, idle] = [start(), start()]
  for (const each of [game, idle]) press(each, ...Array(depth).fill('forward'))
  game.step(STEP, BOTH)
  idle.step(STEP)
  expect(game.menu.level).toBe(MENU.street - depth)
  expect(game.save()).toEqual(idle.save())
})

test('a press in a frame too short for a step is kept, and used once', () => {
  const game = start()
  expect(game.step(STEP / 4, { forward: true })).toBe(0)
  expect(game.menu.level).toBe(MENU.street)
  game.step(5 * STEP)
  expect(game.menu.level).toBe(MENU.wares)
})

test('night breaks off a deal, and dawn brings back the offers', () => {
  const game = start()
  wait(game, CLOSING_TIME - 1)
  press(game, 'forward', 'forward', 'forward')
  expect(game.menu.level).toBe(MENU.haggling)
  wait(game, 2)
  expect(game.menu.explain()).toMatchObject({ level: MENU.street, threshold: { axis: 'open' } })
  wait(game, DAY - CLOSING_TIME + 5)
  expect([game.menu.level, carried(game)]).toEqual([MENU.offers, 0])
})

test('a ware that has sold out bars haggling, and presses against the bar do not pile up', () => {
  const game = start()
  const { stock } = game.stall.inspect(0).kept
  for (let i = 0; i < stock; i++) trade(game, 1)
  expect(game.stall.inspect(0).kept.stock).toBe(0)
  expect([trade(game, 1), trade(game, 1), game.menu.level]).toEqual([0, 0, MENU.offers])
  press(game, 'back')
  expect(game.menu.level).toBe(MENU.wares)
})

test.each([1, 2, 3])('goods and coins are conserved with seed %i', (seed) => {
  const game = start({ seed })
  const { coins } = game.stall
  const totals = () => [
    coins.player + coins.merchant,
    ...waresOf(game.stall).map(({ kept }) => kept.stock + kept.carried),
  ]
  const before = totals()
  const script = createPlayer(game)
  for (let second = 0; second < 400; second++) {
    wait(game, 1, script)
    expect(totals()).toEqual(before)
  }
  expect(game.pace.explain().values.trades).toBeGreaterThan(50)
})

test('the seed sets the stock and the prices, which change by the day', () => {
  const shelf = (seed, day) => {
    const { stall } = start({ seed })
    return waresOf(stall).map(({ kept }, ware) => [kept.stock, stall.priceOf(ware, day)])
  }
  expect(shelf(1, 0)).toEqual(shelf(1, 0))
  expect(shelf(1, 0)).not.toEqual(shelf(2, 0))
  expect(shelf(1, 0)).not.toEqual(shelf(1, 1))
})

test('a game saved in the middle of a deal goes on the same way', () => {
  const [game, copy] = [start(), start()]
  practise(game, 2)
  trade(game, 1)
  press(game, 'down', 'forward')
  expect(game.menu.level).toBe(MENU.haggling)
  copy.load(game.save())
  for (const each of [game, copy]) wait(each, 100, createPlayer(each))
  expect(copy.hash()).toBe(game.hash())
  expect([waresOf(copy.stall), copy.stall.coins]).toEqual([waresOf(game.stall), game.stall.coins])
})

// The released game wrote released.json in the middle of a sale, with what it showed then and four seconds later.
test('what the first release stored opens whole, and plays on as it did', () => {
  const game = createGame()
  onTestFinished(game.dispose)
  const { stall, visit } = game
  const report = () => ({
    coins: [stall.coins.player, stall.coins.merchant],
    wares: waresOf(stall).map(({ kept }, ware) => [
      kept.worth,
      kept.stock,
      kept.carried,
      stall.priceOf(ware, visit.today()),
    ]),
    state: visit.state,
    skill: visit.expertise.measure(visit.now()),
    levels: Object.values(visit.levels).map(({ level }) => level),
  })
  const fresh = game.save()
  for (const part of Object.keys(released.stored).filter((part) => part !== 'scheduler')) {
    expect(() => loadFirstFormat(game, { ...released.stored, [part]: 'x' }), part).toThrow(/saved/)
    expect(game.save()).toEqual(fresh)
  }
  loadFirstFormat(game, released.stored)
  expect(report()).toEqual(released.atFirst)
  wait(game, 4)
  expect(report()).toEqual(released.fourSecondsLater)
})

test('a damaged save changes nothing, whichever part is damaged', () => {
  const [game, other] = [start(), start()]
  practise(other, 2)
  trade(other, 1)
  const good = other.save()
  const before = game.save()
  const flipped = Array.from({ length: 20 }, (_, i) => Math.floor((i * good.length) / 20)).map((at) =>
    good.with(at, good[at] ^ 1),
  )
  for (const saved of [null, good.subarray(0, -1), start({ seed: 2 }).save(), ...flipped]) {
    expect(() => game.load(saved)).toThrow(/save/)
    expect(game.save()).toEqual(before)
  }
})
