import { expect, test } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { useExample } from '../../test/pages.js'
import * as sim from '../sim'

const open = useExample('wheat-farm')
const BEHIND_HARVESTER = { x: 300, y: 350, width: 40, height: 40 }
const NEAR_WHEAT = { x: 480, y: 280, width: 120, height: 100 }
const FAR_WHEAT = { x: 200, y: 118, width: 400, height: 10 }
const SKY = { x: 200, y: 0, width: 400, height: 60 }

const isGold = (red, green, blue) => red > 185 && green > 140 && red > blue + 100

test('the page shows swaying wheat to the horizon, and keys and touch harvest it', async (context) => {
  const { page, errors, play, touch, figure, look } = await open(context)
  const goldIn = (count, clip) => count(isGold, clip) / (clip.width * clip.height)

  await page.goto('')
  const atFirst = await look()
  expect(await Promise.all(['tiles', 'entities', 'harvested'].map(figure))).toEqual([1_000_000, 1, 0])
  expect(await figure('drawn')).toBeLessThan(4000)
  expect(goldIn(atFirst, SKY)).toBe(0)
  expect(goldIn(atFirst, FAR_WHEAT)).toBeGreaterThan(0.3)
  expect(goldIn(atFirst, BEHIND_HARVESTER)).toBeGreaterThan(0.25)

  // The camera is still and this wheat is ripe, so only the wind can move its brightest ears.
  const ears = (count) => count((red) => red > 230, NEAR_WHEAT)
  await play(0.5)
  expect(ears(await look())).not.toBe(ears(atFirst))

  while ((await figure('harvested')) <= 60) await play(0.3, 'ArrowUp')
  expect(goldIn(await look(), BEHIND_HARVESTER)).toBeLessThan(0.05)

  await play(0.2, 'e')
  expect(Number(await page.inputValue('#height'))).toBeCloseTo(0.1)

  // It has rolled to a stop before the finger drives it.
  await play(3)
  const byKeys = await figure('harvested')
  await play(1)
  expect(await figure('harvested')).toBe(byKeys)
  await touch([400, 200])
  await play(3)
  expect(await figure('harvested')).toBeGreaterThan(byKeys + 30)
  expect(errors).toEqual([])
})

test('Chromium and Node grow the same farm', async (context) => {
  const farm = ({ createGame, createPlayer }) => {
    const game = createGame({ seed: 5, size: 40_000 })
    const player = createPlayer(game)
    while (game.scheduler.time.now < 100) game.step(0.1, player())
    return [game.hash(), game.harvester.tally.harvests]
  }
  const { page } = await open(context)
  await addModule(page, 'wheat', 'examples/wheat-farm/sim/index.ts')
  expect(await page.evaluate(`(${farm})(wheat)`)).toEqual(farm(sim))
})
