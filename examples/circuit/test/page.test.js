import { expect, test } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { useExample } from '../../test/pages.js'
import * as sim from '../sim'

const open = useExample('circuit')
const CAR = { x: 270, y: 210, width: 100, height: 120 }
const ROAD = { x: 120, y: 260, width: 120, height: 100 }
const isRed = (red, green, blue) => red > 120 && red > 2.5 * green && red > 2.5 * blue
const isTarmac = (red, green, blue) => red > 40 && blue < 120 && Math.abs(red - green) < 10 && blue >= green - 4
const isScope = (red, green, blue) => red < 40 && green > 150 && blue > 170

test('the page drives by keys and by touch, warns of the wrong way, and has a finish', async (context) => {
  const { page, errors, play, touch, text, figure, look } = await open(context)
  const isWrongWay = () => page.isVisible('#wrong-way')
  await page.goto('?laps=1')
  const atStart = await look('#map')
  const map = await page.locator('#map').boundingBox()
  const topOfMap = { ...map, height: map.height / 4 }
  expect(atStart(isRed, CAR)).toBeGreaterThan(200)
  expect(atStart(isTarmac, ROAD)).toBeGreaterThan(5000)
  expect(atStart(isScope, map)).toBeGreaterThan(100)
  expect(atStart(isScope, topOfMap)).toBe(0)
  expect([await text('place'), await figure('speed'), await isWrongWay()]).toEqual(['60/60', 0, false])

  await play(4, 'ArrowDown')
  expect(await isWrongWay()).toBe(true)
  await touch([320, 300])
  await play(3)
  expect(await isWrongWay()).toBe(false)
  await touch([320, 300], [200, 300])
  await play(6)
  expect(await isWrongWay()).toBe(true)
  await touch()

  // The scope follows the car to the far side of the map, with no lap for having crossed the line backward.
  await page.keyboard.press('p')
  await page.evaluate('playFrames(110, false, 250)')
  expect(await figure('speed')).toBeGreaterThan(100)
  expect([await text('best'), await page.isVisible('#ending')]).toEqual(['–', false])
  expect((await look('#map'))(isScope, topOfMap)).toBeGreaterThan(10)

  while (await page.isHidden('#ending')) await page.evaluate('playFrames(20, false, 250)')
  const result = () => Promise.all(['verdict', 'place', 'lap', 'time'].map(text))
  const [verdict, place, lap, time] = await result()
  expect([verdict, lap, time]).toEqual([
    `You finished in place ${place.replace('/', ' of ')}`,
    '1/1',
    await text('best'),
  ])
  await play(3)
  expect(await result()).toEqual([verdict, place, lap, time])
  await Promise.all([page.waitForEvent('load'), page.tap('#again')])
  await play(0.1)
  expect([await text('place'), await page.isVisible('#ending'), errors]).toEqual(['60/60', false, []])
})

test('Chromium and Node run the same race', async (context) => {
  const race = ({ createGame, createPlayer }) => {
    const game = createGame({ seed: 3 })
    for (const player = createPlayer(game); game.scheduler.time.now < 30; ) game.step(0.02, player())
    return game.hash()
  }
  const { page } = await open(context)
  await addModule(page, 'circuit', 'examples/circuit/sim/index.ts')
  expect(await page.evaluate(`(${race})(circuit)`)).toBe(race(sim))
})
