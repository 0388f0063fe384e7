import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { serveExamples } from '../../../scripts/examples-site.mjs'
import { countPixels, openPage } from '../../../test/support/chromium.js'

const viewport = { width: 640, height: 400 }
const STREET = { x: 170, y: 60, width: 300, height: 240 }

const isMagenta = (red, green, blue) => red > green + 80 && blue > green + 60

/** Frames come only when asked for, and reach the slow software GPU only if they will be looked at. */
function takeOverFrames() {
  let [next, time, isDrawn] = [null, 0, false]
  window.requestAnimationFrame = (callback) => {
    next = callback
    return 1
  }
  for (const name of ['drawArrays', 'drawArraysInstanced', 'drawElementsInstanced', 'clear']) {
    const draw = WebGL2RenderingContext.prototype[name]
    WebGL2RenderingContext.prototype[name] = function (...given) {
      if (isDrawn) draw.apply(this, given)
    }
  }
  window.playFrames = async (count, isLookedAt) => {
    for (let i = 1; i <= count; i++) {
      isDrawn = isLookedAt && i === count
      next(++time * 100)
      await new Promise((resolve) => setTimeout(resolve))
    }
  }
}

async function openCity(page, url) {
  const play = (frames, isLookedAt = false) => page.evaluate(`playFrames(${frames}, ${isLookedAt})`)
  const text = (id) => page.textContent(`#${id}`)
  async function playUntil(id, pattern) {
    await expect.poll(() => play(2).then(() => text(id)), { timeout: 60_000, interval: 10 }).toMatch(pattern)
  }
  await page.goto(url)
  await page.waitForSelector('#legend span')
  await playUntil('live', /^[1-9]/)
  return { play, text, playUntil }
}

test('the page plays by keys and touch, and its save outlasts a reload', { timeout: 240_000 }, async (context) => {
  const { page: blank, errors } = await openPage(context)
  const tabs = await blank.context().browser().newContext({ viewport, hasTouch: true })
  tabs.on('weberror', (error) => errors.push(error.error().message))
  tabs.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  await tabs.addInitScript(takeOverFrames)
  const outDir = mkdtempSync(join(tmpdir(), 'farfield-site-'))
  const site = await serveExamples({ port: 0, outDir })
  context.onTestFinished(async () => {
    await site.close()
    rmSync(outDir, { recursive: true })
  })
  const url = `${site.url}endless-city/`
  const page = await tabs.newPage()
  const { play, text, playUntil } = await openCity(page, url)
  await playUntil('shown', /^1\d\d$/)
  expect([await text('mementos'), page.workers().length]).toEqual(['0 B', 2])

  // Drives a little, drops a cone, parks, and steps back to look.
  const screen = await tabs.newCDPSession(page)
  const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints })
  await touch('touchStart', { x: 300, y: 200 })
  await touch('touchMove', { x: 300, y: 140 })
  await play(5)
  expect(await text('speed')).not.toBe('0 km/h')
  await touch('touchEnd')
  await page.keyboard.press('KeyQ')
  await playUntil('speed', /^0 /)
  await page.tap('#door')
  await page.keyboard.down('ArrowDown')
  await play(50)
  await page.keyboard.up('ArrowDown')
  await play(1)
  const around = await text('around')
  expect(around).toBe('Ahead: 1 cone, 1 parked car')

  // From 10,000 km away, they are only a page in IndexedDB.
  await page.dispatchEvent('#far', 'click')
  await playUntil('where', /10,000 km E/)
  const saved = await text('saved')
  await play(2)
  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true, configurable: true })
    document.dispatchEvent(new Event('visibilitychange'))
  })
  await expect.poll(() => text('saved'), { timeout: 30_000 }).not.toBe(saved)

  await openCity(page, url)
  expect([await text('where'), await text('around')]).toEqual([expect.stringContaining('10,000 km E'), ''])
  await page.dispatchEvent('#far', 'click')
  await playUntil('where', / 0 km E/)
  await play(2, true)
  expect([await text('around'), await text('stalls')]).toEqual([around, '0'])
  // Nothing else is magenta, so these pixels are the markers over them.
  expect(await countPixels(page, isMagenta, STREET)).toBeGreaterThan(20)

  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype
    window.makeRoom = () => Object.assign(IDBObjectStore.prototype, { put })
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError')
    }
  })
  await playUntil('notice', /no room/)
  await page.evaluate('void makeRoom()')
  await playUntil('notice', /^$/)

  const second = await tabs.newPage()
  await second.goto(url)
  await second.waitForSelector('#notice:has-text("another tab")')
  expect(errors).toEqual([])
})
