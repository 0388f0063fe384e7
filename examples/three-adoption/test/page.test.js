import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { serveExamples } from '../../../scripts/examples-site.mjs'
import { countPixels, openPage } from '../../../test/support/chromium.js'
import { createTouch } from '../../gallery/puppet.mjs'

const FIELD = { x: 170, y: 110, width: 310, height: 120 }
const isWool = (red, green, blue) => red > 170 && red >= green && blue > 150

test('each stage shows sheep for less, and keys and a finger fly', { timeout: 180_000 }, async (context) => {
  const { page, errors } = await openPage(context, { viewport: { width: 480, height: 300 }, hasTouch: true })
  const touch = await createTouch(page)
  const outDir = mkdtempSync(join(tmpdir(), 'farfield-three-'))
  context.onTestFinished(() => rmSync(outDir, { recursive: true }))
  const site = await serveExamples({ port: 0, outDir })
  context.onTestFinished(() => site.close())
  // Frames come only when the test asks, a tenth of a second apart.
  await page.addInitScript(() => {
    let [next, now] = [null, 0]
    window.requestAnimationFrame = (callback) => {
      next = callback
    }
    window.play = (frames) => {
      while (frames-- > 0) next(++now * 100)
    }
  })
  await page.goto(`${site.url}three-adoption/?sheep=320`)
  const read = async (id) => Number((await page.textContent(id)).replaceAll(',', ''))
  const stages = []
  for (const key of '01234') {
    await page.keyboard.press(key)
    await page.evaluate('play(1)')
    const wool = await countPixels(page, isWool, FIELD)
    stages.push({ wool, draws: await read('#draws'), triangles: await read('#triangles') })
  }
  const [plain, culled, levels, , folded] = stages
  expect(plain.wool).toBeGreaterThan(300)
  for (const { wool } of stages) expect(Math.abs(wool / plain.wool - 1)).toBeLessThan(0.3)
  expect(culled.draws).toBeLessThan(plain.draws / 10)
  expect(levels.triangles).toBeLessThan(culled.triangles / 2)
  expect(folded.draws).toBeGreaterThan(levels.draws)

  await page.keyboard.down('ArrowUp')
  await page.evaluate('play(12)')
  await page.keyboard.up('ArrowUp')
  expect(await read('#seconds')).toBe(59)
  await page.keyboard.press('2')
  await touch([290, 200])
  await page.evaluate('play(30)')
  expect(await read('#caught')).toBeGreaterThan(0)
  expect(errors).toEqual([])
})
