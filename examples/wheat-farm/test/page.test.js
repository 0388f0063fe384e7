import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { serveExamples } from '../../../scripts/examples-site.mjs'
import { addModule } from '../../../test/support/bundle.js'
import { countPixels, openPage } from '../../../test/support/chromium.js'
import { createTouch } from '../../gallery/puppet.mjs'
import * as sim from '../sim'

const PATIENCE = { timeout: 90_000 }
const BEHIND_HARVESTER = { x: 300, y: 350, width: 40, height: 40 }
const NEAR_WHEAT = { x: 480, y: 280, width: 120, height: 100 }
const FAR_WHEAT = { x: 200, y: 118, width: 400, height: 10 }
const SKY = { x: 200, y: 0, width: 400, height: 60 }

const isGold = (red, green, blue) => red > 185 && green > 140 && red > blue + 100

test('the page shows swaying wheat to the horizon, and keys and touch harvest it', {
  timeout: 300_000,
}, async (context) => {
  const { page, errors } = await openPage(context, { viewport: { width: 640, height: 400 }, hasTouch: true })
  const touch = await createTouch(page)
  const outDir = await mkdtemp(join(tmpdir(), 'farfield-wheat-'))
  const site = await serveExamples({ port: 0, outDir })
  context.onTestFinished(() => site.close().then(() => rm(outDir, { recursive: true })))
  const figure = async (id) => Number((await page.textContent(id)).replaceAll(',', ''))
  const goldIn = async (clip) => (await countPixels(page, isGold, clip)) / (clip.width * clip.height)
  const harvested = () => figure('#harvested')

  await page.goto(`${site.url}wheat-farm/`)
  await expect.poll(() => figure('#tiles'), PATIENCE).toBe(1_000_000)
  expect([await figure('#entities'), await harvested()]).toEqual([1, 0])
  expect(await figure('#drawn')).toBeLessThan(4000)
  expect(await goldIn(SKY)).toBe(0)
  expect(await goldIn(FAR_WHEAT)).toBeGreaterThan(0.3)
  expect(await goldIn(BEHIND_HARVESTER)).toBeGreaterThan(0.25)

  // The camera is still and this wheat is ripe, so only the wind can move its brightest ears.
  const ears = () => countPixels(page, (red) => red > 230, NEAR_WHEAT)
  const earsAtFirst = await ears()
  await expect.poll(ears, PATIENCE).not.toBe(earsAtFirst)

  await page.keyboard.down('ArrowUp')
  await expect.poll(harvested, { ...PATIENCE, interval: 20 }).toBeGreaterThan(60)
  await page.keyboard.up('ArrowUp')
  expect(await goldIn(BEHIND_HARVESTER)).toBeLessThan(0.05)

  await page.keyboard.down('e')
  await expect.poll(async () => Number(await page.inputValue('#height')), PATIENCE).toBeGreaterThan(0)
  await page.keyboard.up('e')

  // A fresh page, so that nothing is still rolling from the keys.
  await page.reload()
  await touch([400, 200])
  await expect.poll(harvested, PATIENCE).toBeGreaterThan(30)
  expect(errors).toEqual([])
})

test('Chromium and Node grow the same farm', async (context) => {
  const farm = ({ createGame, createPlayer }) => {
    const game = createGame({ seed: 5, size: 40_000 })
    const player = createPlayer(game)
    while (game.scheduler.time.now < 100) game.step(0.1, player())
    return [game.hash(), game.harvester.tally.harvests]
  }
  const { page } = await openPage(context)
  await addModule(page, 'wheat', 'examples/wheat-farm/sim/index.ts')
  expect(await page.evaluate(`(${farm})(wheat)`)).toEqual(farm(sim))
})
