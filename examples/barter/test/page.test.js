import { expect, test } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { useExample } from '../../test/pages.js'
import * as sim from '../sim'
import released from './released.json'

const open = useExample('barter')

test('the page trades by key and by touch, and keeps its progress', async (context) => {
  const { page, errors, play, figure } = await open(context, 390, 800)
  const key = (name, seconds = 0.5) => page.keyboard.press(name).then(() => play(seconds))
  const tap = (text, seconds = 0.5) => page.tap(`button:has-text("${text}")`).then(() => play(seconds))
  const reload = () => page.reload().then(() => play(0.5))
  const shown = () =>
    page.$$eval('section, .note', (all) => all.filter((each) => each.checkVisibility()).map(({ id }) => id))
  const tags = () => page.locator('#counter text:visible').count()
  const reset = async () => {
    await tap('Reset progress')
    await tap('Erase them', 0.1)
    await page.waitForSelector('dialog', { state: 'detached' })
    await play(0.5)
  }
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
  expect((await page.locator('aside').boundingBox()).width).toBe(366)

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
  await tap('Cancel')
  expect(await trades()).toBe('3')
  await reset()
  expect([await shown(), await trades()]).toEqual([['street', 'tutorial'], '0'])

  // A double click or tap chooses a ware, whether or not the offers have opened under its second half.
  await key('ArrowRight')
  const click = (clickCount) => page.mouse.down({ clickCount }).then(() => page.mouse.up({ clickCount }))
  for (const [seconds, count] of [
    [0, 2],
    [0.3, 2],
    [0.3, 1],
  ]) {
    await page.hover('#ware-rows button >> nth=0')
    await click(1)
    await play(seconds)
    await click(count)
    await play(4)
    expect([await shown(), await trades()]).toEqual([['offers', 'tutorial'], '0'])
    await key('Escape')
  }

  const reloadWith = async (stored) => {
    await page.evaluate(
      (text) => addEventListener('pagehide', () => localStorage.setItem('farfield-barter', text)),
      stored,
    )
    await reload()
  }
  await reloadWith(JSON.stringify(released.stored))
  await play(4)
  await reload()
  const { coins, skill } = released.fourSecondsLater
  expect([await figure('coins'), await figure('axis-trades')]).toEqual([coins[0], skill.trades])

  for (const damaged of ['[1,2,', '[1,2,3]', JSON.stringify({ ...released.stored, bulk: 7 })]) {
    await reloadWith(damaged)
    await reload()
    expect([await shown(), await figure('coins')]).toEqual([['street', 'trouble', 'tutorial'], 120])
    expect(await page.evaluate("localStorage.getItem('farfield-barter')")).toBe(damaged)
  }
  await reset()
  await reload()
  expect(await shown()).toEqual(['street', 'tutorial'])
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
