import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { NO_DATABASES } from '../../../scripts/databases.mjs'
import { borrowBrowser, takePicture } from '../../../test/support/chromium.js'
import { holdFrames } from '../../gallery/puppet.mjs'
import { launch } from '../online/launch.mjs'
import { skipPoses } from './skip-poses.js'

const MARKUP = '<img src=x onerror=a()>'
const isFlame = (red, green, blue) => red > 240 && green < 150 && blue < 60
const soon = (read) => expect.poll(read, { timeout: 40_000, interval: 100 })

/** Runs in the page. The servers keep real time, so frames do too, and one is painted only when `paint` asks. */
function playInRealTime() {
  const { fillText } = CanvasRenderingContext2D.prototype
  const seen = { texts: new Set(), frames: [] }
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    seen.texts.add(text)
    fillText.call(this, text, ...place)
  }
  let last = performance.now()
  async function playFrame(isPainted) {
    const elapsed = performance.now() - last
    last += elapsed
    seen.texts.clear()
    await window.playFrames(1, isPainted, elapsed)
    const [status, loading] = ['status', 'loading'].map((id) => document.getElementById(id))
    seen.frames.push({ status: status.textContent, isLoading: !loading.hidden, texts: [...seen.texts] })
  }
  let playing = Promise.resolve()
  const queue = (isPainted) => (playing = playing.then(() => playFrame(isPainted)))
  const loop = () => queue(false).then(() => setTimeout(loop, 120))
  addEventListener('load', loop)
  Object.assign(window, { seen, paint: () => queue(true) })
}

test('two pages on two server processes see each other and one fire, and one crosses the border', async (context) => {
  const browser = await borrowBrowser(context)
  const land = await launch({ seed: 1, people: 30_000, port: 0, regions: true }).catch((error) => {
    context.skip(error.message.includes(NO_DATABASES), NO_DATABASES)
    throw error
  })
  context.onTestFinished(() => land.stop())
  const errors = []

  async function visit(url, name) {
    const page = await browser.newPage({ viewport: { width: 640, height: 420 }, hasTouch: true })
    page.on('pageerror', (error) => errors.push(error.message))
    // A page that is busy compiling shaders may let a seat lapse. The browser logs that, and the replica dials again.
    const isFault = (message) => message.type() === 'error' && !message.text().startsWith('WebSocket connection')
    page.on('console', (message) => isFault(message) && errors.push(message.text()))
    for (const script of [holdFrames, skipPoses, playInRealTime]) await page.addInitScript(script)
    await page.goto(`${url}/frontier/?online&name=${encodeURIComponent(name)}`)
    return {
      page,
      text: (id) => () => page.textContent(`#${id}`),
      press: (id) => page.dispatchEvent(`#${id}`, 'click'),
      tags: () => page.evaluate('seen.frames.at(-1)?.texts'),
    }
  }
  const [ann, bob] = await Promise.all([visit(land.urls[0], MARKUP), visit(land.urls[1], 'Bob')])
  await soon(bob.tags).toContain(MARKUP)
  await soon(ann.tags).toContain('Bob')
  await soon(bob.text('status')).toBe('In the west, with 1 other')
  expect([await ann.page.inputValue('#called'), await bob.page.locator('img').count()]).toEqual([MARKUP, 0])

  await ann.press('village')
  await ann.press('burn')
  await bob.press('village')
  for (const player of [ann, bob]) await soon(player.text('about')).toMatch(/Its granary is burnt/)
  expect(await bob.text('name')()).toBe(await ann.text('name')())
  await bob.press('dismiss')
  await bob.page.evaluate('paint()')
  expect((await takePicture(bob.page, { style: '#hud { visibility: hidden }' }))(isFlame)).toBeGreaterThan(20)

  await bob.page.evaluate('seen.frames.length = 0')
  await bob.page.keyboard.down('ArrowUp')
  await soon(bob.text('status')).toMatch(/^In the east/)
  await bob.page.keyboard.up('ArrowUp')
  await bob.press('village')
  await soon(bob.text('about')).toMatch(/Its granary is burnt/)
  const frames = await bob.page.evaluate('seen.frames')
  expect([...new Set(frames.map(({ status, isLoading }) => (isLoading ? 'loading' : status)))]).toEqual([
    'In the west, with 1 other',
    'In the east, with 1 other',
  ])
  expect([await ann.text('status')(), errors]).toEqual(['In the west, with 1 other', []])
})

test('the command refuses half a pair of databases', async () => {
  const main = join(import.meta.dirname, '../online/main.mjs')
  await expect(promisify(execFile)(process.execPath, [main, '--redis', 'redis://127.0.0.1'])).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining('give both --redis and --postgres'),
  })
})
