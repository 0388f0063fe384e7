import { expect, test } from 'vitest'
import { useExample } from '../../test/pages.js'

const open = useExample('endless-city')
const STREET = { x: 170, y: 60, width: 300, height: 240 }

const isMagenta = (red, green, blue) => red > green + 80 && blue > green + 60

/** Runs in the page. Returns every byte of the first save, having first damaged its manifest if asked. */
async function readSave(isDamaged) {
  const done = (request) => new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)))
  const database = await done(indexedDB.open('farfield:endless-city-2'))
  const pages = database.transaction('pages', 'readwrite').objectStore('pages')
  if (isDamaged) pages.put((await done(pages.get('manifest'))).subarray(0, -3).slice(), 'manifest')
  const all = await done(pages.getAll())
  database.close()
  return all.join(' ')
}

async function enter({ page, playUntil }) {
  await page.goto('')
  await playUntil('live', /^[1-9]/)
}

test('the page plays by keys and touch, and its save outlasts a reload', async (context) => {
  const city = await open(context)
  const { page, errors, play, playUntil, touch, text, look, middleOf } = city
  await enter(city)
  await playUntil('shown', /^1\d\d$/)
  expect([await text('mementos'), page.workers().length]).toEqual(['0 B', 2])

  // Houses hide most of the chunks and of the traffic, and the picture is the same without those.
  const { differing, on, off } = await city.compare('occlusion', 'drawn', 'movers')
  expect(differing).toBeLessThan(5)
  expect(on.map((count, i) => count > 5 && count < off[i] / 2)).toEqual([true, true])

  // Drives a little, drops a cone with a second finger, parks, and steps back to look.
  await touch([300, 200])
  await touch([300, 140])
  await play(0.5)
  expect(await text('speed')).not.toBe('0 km/h')
  await touch([300, 140], await middleOf('#drop'))
  await touch([300, 140])
  await touch()
  await playUntil('speed', /^0 /)
  await page.tap('#door')
  await play(5, 'ArrowDown')
  await play(0.1)
  const around = await text('around')
  expect(around).toBe('Ahead: 1 cone, 1 parked car')

  // The blood moon asks first. Pressing B again, or Enter, doesn't say yes.
  for (const key of ['b', 'b', 'Enter']) await page.keyboard.press(key)
  await page.waitForSelector('dialog', { state: 'detached' })
  await play(11)
  expect(await text('around')).toBe(around)

  // From 10,000 km away, they are only a page in IndexedDB. A reload before the arrival doesn't lose the trip.
  await page.dispatchEvent('#far', 'click')
  await enter(city)
  await playUntil('where', /10,000 km E/)
  // The way back is to where the player left, wherever they wander here.
  await play(1.2, 'ArrowRight')
  await play(4, 'ArrowUp')
  await playUntil('speed', /^0 /)
  const saved = await text('saved')
  await play(1)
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

  await page.keyboard.press('b')
  await page.getByRole('button', { name: 'Erase them' }).tap()
  await playUntil('around', /^$/)

  const second = await page.context().newPage()
  await second.goto('')
  await second.waitForSelector('#notice:has-text("another tab")')
  expect(await second.isVisible('#afresh')).toBe(false)
  await second.close()

  // A damaged save is left as it is, and a new city is saved beside it.
  await page.route('/blank', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<link rel=icon href=data:,>' }),
  )
  await page.goto('/blank')
  const damaged = await page.evaluate(readSave, true)
  await page.goto('')
  await Promise.all([page.waitForEvent('load'), page.tap('#afresh')])
  await playUntil('saved', /^at/)
  expect([await page.isVisible('#trouble'), await page.evaluate(readSave, false)]).toEqual([false, damaged])
  expect(errors).toEqual([])
})
