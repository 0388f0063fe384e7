import { afterAll, beforeAll, expect, test } from 'vitest'
import { addModule } from '../../test/support/bundle.js'
import * as frontier from '../frontier/sim'
import { holdFrames } from '../gallery/puppet.mjs'
import { launchFirefox, NO_FIREFOX } from './firefox.js'
import { useExample } from './pages.js'

const [WIDTH, HEIGHT] = [480, 300]
const openInChromium = useExample('frontier', ['frontier', 'three-adoption'])
let firefox
beforeAll(async () => {
  firefox = await launchFirefox()
}, 120_000)
afterAll(() => firefox?.close())

async function openInFirefox(context) {
  context.skip(!firefox, NO_FIREFOX)
  const page = await firefox.newPage()
  context.onTestFinished(() => page.close())
  const errors = []
  page.on('pageerror', (error) => errors.push(error.message))
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  await page.setViewport({ width: WIDTH, height: HEIGHT })
  await page.evaluateOnNewDocument(holdFrames)
  return { page, errors }
}

/** Runs in the page. It paints a frame, and reads the scene's canvas back at a quarter of its size. */
async function look(figures) {
  await window.playFrames(1)
  const pen = new OffscreenCanvas(120, 75).getContext('2d')
  const canvas = [...document.querySelectorAll('canvas')].find((each) => each.getContext('webgl2'))
  pen.drawImage(canvas, 0, 0, 120, 75)
  const texts = figures.map((id) => document.getElementById(id).textContent)
  return { pixels: [...pen.getImageData(0, 0, 120, 75).data], texts }
}

/** Plays the same frames of a page in both browsers, which must then show the same. */
async function playInBoth(context, path, figures, play) {
  const chromium = await openInChromium(context, WIDTH, HEIGHT)
  const [ours, theirs] = await Promise.all(
    [await openInFirefox(context), chromium].map(async ({ page, errors }) => {
      await page.goto(new URL(path, chromium.address).href)
      await play(page)
      const seen = await page.evaluate(look, figures)
      expect(errors).toEqual([])
      return seen
    }),
  )
  expect(ours.texts).toEqual(theirs.texts)
  const unlike = ours.pixels.filter((value, i) => Math.abs(value - theirs.pixels[i]) > 24).length
  expect(unlike / ours.pixels.length).toBeLessThan(0.02)
  expect(new Set(ours.pixels).size).toBeGreaterThan(100)
  return ours.texts
}

test('frontier shows the same village in Firefox as in Chromium', async (context) => {
  const [live] = await playInBoth(context, '../frontier/?people=100000', ['live', 'people', 'name'], async (page) => {
    await page.waitForSelector('farfield-inspector', { state: 'attached' })
    await page.evaluate(`playFrames(2, false)`)
    await page.evaluate(`document.getElementById('meet').click()`)
    await page.evaluate(`playFrames(45, false)`)
  })
  expect(Number(live)).toBeGreaterThan(20)
})

test('the three.js game plays the same in Firefox as in Chromium', async (context) => {
  const [seconds] = await playInBoth(
    context,
    '../three-adoption/?sheep=320',
    ['seconds', 'caught', 'triangles'],
    async (page) => {
      await page.keyboard.press('4')
      await page.keyboard.down('ArrowUp')
      await page.evaluate(`playFrames(30, false)`)
    },
  )
  expect(Number(seconds)).toBeLessThan(59)
})

function playAndHash({ createGame, createPlayer }) {
  const game = createGame({ size: 50_000, hertz: 2 })
  const play = createPlayer(game)
  for (let frame = 0; frame < 100; frame++) game.step(0.5, play())
  return game.hash()
}

test('Firefox and Node reach the same state of frontier', async (context) => {
  const { page } = await openInFirefox(context)
  await addModule(page, 'sim', 'examples/frontier/sim/index.ts')
  expect(await page.evaluate(`(${playAndHash})(sim)`)).toBe(playAndHash(frontier))
})
