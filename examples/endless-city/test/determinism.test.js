import { expect, test } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { openPage } from '../../../test/support/chromium.js'
import * as sim from '../sim'

/** Weaves through traffic for real, doing everything that a player can, and then takes the scripted trip. */
function playAndHash({ createGame, createPlayer }) {
  const game = createGame()
  const acts = ['honk', 'drop', 'lift', 'door', 'door']
  for (let i = 0; i < 600; i++) {
    const act = i % 40 === 0 ? acts[(i / 40) % acts.length] : undefined
    game.step(1 / 30, { ahead: 0.6, right: i % 90 < 45 ? -0.1 : 0.1, act })
  }
  const play = createPlayer(game)
  for (let i = 0; i < 400; i++) game.step(1 / 30, play())
  return [game.hash(), game.population.census().mementoBytes]
}

test('Chromium and Node reach the same state', async (context) => {
  const { page } = await openPage(context)
  await addModule(page, 'sim', 'examples/endless-city/sim/index.ts')
  const [hash, bytes] = playAndHash(sim)
  expect(bytes).toBeGreaterThan(0)
  expect(await page.evaluate(`(${playAndHash})(sim)`)).toEqual([hash, bytes])
})
