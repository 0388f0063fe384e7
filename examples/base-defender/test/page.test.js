import { expect, test } from 'vitest'
import { launchWholeChromium } from '../../../scripts/chromium.mjs'
import { useExample } from '../../test/pages.js'

const open = useExample('base-defender', undefined, launchWholeChromium)
const SKY = { x: 170, y: 40, width: 340, height: 200 }
const isMagenta = (red, green, blue) => red > green + 60 && blue > green + 60

test('the page plays: aiming and firing counts a kill, and the pixels show aircraft', async (context) => {
  const { page, errors, play, text, figure, middleOf, look } = await open(context)
  await page.goto('')
  await play(1)
  expect(await figure('kills')).toBe(0)

  const middle = await middleOf('#crosshair')
  let mouse = middle
  await page.mouse.move(...mouse)
  await page.mouse.down()
  while ((await figure('kills')) === 0) {
    const lead = await middleOf('#lead')
    mouse = mouse.map((at, axis) => at + lead[axis] - middle[axis])
    await page.mouse.move(...mouse)
    await play(0.2)
    expect(await page.isVisible('#ending')).toBe(false)
  }
  await page.mouse.up()
  const counts = await Promise.all(['implicit', 'live', 'folded', 'dead'].map(figure))
  expect(counts.reduce((sum, count) => sum + count)).toBe(100_000)

  // Nothing else is magenta, so these pixels are aircraft that tick at 50 Hz.
  expect((await look())(isMagenta, SKY)).toBe(0)
  await page.keyboard.press('t')
  await expect
    .poll(
      () =>
        play(1)
          .then(look)
          .then((count) => count(isMagenta, SKY)),
      { timeout: 90_000 },
    )
    .toBeGreaterThan(60)

  await page.evaluate('document.exitPointerLock()')
  await page.tap('summary')
  await page.fill('#size', '9')
  await play(0.2)
  expect(await figure('implicit')).toBeGreaterThan(999_990_000)
  expect([await text('kernels'), errors]).toEqual(['simd', []])
})

test('keys and a finger aim and fire, and a second finger zooms', async (context) => {
  const { page, errors, play, touch, middleOf } = await open(context)
  const leadAfter = async (seconds, ...keys) => {
    await play(seconds, ...keys)
    return (await middleOf('#lead'))[0] - 320
  }
  await page.goto('')
  const atFirst = await leadAfter(1)
  const turnedLeft = await leadAfter(0.1, 'ArrowLeft')
  expect(turnedLeft).toBeGreaterThan(atFirst + 20)
  await touch([200, 200])
  await touch([400, 200])
  const turnedRight = await leadAfter(0.1)
  expect(turnedRight).toBeLessThan(turnedLeft - 80)
  await touch([400, 200], [500, 200])
  expect((await leadAfter(0.1)) / turnedRight).toBeGreaterThan(2)
  await play(1)
  expect([await page.isVisible('#hint'), errors]).toEqual([false, []])
})

/** Runs in the page. What is wrong with the HUD's layout in a space of this size. */
function findFlaws([width, height]) {
  const flaws = []
  const parts = [...document.querySelectorAll('#hud > *')].filter((part) => part.checkVisibility())
  for (const [i, part] of parts.entries()) {
    const box = part.getBoundingClientRect()
    const name = part.className || part.localName
    if (box.left < 0 || box.top < 0 || box.right > width || box.bottom > height) flaws.push(`${name} is outside`)
    if (box.left < width / 2 && box.right > width / 2 && box.top < height / 2 && box.bottom > height / 2)
      flaws.push(`${name} covers the crosshair`)
    for (const other of parts.slice(0, i)) {
      const { left, right, top, bottom } = other.getBoundingClientRect()
      if (box.left < right && left < box.right && box.top < bottom && top < box.bottom) flaws.push(`${name} overlaps`)
    }
    for (const each of [part, ...part.querySelectorAll(':not(h1)')])
      if (Number.parseFloat(getComputedStyle(each).fontSize) * each.currentCSSZoom < 12) flaws.push(`${name} is tiny`)
  }
  return flaws
}

test('the shell fits a phone and what the inspector leaves, and takes no keys from it or a field', async (context) => {
  const { page, errors, play, middleOf } = await open(context, 900, 844)
  await page.goto('')
  await play(1)
  for (const size of [
    [900, 844],
    [684, 640],
    [844, 390],
    [390, 844],
  ]) {
    await page.evaluate(([width, height]) => {
      document.documentElement.style.setProperty('--farfield-inset-right', `${innerWidth - width}px`)
      document.documentElement.style.setProperty('--farfield-inset-bottom', `${innerHeight - height}px`)
    }, size)
    await expect.poll(() => page.isVisible('#size')).toBe(size[0] === 900)
    await play(0.1)
    expect(await page.$eval('#scene', ({ width, height }) => [width, height])).toEqual(size)
    expect(await middleOf('#crosshair')).toEqual(size.map((length) => length / 2))
    expect(await page.evaluate(findFlaws, size)).toEqual([])
  }

  await page.evaluate(() => {
    const button = Object.assign(document.createElement('button'), { id: 'inside' })
    document.querySelector('farfield-inspector').shadowRoot.append(button)
    document.body.append(Object.assign(document.createElement('input'), { id: 'field' }))
  })
  for (const id of ['#inside', '#field']) {
    await page.focus(id)
    await play(1, 't', 'Space')
    expect([await page.isChecked('#tint'), await page.isVisible('#hint')]).toEqual([false, true])
  }
  await page.locator('#field').blur()
  await play(1, 't', 'Space')
  expect([await page.isChecked('#tint'), await page.isVisible('#hint'), errors]).toEqual([true, false, []])
})

test('a content security policy that forbids WebAssembly falls back to the twins', async (context) => {
  const { page, playUntil } = await open(context)
  await page.route('/base-defender/', async (route) => {
    const response = await route.fetch()
    await route.fulfill({
      response,
      headers: { ...response.headers(), 'content-security-policy': "script-src 'self'" },
    })
  })
  await page.goto('')
  await playUntil('live', /^[1-9]/)
  expect(await page.textContent('#kernels')).toBe('scalar')
})

test('a browser without WebGL2 is told so', async (context) => {
  const { page } = await open(context)
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null
  })
  await page.goto('')
  expect(await page.textContent('[role=alert]')).toContain('no WebGL2 context')
})
