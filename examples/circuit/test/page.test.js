import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { serveExamples } from '../../../scripts/examples-site.mjs'
import { addModule } from '../../../test/support/bundle.js'
import { countPixels, openPage } from '../../../test/support/chromium.js'
import { createTouch } from '../../gallery/puppet.mjs'
import * as sim from '../sim'

const CAR = { x: 270, y: 210, width: 100, height: 120 }
const ROAD = { x: 120, y: 260, width: 120, height: 100 }
const PATIENCE = { timeout: 90_000 }
const isRed = (red, green, blue) => red > 120 && red > 2.5 * green && red > 2.5 * blue
const isTarmac = (red, green, blue) => red > 40 && blue < 120 && Math.abs(red - green) < 10 && blue >= green - 4
const isScope = (red, green, blue) => red < 40 && green > 150 && blue > 170

test('the page drives by keys and by touch, and warns of the wrong way', { timeout: 300_000 }, async (context) => {
  const { page, errors } = await openPage(context, { viewport: { width: 640, height: 400 }, hasTouch: true })
  const touch = await createTouch(page)
  const outDir = mkdtempSync(join(tmpdir(), 'farfield-circuit-'))
  context.onTestFinished(() => rmSync(outDir, { recursive: true }))
  const site = await serveExamples({ port: 0, outDir })
  context.onTestFinished(() => site.close())
  const speed = async () => Number(await page.textContent('#speed'))
  await page.goto(`${site.url}circuit/`)
  await expect.poll(() => page.textContent('#place'), PATIENCE).toBe('60/60')
  expect(await countPixels(page, isRed, CAR)).toBeGreaterThan(200)
  expect(await countPixels(page, isTarmac, ROAD)).toBeGreaterThan(5000)
  const map = await page.locator('#map').boundingBox()
  const topOfMap = { ...map, height: map.height / 4 }
  expect(await countPixels(page, isScope, map)).toBeGreaterThan(100)
  expect(await countPixels(page, isScope, topOfMap)).toBe(0)
  expect([await speed(), await page.isVisible('#wrong-way')]).toEqual([0, false])

  await page.keyboard.down('ArrowDown')
  await page.waitForSelector('#wrong-way', PATIENCE)
  await page.keyboard.up('ArrowDown')
  await touch([320, 300])
  await page.waitForSelector('#wrong-way', { state: 'hidden', ...PATIENCE })
  await touch([320, 300], [200, 300])
  await page.waitForSelector('#wrong-way', PATIENCE)
  await touch()

  // The scope follows the car to the far side of the map, with no lap for having crossed the line backward.
  await page.keyboard.press('p')
  await expect.poll(speed, PATIENCE).toBeGreaterThan(100)
  expect(await page.textContent('#lap')).toBe('1')
  await expect.poll(() => countPixels(page, isScope, topOfMap), { timeout: 200_000 }).toBeGreaterThan(10)
  expect(errors).toEqual([])
})

test('Chromium and Node run the same race', async (context) => {
  const race = ({ createGame, createPlayer }) => {
    const game = createGame({ seed: 3 })
    for (const player = createPlayer(game); game.scheduler.time.now < 30; ) game.step(0.02, player())
    return game.hash()
  }
  const { page } = await openPage(context)
  await addModule(page, 'circuit', 'examples/circuit/sim/index.ts')
  expect(await page.evaluate(`(${race})(circuit)`)).toBe(race(sim))
})
