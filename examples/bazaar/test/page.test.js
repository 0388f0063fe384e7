import { expect, test } from 'vitest'
import { useExample } from '../../test/pages.js'

const open = useExample('bazaar')
const STREET = { x: 190, y: 40, width: 260, height: 220 }

const isMagenta = (red, green, blue) => red > green + 80 && blue > green + 60

test('the page plays by keys and by touch, and a save survives a reload', async (context) => {
  const { page, errors, play, touch, look } = await open(context)
  const press = (id) => page.dispatchEvent(id, 'click')
  await page.goto('')
  await play(0.2)
  // Nothing else is magenta, so these pixels are the marker over the quarry.
  expect((await look())(isMagenta, STREET)).toBeGreaterThan(20)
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
  await touch([300, 200])
  await touch([420, 200])
  await play(1.4)
  await touch()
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
