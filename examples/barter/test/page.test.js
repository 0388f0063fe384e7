import { expect, test } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { useExample } from '../../test/pages.js'
import * as sim from '../sim'

const open = useExample('barter')

test('the page trades by key and by touch, and keeps its progress', async (context) => {
  const { page, errors, play } = await open(context, 390, 800)
  const key = (name, seconds = 0.5) => page.keyboard.press(name).then(() => play(seconds))
  const tap = (text, seconds = 0.5) => page.tap(`button:has-text("${text}")`).then(() => play(seconds))
  const reload = () => page.reload().then(() => play(0.5))
  const shown = () =>
    page.$$eval('section, .note', (all) => all.filter((each) => each.checkVisibility()).map(({ id }) => id))
  const tags = () => page.locator('#counter text:visible').count()
  const trades = () => page.textContent('#axis-trades')

  await page.goto('')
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
  const { page } = await open(context)
  await addModule(page, 'stall', 'examples/barter/sim/index.ts')
  expect(await page.evaluate(`(${barter})(stall)`)).toEqual(barter(sim))
})
