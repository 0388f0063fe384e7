import { expect, test } from 'vitest'
import { holdClock } from '../../gallery/puppet.mjs'
import { useExample } from '../../test/pages.js'

const open = useExample('harbour')

const isWood = (red, green, blue) => red > 150 && red > 1.2 * green && green > 1.4 * blue
const isOilskin = (red, green, blue) => red > 190 && green > 160 && blue < 70

test('the player bowls a pile over, takes the ferry, and loads the moment before', async (context) => {
  const { page, play, look, figure, errors } = await open(context, 400, 300)
  await page.addInitScript(holdClock)
  await page.goto('./')
  await page.waitForSelector('canvas')
  await play(0.5)
  const count = await look()
  expect(count(isWood)).toBeGreaterThan(2000)
  expect(count(isOilskin, { x: 180, y: 170, width: 40, height: 80 })).toBeGreaterThan(50)
  expect([(await figure('bodies')) > 100, await figure('stored')]).toEqual([true, 0])

  await page.locator('#save').dispatchEvent('click')
  await play(0.1, 'Space')
  await play(0.8)
  expect(await figure('awake')).toBeGreaterThan(5)
  await play(0.3, 'f')
  expect([await figure('distance'), (await figure('stored')) > 200]).toEqual([60_000, true])

  await page.locator('#load').dispatchEvent('click')
  await play(0.2)
  expect([await figure('distance'), await figure('stored'), errors]).toEqual([0, 0, []])
})
