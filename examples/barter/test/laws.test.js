// docs/guides/testing.md walks through this file.
import { checkLaws, pointView } from '@farfield/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SOAK } from '../../../test/support/soak.js'
import { createGame } from '../sim'
import { LADDERS, MENU } from '../sim/ladders'

const WARES = [0, 1, 2, 3, 4, 5]

// 1. A ladder alone. Counts never waver, so only the ladder of a continuous axis is held to jitter.
test('the pace of haggling does not flicker', () => checkLaws(LADDERS.pace))
test('the menu is a function of its axes', () => checkLaws(LADDERS.menu, { jitter: 0 }))

// 2. What a player can do. Most commands go forward, or few stories would get as far as a trade.
const anyButtons = fc.record(Object.fromEntries(['forward', 'back', 'up', 'down'].map((key) => [key, fc.boolean()])))
const commands = fc.oneof(
  { weight: 12, arbitrary: fc.constant({ forward: true }) },
  { weight: 2, arbitrary: fc.constant({ forward: true, back: true }) },
  { weight: 5, arbitrary: anyButtons },
  { weight: 1, arbitrary: fc.constant({ rest: true }) },
)

// 3. Rules of the game's own.
const rules = {
  'coins are conserved': ({ stall }) => stall.coins.player + stall.coins.merchant === 200,
  'a locked offer is never haggled over': ({ menu, bulk, visit }) =>
    menu.level !== MENU.haggling || bulk.level === 0 || visit.state.offer < 2,
}

// 4. The whole game. A trade takes seconds, so the frames are long.
const play = { commands, rules, scenes: 40, frameTimes: fc.constantFrom([0.25], [0.25, 0.011, 0]) }

test('the stall keeps the laws, through saving and loading too', async () => {
  const { situations } = await checkLaws(createGame, {
    ...play,
    settings: { budget: 2 },
    // The player never leaves the end of the counter, but laws 4 and 10 need other routes to compare.
    camera: { reach: 3 },
    input({ camera, command }, { view }) {
      pointView(view, camera)
      return command
    },
    twin: { state: ({ stall }) => [{ ...stall.coins }, ...WARES.map((ware) => stall.inspect(ware).kept)] },
    runs: 4 * SOAK,
  })
  expect(situations['path independence']).toHaveProperty(['a changed state was compared with full detail'])
  expect(situations['round trip']).toHaveProperty(['a changed leaf came back'])
  expect(situations['no flicker']).toHaveProperty(['a band held a level'])
  expect(situations.determinism).toHaveProperty(['the state moved on in a game that was saved and loaded'])
})

test('wares keep the laws when only practice and rust move the threshold', async () => {
  const laws = ['conservation', 'identity', 'round trip', 'no flicker', 'pairing']
  const { situations } = await checkLaws(createGame, { ...play, laws, runs: 4 * SOAK })
  expect(situations['no flicker']).toHaveProperty(['a band kept a leaf live'])
  expect(situations.identity).toHaveProperty(['a leaf unfolded again'])
})

// 5. A test that can't fail proves nothing. This stall pays a coin from nowhere for each trade.
test('a leak is caught, and shrinks from forty scenes to a few', async () => {
  function createLeakyGame(settings) {
    const game = createGame(settings)
    const { stall } = game
    const { exchange } = stall
    stall.exchange = (ware, quantity, cost) => {
      exchange(ware, quantity, cost)
      stall.coins.player++
    }
    return game
  }
  const { message } = await checkLaws(createLeakyGame, {
    ...play,
    laws: [],
    frames: 10,
    shrinkSeconds: Infinity,
  }).catch((error) => error)
  expect(message).toContain('The rule "coins are conserved" is broken')
  expect(message.match(/^ {2}\d+\. /gm).length).toBeLessThan(8)
})
