import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { useExample } from '../../test/pages.js'

const open = useExample('hello-lod')
const isGold = (red, green, blue) => red > 200 && green > 150 && blue < 110
const isRed = (red, green, blue) => red > green + 40 && red > blue + 40 && green < blue + 30

test('it fits in 50 lines', () => {
  expect(readFileSync(new URL('../main.ts', import.meta.url), 'utf8').match(/\n/g).length).toBeLessThanOrEqual(50)
})

test('a trail folds as keys back away from it, and a finger flies over it again', async (context) => {
  const { page, errors, play, touch, figure, look } = await open(context)
  const count = async (isWanted) => (await look())(isWanted)
  await page.goto('')
  await play(1)
  const [implicit, live, folded] = await Promise.all(['implicit', 'live', 'folded'].map(figure))
  expect(implicit + live + folded).toBe(1_000_000)
  expect(live).toBeGreaterThan(100)
  expect(await count(isRed)).toBeLessThan(60)

  await play(6, 'ArrowDown')
  expect(await count(isRed)).toBeGreaterThan(200)
  const trail = await figure('folded')

  // It goes back the way it came, so the trees that it finds are gold already, and few more are stored.
  await touch([400, 300])
  await touch([400, 200])
  const bytes = await figure('mementoBytes')
  await play(3)
  expect(await count(isGold)).toBeGreaterThan(1000)
  expect(await figure('mementoBytes')).toBeLessThan(1.2 * bytes)
  await play(6)
  expect(await figure('folded')).toBeGreaterThan(2 * trail)
  expect(errors).toEqual([])
})
