import { expect, test } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { openPage } from '../../../test/support/chromium.js'
import * as sim from '../sim'

function playAndHash({ createGame, createPlayer }) {
  const game = createGame({ size: 50_000, hertz: 2 })
  const play = createPlayer(game)
  for (let frame = 0; frame < 100; frame++) game.step(0.5, play())
  return game.hash()
}

test('Chromium and Node reach the same state', async (context) => {
  const { page } = await openPage(context)
  await addModule(page, 'sim', 'examples/frontier/sim/index.ts')
  expect(await page.evaluate(`(${playAndHash})(sim)`)).toBe(playAndHash(sim))
})
