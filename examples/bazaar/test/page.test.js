import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { serveExamples } from '../../../scripts/examples-site.mjs'
import { countPixels, openPage } from '../../../test/support/chromium.js'
import { createPlay } from '../../gallery/puppet.mjs'

const viewport = { width: 640, height: 400 }
const STREET = { x: 190, y: 40, width: 260, height: 220 }

const isMagenta = (red, green, blue) => red > green + 80 && blue > green + 60

test('the page plays by keys and by touch, and a save survives a reload', { timeout: 180_000 }, async (context) => {
  const { page, errors } = await openPage(context, { viewport, hasTouch: true })
  const outDir = mkdtempSync(join(tmpdir(), 'farfield-site-'))
  const site = await serveExamples({ port: 0, outDir })
  context.onTestFinished(async () => {
    await site.close()
    rmSync(outDir, { recursive: true })
  })
  const play = await createPlay(page)
  const press = (id) => page.dispatchEvent(id, 'click')
  await page.goto(`${site.url}bazaar/`)
  await play(0.3)
  // Nothing else is magenta, so these pixels are the marker over the quarry.
  expect(await countPixels(page, isMagenta, STREET)).toBeGreaterThan(20)
  expect(await page.textContent('#mementos')).toBe('0 B')
  const name = await page.textContent('#name')

  await page.keyboard.down('Shift')
  await page.keyboard.down('ArrowUp')
  await play(3.6)
  expect(await page.textContent('#memory')).toContain('bumped once')
  await press('#save')

  await page.reload()
  await press('#again')
  await play(0.2)
  expect(await page.textContent('#name')).not.toBe(name)
  expect(await page.textContent('#status')).toContain('In sight')
  const screen = await page.context().newCDPSession(page)
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 300, y: 200 }] })
  await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x: 420, y: 200 }] })
  await play(1.4)
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })
  expect(await page.textContent('#status')).toContain('Out of sight')

  await press('#load')
  await play(0.1)
  expect(await page.textContent('#name')).toBe(name)
  expect(await page.textContent('#memory')).toContain('bumped once')

  await page.evaluate(() => localStorage.setItem('farfield-bazaar', '{"seed":5,"bytes":[1,2,3]}'))
  await press('#load')
  await play(0.1)
  expect(await page.textContent('#notice')).toContain("Couldn't load")
  expect([await page.textContent('#name'), errors]).toEqual([name, []])
})
