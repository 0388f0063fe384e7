import { expect, test } from 'vitest'
import { useExample } from '../../test/pages.js'

const open = useExample('three-adoption')
const FIELD = { x: 170, y: 110, width: 310, height: 120 }
const isWool = (red, green, blue) => red > 170 && red >= green && blue > 150

test('each stage shows sheep for less, keys and a finger fly, and a round outlasts its stage', async (context) => {
  const { page, errors, play, touch, figure, look } = await open(context, 480, 300)
  await page.goto('?sheep=320')
  const stages = []
  for (const key of '01234') {
    await page.keyboard.press(key)
    const wool = (await look())(isWool, FIELD)
    stages.push({ wool, draws: await figure('draws'), triangles: await figure('triangles') })
  }
  const [plain, culled, levels, , folded] = stages
  expect(plain.wool).toBeGreaterThan(300)
  for (const { wool } of stages) expect(Math.abs(wool / plain.wool - 1)).toBeLessThan(0.3)
  expect(culled.draws).toBeLessThan(plain.draws / 10)
  expect(levels.triangles).toBeLessThan(culled.triangles / 2)
  expect(folded.draws).toBeGreaterThan(levels.draws)

  await play(1.2, 'ArrowUp')
  expect(await figure('seconds')).toBe(59)
  await page.keyboard.press('2')
  await touch([290, 200])
  await play(3)
  await touch()
  const caught = await figure('caught')
  expect([caught > 0, await figure('seconds')]).toEqual([true, 56])
  await page.keyboard.press('4')
  await play(0.1)
  expect([(await figure('caught')) >= caught, await figure('seconds')]).toEqual([true, 56])
  expect(errors).toEqual([])
})
