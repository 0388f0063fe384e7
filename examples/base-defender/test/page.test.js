import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { serveExamples } from '../../../scripts/examples-site.mjs'
import { countPixels, openPage } from '../../../test/support/chromium.js'
import { createPlay, createTouch } from '../../gallery/puppet.mjs'

const viewport = { width: 640, height: 400 }
const SKY = { x: 170, y: 40, width: 340, height: 200 }
const outDir = mkdtempSync(join(tmpdir(), 'farfield-site-'))
let site

beforeAll(async () => {
  site = await serveExamples({ port: 0, outDir })
})
afterAll(async () => {
  await site.close()
  rmSync(outDir, { recursive: true })
})

const figure = async (page, id) => Number((await page.textContent(id)).replaceAll(',', ''))
const isMagenta = (red, green, blue) => red > green + 60 && blue > green + 60

test('the first page plays: aiming and firing counts a kill, and the pixels show aircraft', {
  timeout: 300_000,
}, async (context) => {
  const { page, errors } = await openPage(context, { viewport })
  await page.goto(site.url)
  await page.waitForSelector('#lead:not([hidden])')
  expect(await figure(page, '#kills')).toBe(0)

  const mouse = { x: 320, y: 200 }
  await page.mouse.move(mouse.x, mouse.y)
  await page.mouse.down()
  while ((await figure(page, '#kills')) === 0) {
    const lead = await page.locator('#lead').boundingBox()
    mouse.x += lead ? lead.x + lead.width / 2 - viewport.width / 2 : 0
    mouse.y += lead ? lead.y + lead.height / 2 - viewport.height / 2 : 0
    await page.mouse.move(mouse.x, mouse.y)
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))))
    expect(await page.isVisible('#ending')).toBe(false)
  }
  await page.mouse.up()
  const counts = await page.evaluate(() =>
    ['implicit', 'live', 'folded', 'dead'].map((id) => document.getElementById(id).textContent),
  )
  expect(counts.reduce((sum, text) => sum + Number(text.replaceAll(',', '')), 0)).toBe(100_000)

  // Nothing else is magenta, so these pixels are aircraft that tick at 50 Hz.
  expect(await countPixels(page, isMagenta, SKY)).toBe(0)
  await page.keyboard.press('t')
  await expect.poll(() => countPixels(page, isMagenta, SKY), { timeout: 90_000 }).toBeGreaterThan(60)

  await page.locator('#size').fill('9')
  await expect.poll(() => figure(page, '#implicit'), { timeout: 30_000 }).toBeGreaterThan(999_990_000)
  expect([await page.textContent('#kernels'), errors]).toEqual(['simd', []])
})

test('keys and a finger aim and fire, and a second finger zooms', async (context) => {
  const { page, errors } = await openPage(context, { viewport, hasTouch: true })
  const [play, touch] = [await createPlay(page), await createTouch(page)]
  const leadAfter = async (seconds, ...keys) => {
    await play(seconds, ...keys)
    return (await page.locator('#lead').boundingBox()).x - viewport.width / 2
  }
  await page.goto(site.url)
  const atFirst = await leadAfter(1)
  const turnedLeft = await leadAfter(0.1, 'ArrowLeft')
  expect(turnedLeft).toBeGreaterThan(atFirst + 20)
  await touch([200, 200])
  await touch([400, 200])
  const turnedRight = await leadAfter(0.1)
  expect(turnedRight).toBeLessThan(turnedLeft - 80)
  await touch([400, 200], [500, 200])
  expect((await leadAfter(0.1)) / turnedRight).toBeGreaterThan(2)
  await play(1)
  expect([await page.isVisible('#hint'), errors]).toEqual([false, []])
})

test('a content security policy that forbids WebAssembly falls back to the twins', async (context) => {
  const { page } = await openPage(context, { viewport })
  await page.route(`${site.url}base-defender/`, async (route) => {
    const response = await route.fetch()
    await route.fulfill({
      response,
      headers: { ...response.headers(), 'content-security-policy': "script-src 'self'" },
    })
  })
  await page.goto(`${site.url}base-defender/`)
  await expect.poll(() => figure(page, '#live'), { timeout: 60_000 }).toBeGreaterThan(0)
  expect(await page.textContent('#kernels')).toBe('scalar')
})

test('a browser without WebGL2 is told so', async (context) => {
  const { page } = await openPage(context, { viewport })
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null
  })
  await page.goto(site.url)
  expect(await page.textContent('[role=alert]')).toContain('no WebGL2 context')
})
