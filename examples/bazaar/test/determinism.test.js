import { expect, test } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { openPage } from '../../../test/support/chromium.js'
import * as sim from '../sim'

function playAndHash({ createGame, createPlayer }) {
  const game = createGame({ size: 1e6 })
  const player = createPlayer(game)
  for (let i = 0; i < 900; i++) game.step(1 / 30, player())
  return game.hash()
}

test('Chromium and Node reach the same state', async (context) => {
  const { page } = await openPage(context)
  await addModule(page, 'sim', 'examples/bazaar/sim/index.ts')
  expect(await page.evaluate(`(${playAndHash})(sim)`)).toBe(playAndHash(sim))
})
