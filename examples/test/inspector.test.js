// The inspector on every example's own page, with a real mouse and keyboard.
import { existsSync, readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { useExample } from './pages.js'

const EXAMPLES = new URL('..', import.meta.url)
const NAMES = readdirSync(EXAMPLES).filter(
  (name) => name !== 'gallery' && existsSync(new URL(`${name}/index.html`, EXAMPLES)),
)
const WITHOUT_POPULATION = ['circuit', 'forest', 'hello-lod', 'wheat-farm']
const WITHOUT_KNOBS = ['forest', 'wheat-farm']
const open = useExample(NAMES[0], NAMES)

/** The parts of the page that reach under the dock. */
function coveredBy(dock) {
  const { left } = dock.getBoundingClientRect()
  return [...document.querySelectorAll('canvas, button, .card, .score')]
    .filter((part) => part.checkVisibility() && part.getBoundingClientRect().right > left + 1)
    .map((part) => part.id || part.className || part.tagName)
}

test.for(NAMES)('on %s it covers nothing, takes clicks and keys, and raises any budget', async (name, context) => {
  const { page, errors, play, middleOf } = await open(context, 720, 420)
  const dock = page.getByRole('complementary', { name: 'Inspector' })
  const click = (button) => dock.getByRole('button', { name: button, exact: true }).click()
  const ledger = async (row) =>
    Number((await dock.locator(`td:text-is("${row}") + td`).first().textContent()).replaceAll(',', ''))
  const inset = () => page.evaluate("document.documentElement.style.getPropertyValue('--farfield-inset-right')")
  const isFolding = !WITHOUT_POPULATION.includes(name)
  await page.goto(`../${name}/?sheep=2000&people=20000`)
  await page.getByLabel('Open the inspector').click()
  await dock.waitFor()
  if (name === 'three-adoption') await page.keyboard.press('Digit4')
  await play(0.2)
  expect([await inset(), await dock.evaluate(coveredBy)]).toEqual(['350px', []])

  if (!WITHOUT_KNOBS.includes(name)) {
    await click('Tune')
    // A click in the game must leave the mouse free to come back.
    await page.mouse.click(185, 150)
    await play(0.1)
    const box = isFolding ? dock.getByLabel('Most live: budget') : dock.locator('[type=number]').first()
    const before = Number(await box.inputValue())
    const typed = String(isFolding ? before + 14 : before - 1)
    await box.scrollIntoViewIfNeeded()
    const { x, y } = await box.boundingBox()
    await page.mouse.click(x + 5, y + 10, { clickCount: 3 })
    // The panel updates while the text is half typed.
    await page.keyboard.type(typed[0])
    await play(0.2)
    await page.keyboard.type(`${typed.slice(1)}\n`)
    expect(await page.evaluate('document.pointerLockElement')).toBe(null)
    expect(await dock.locator('.changed :focus').inputValue()).toBe(typed)

    if (isFolding) {
      await dock.getByLabel('Most live', { exact: true }).press('End')
      expect(await dock.getByRole('alert').allTextContents()).toEqual([])
      if (name === 'base-defender') {
        // So small a window wants few aircraft, until they unfold from farther off and all around.
        await dock.getByLabel('Unfold at, in pixels', { exact: true }).press('Home')
        await dock.getByLabel('Weight when unseen', { exact: true }).press('End')
      }
      await click('Ledger')
      expect(await ledger('budget')).toBe(8 * before)
    }
  }
  if (name === 'base-defender') {
    await play(3)
    expect(await ledger('live')).toBeGreaterThan(4000)
    expect(await middleOf('#crosshair')).toEqual([185, 210])
  }
  await click('Fold the inspector')
  expect([await inset(), errors]).toEqual(['', []])
})
