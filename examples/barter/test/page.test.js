import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { serveExamples } from '../../../scripts/examples-site.mjs'
import { addModule } from '../../../test/support/bundle.js'
import { openPage } from '../../../test/support/chromium.js'
import * as sim from '../sim'

test('the page trades by key and by touch, and keeps its progress', { timeout: 300_000 }, async (context) => {
  const { page, errors } = await openPage(context, { viewport: { width: 390, height: 800 }, hasTouch: true })
  const outDir = await mkdtemp(join(tmpdir(), 'farfield-barter-'))
  const site = await serveExamples({ port: 0, outDir })
  context.onTestFinished(() => site.close().then(() => rm(outDir, { recursive: true })))
  // The test runs the frames, so that night can't fall on a slow machine.
  await page.addInitScript(() => {
    let next
    let now = 0
    window.requestAnimationFrame = (callback) => {
      next = callback
    }
    window.play = (seconds) => {
      for (let frame = 0; frame < seconds * 10; frame++) {
        now += 100
        next(now)
      }
    }
  })
  const play = (seconds) => page.evaluate((seconds) => window.play(seconds), seconds)
  const key = (name, seconds = 0.5) => page.keyboard.press(name).then(() => play(seconds))
  const tap = (text, seconds = 0.5) => page.tap(`button:has-text("${text}")`).then(() => play(seconds))
  const reload = () => page.reload().then(() => play(0.5))
  const shown = () =>
    page.$$eval('section, .note', (all) => all.filter((each) => each.checkVisibility()).map(({ id }) => id))
  const tags = () => page.locator('#counter text:visible').count()
  const trades = () => page.textContent('#axis-trades')

  await page.goto(`${site.url}barter/`)
  await play(0.5)
  expect(await shown()).toEqual(['street', 'tutorial'])
  expect(await tags()).toBe(1)
  await key('ArrowRight', 0.1)
  expect(await shown()).toEqual(['street', 'wares', 'tutorial'])
  await key('b')
  await tap('Both at once')
  expect(await shown()).toEqual(['wares', 'tutorial'])
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)

  await tap('Fish')
  expect(await page.textContent('#offer-title')).toBe('Fish')
  await key('ArrowRight')
  expect(await shown()).toEqual(['haggling', 'tutorial'])
  await play(4)
  await tap('Buy 1', 4)
  await tap('Sell 1', 4)
  expect([await shown(), await trades()]).toEqual([['offers'], '3'])
  expect(await page.textContent('#level-pace')).toContain('1 · 2 s')
  const worthShown = await page.$$eval('#ware-rows small', (all) => all.map((row) => row.textContent.includes('worth')))
  expect([await tags(), worthShown]).toEqual([3, [true, true, true, false, false, false]])

  await key('t')
  await reload()
  expect([await shown(), await trades(), await tags()]).toEqual([['street', 'reminder'], '3', 1])
  await tap('Reset progress')
  expect([await shown(), await trades()]).toEqual([['street', 'tutorial'], '0'])

  for (const damaged of ['[1,2,', '[1,2,3]']) {
    await key('t')
    await page.evaluate((text) => {
      addEventListener('pagehide', () => localStorage.setItem('farfield-barter', text))
    }, damaged)
    await reload()
    expect([await shown(), await page.textContent('#day')]).toEqual([['street', 'tutorial'], 'Day 1'])
  }
  expect(errors).toEqual([])
})

test('Chromium and Node make the same trades', async (context) => {
  const barter = ({ createGame, createPlayer }) => {
    const game = createGame({ seed: 5 })
    const player = createPlayer(game)
    while (game.scheduler.time.now < 200) game.step(0.02, player())
    return [game.hash(), game.stall.coins]
  }
  const { page } = await openPage(context)
  await addModule(page, 'stall', 'examples/barter/sim/index.ts')
  expect(await page.evaluate(`(${barter})(stall)`)).toEqual(barter(sim))
})
