import { expect, test } from 'vitest'
import { useExample } from '../../test/pages.js'

const open = useExample('endless-city')
const STREET = { x: 170, y: 60, width: 300, height: 240 }

const isMagenta = (red, green, blue) => red > green + 80 && blue > green + 60

async function enter({ page, playUntil }) {
  await page.goto('')
  await playUntil('live', /^[1-9]/)
}

test('the page plays by keys and touch, and its save outlasts a reload', async (context) => {
  const city = await open(context)
  const { page, errors, play, playUntil, touch, text, look } = city
  await enter(city)
  await playUntil('shown', /^1\d\d$/)
  expect([await text('mementos'), page.workers().length]).toEqual(['0 B', 2])

  // Drives a little, drops a cone, parks, and steps back to look.
  await touch([300, 200])
  await touch([300, 140])
  await play(0.5)
  expect(await text('speed')).not.toBe('0 km/h')
  await touch()
  await page.keyboard.press('KeyQ')
  await playUntil('speed', /^0 /)
  await page.tap('#door')
  await play(5, 'ArrowDown')
  await play(0.1)
  const around = await text('around')
  expect(around).toBe('Ahead: 1 cone, 1 parked car')

  // From 10,000 km away, they are only a page in IndexedDB.
  await page.dispatchEvent('#far', 'click')
  await playUntil('where', /10,000 km E/)
  const saved = await text('saved')
  await play(0.2)
  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true, configurable: true })
    document.dispatchEvent(new Event('visibilitychange'))
  })
  await expect.poll(() => text('saved'), { timeout: 30_000 }).not.toBe(saved)

  await enter(city)
  expect([await text('where'), await text('around')]).toEqual([expect.stringContaining('10,000 km E'), ''])
  await page.dispatchEvent('#far', 'click')
  await playUntil('where', / 0 km E/)
  await play(0.1)
  const count = await look()
  expect([await text('around'), await text('stalls')]).toEqual([around, '0'])
  // Nothing else is magenta, so these pixels are the markers over them.
  expect(count(isMagenta, STREET)).toBeGreaterThan(20)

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

  const second = await page.context().newPage()
  await second.goto('')
  await second.waitForSelector('#notice:has-text("another tab")')
  expect(errors).toEqual([])
})
