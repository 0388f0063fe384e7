import { saveChain } from '@farfield/assets'
import { expect, test } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { createBody, skinned } from '../../shared/humanoid'
import { useExample } from '../../test/pages.js'
import * as sim from '../sim'
import { skipPoses } from './skip-poses.js'

const open = useExample('frontier')
const [WIDTH, HEIGHT] = [720, 400]
const MIDDLE = [WIDTH / 2, HEIGHT / 2]

const isSea = (red, green, blue) => blue > red + 50 && green > red + 30 && blue < 190
const isGrass = (red, green, blue) => green > red + 10 && green > blue + 30
const isMagenta = (red, green, blue) => red > 150 && blue > 130 && green < 50
const isFlame = (red, green, blue) => red > 240 && green < 150 && blue < 60

async function visit(context, width = WIDTH, height = HEIGHT) {
  const opened = await open(context, width, height)
  const { page, play, text } = opened
  await page.addInitScript(skipPoses)
  await page.goto('./?people=100000')
  await page.waitForSelector('farfield-inspector, [role=alert]', { state: 'attached' })
  expect(opened.errors).toEqual([])
  await play(0.2)
  return {
    ...opened,
    /** Pressing a button takes a real tap, so it fails if anything covers the button. */
    async press(selector, seconds = 0.2) {
      await page.touchscreen.tap(...(await opened.middleOf(selector)))
      await play(seconds)
    },
    async metresPerPixel() {
      const [length, unit] = (await text('scale')).split(' ')
      return (length * (unit === 'km' ? 1000 : 1)) / (await page.locator('#scale').boundingBox()).width
    },
  }
}

test('the first page zooms from the map to a villager, who can be talked to, recruited and robbed', async (context) => {
  const { page, errors, play, text, figure, look, compare, touch, press, metresPerPixel } = await visit(context)
  expect((await page.request.get('/')).url()).toMatch(/\/frontier\/$/)
  expect([await page.isVisible('#loading'), await figure('live')]).toEqual([false, 0])
  expect(Math.abs((await figure('people')) - 100_000)).toBeLessThan(100)
  const map = await look()
  expect(map(isSea)).toBeGreaterThan(0.5 * WIDTH * HEIGHT)
  expect(map(isGrass)).toBeGreaterThan(0.05 * WIDTH * HEIGHT)

  // A pinch, a button and the wheel each come nearer, and none of them jumps.
  const scales = [await metresPerPixel()]
  await touch([330, 180], [370, 180])
  await touch([310, 180], [390, 180])
  await touch()
  await play(0.3)
  scales.push(await metresPerPixel())
  await press('#closer', 0.3)
  scales.push(await metresPerPixel())
  await page.mouse.move(...MIDDLE)
  while (scales.at(-1) > 0.05 && scales.length < 20) {
    await page.mouse.wheel(0, -300)
    await play(0.3)
    scales.push(await metresPerPixel())
  }
  expect(scales[0] / scales.at(-1)).toBeGreaterThan(1000)
  expect(scales.slice(1).filter((scale, i) => !(scale < scales[i] / 2 && scale > scales[i] / 5))).toEqual([])

  await press('#meet', 4)
  const name = await text('name')
  expect(await figure('live')).toBeGreaterThan(20)
  await press('#dismiss', 0.1)
  // Houses hide many of the people and the plants, and the picture is the same without those.
  const { differing, on, off } = await compare('occlusion', 'figures', 'copies')
  expect(differing).toBeLessThan(5)
  expect(on.map((count, i) => count > 20 && count < 0.8 * off[i])).toEqual([true, true])
  await page.touchscreen.tap(...MIDDLE)
  expect([await page.isVisible('#chosen'), await text('name')]).toEqual([true, name])
  await press('#talk')
  expect(await text('reply')).toContain(`${name}: "`)
  await press('#recruit')
  expect(await text('about')).toMatch(/in your band.*You have 40\./)
  const purse = Number((await text('about')).match(/(\d+) coins/)[1])
  await press('#rob')
  expect(await text('about')).toContain(`with 0 coins. You have ${40 + purse}.`)
  expect(errors).toEqual([])
})

test('a burnt granary flames, time runs on to the famine, and the chronicle leads back to it', async (context) => {
  const { page, errors, play, text, look, press, playUntil, metresPerPixel } = await visit(context)
  await press('#band', 3)
  await press('#dismiss')
  for (let times = 0; times < 3; times++) await press('#farther', 0.3)
  // The band stands on the green, and this is the ground beside it.
  await page.touchscreen.tap(MIDDLE[0] - 40, MIDDLE[1] + 15)
  const village = await text('name')
  expect(await text('about')).toMatch(/^\d+ people of \w+\. Its granary holds/)
  await press('#visit', 2)
  await press('#burn')
  expect((await look())(isFlame)).toBeGreaterThan(50)

  await press('#whole', 3)
  await press('#hurry')
  await playUntil('about', /are starving/)
  await press('#pause')
  await press('#dismiss')
  await press('#chronicle summary')
  expect(await metresPerPixel()).toBeGreaterThan(30)
  await press(`#entries button:has-text("Famine comes to ${village}")`, 3)
  expect([await text('name'), await text('about')]).toEqual([
    village,
    expect.stringMatching(/burnt, and \d+ are starving/),
  ])
  expect(await metresPerPixel()).toBeLessThan(1)
  await press('#march')
  expect(await text('reply')).toBe(`Your band sets out for ${village}.`)
  await play(0.1)
  expect(errors).toEqual([])
})

test('a battle has as many fighters from near as on the map, and the player can be hurt in it', async (context) => {
  const { page, errors, play, text, figure, press, playUntil } = await visit(context)
  const strengths = async () => [...(await text('about')).matchAll(/(\d+) of \d+/g)].map(([, left]) => Number(left))
  await press('#battle')
  await playUntil('name', /^The battle of/)
  await page.keyboard.press('p')
  const onMap = await strengths()
  await play(3)
  // Far enough back to have both bands in view.
  await page.mouse.move(...MIDDLE)
  await page.mouse.wheel(0, 110)
  await page.keyboard.press('p')
  await play(0.8)
  // Unfolding takes time, in which the fight goes on, and the card lags a little behind it.
  await page.keyboard.press('p')
  await play(0.3)
  const near = await strengths()
  expect(await figure('live')).toBeGreaterThanOrEqual(near[0] + near[1])
  for (const side of [0, 1]) expect([0, 1, 2, 3, 4, 5]).toContain(onMap[side] - near[side])
  await page.keyboard.press('p')

  await press('#join', 1)
  const unhurt = (await text('about')).match(/You can take.*/)[0]
  await play(2.5, 'ArrowUp')
  await page.keyboard.down('Space')
  // Nobody turns on the player until he has struck them.
  await playUntil('about', RegExp(`^(?!.*${unhurt})`))
  expect(errors).toEqual([])
})

test('a dropped model plays the people, and a bad file leaves them as they were', async (context) => {
  const { page, errors, play, text, look } = await visit(context, 320, 240)
  const fetched = []
  page.on('request', (request) => fetched.push(request.url()))
  const news = () => expect.poll(() => text('news'), { timeout: 60_000, interval: 20 })
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer()
    dataTransfer.items.add(new File(['no model'], '<img src=x>.glb'))
    dispatchEvent(new DragEvent('drop', { dataTransfer }))
  })
  await news().toMatch(/^<img src=x>\.glb.* The people are as they were\.$/)
  expect([await page.locator('img').count(), fetched.length > 0]).toEqual([0, true])

  const levels = [skinned(createBody({ shirt: 0xff00ff, isCoarse: true }))]
  const choose = (name, bytes) => page.setInputFiles('#model', { name, mimeType: '', buffer: Buffer.from(bytes) })
  await choose('monk.ffm', saveChain({ levels }))
  await news().toBe('monk.ffm now plays everyone. It walks with "walk", works with "hoe", and fights with "strike".')
  await choose('half.ffm', saveChain({ levels }).slice(0, 5000))
  await news().toMatch(/^half\.ffm/)
  await play(2.5, 'v')
  expect((await look())(isMagenta)).toBeGreaterThan(100)
  expect(errors).toEqual([])
})

test('the fairness panel plots what the arena plays, while the page goes on', async (context) => {
  const { page, errors, play, text, press } = await visit(context, 390, 667)
  await press('#fair')
  const before = await text('date')
  await expect.poll(() => text('runs'), { timeout: 60_000, interval: 20 }).toMatch(/: ([3-9]|\d\d+)$/)
  await play(1)
  expect(await text('date')).not.toBe(before)

  const { runs, seconds, inked, overflow } = await page.$eval('#fairness', (dialog) => {
    const canvas = dialog.querySelector('canvas')
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height)
    const shown = {
      runs: Number(dialog.querySelector('#runs').textContent.match(/\d+/)),
      seconds: [...dialog.querySelectorAll('tbody tr:last-child td')].map((cell) =>
        Number.parseFloat(cell.textContent),
      ),
      inked: [0, 2].map(
        (channel) => data.filter((value, at) => at % 4 === channel && value > data[at + 2 - 2 * channel] + 100).length,
      ),
      overflow: dialog.scrollWidth - dialog.clientWidth,
    }
    dialog.close()
    return shown
  })
  const arena = sim.createArena()
  const meanOf = (watch) =>
    Array.from({ length: runs }, (_, i) => arena.play({ sizes: [60, 58], watch, seed: i + 1 }).seconds).reduce(
      (a, b) => a + b,
    ) / runs
  expect(seconds).toEqual(['always', 'never'].map((watch) => Number(meanOf(watch).toFixed(1))))
  expect(Math.min(...inked)).toBeGreaterThan(300)
  expect([overflow, errors]).toEqual([0, []])
})

/** Runs in the page. What is wrong with the HUD's layout. */
function findFlaws() {
  const flaws = []
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility())
  const parts = shown('#hud > :not(.bottom), .bottom > *')
  for (const [i, part] of parts.entries()) {
    const box = part.getBoundingClientRect()
    const name = part.id || part.className || part.localName
    if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight)
      flaws.push(`${name} is outside`)
    if (part.scrollWidth > part.clientWidth + 1) flaws.push(`${name} overflows`)
    for (const other of parts.slice(0, i)) {
      const { left, right, top, bottom } = other.getBoundingClientRect()
      if (box.left < right && left < box.right && box.top < bottom && top < box.bottom) flaws.push(`${name} overlaps`)
    }
  }
  for (const each of shown('#hud *'))
    if (Number.parseFloat(getComputedStyle(each).fontSize) < 13) flaws.push(`${each.textContent} is tiny`)
  for (const { id, offsetHeight } of shown('#hud button')) if (offsetHeight < 44) flaws.push(`${id} is hard to tap`)
  return flaws
}

test('on a phone, upright or on its side, the text is readable and nothing overlaps', async (context) => {
  const { page, errors, play, press } = await visit(context, 390, 844)
  for (const buttons of [[], ['#meet', '#talk']]) {
    for (const button of buttons) await press(button)
    for (const [width, height] of [
      [360, 640],
      [844, 390],
      [390, 844],
    ]) {
      await page.setViewportSize({ width, height })
      await play(0.1)
      expect([width, await page.evaluate(findFlaws)]).toEqual([width, []])
    }
  }
  await page.goto('./?people=lots')
  expect(await page.textContent('[role=alert]')).toContain('The number of people')
  expect(errors).toEqual([expect.stringContaining('The number of people')])
})

function playAndHash({ createGame, createPlayer }) {
  const game = createGame({ size: 50_000 })
  const player = createPlayer(game)
  for (let i = 0; i < 30 * game.scheduler.hertz; i++) game.step(1 / game.scheduler.hertz, player())
  return game.hash()
}

test('Chromium and Node reach the same state', async (context) => {
  const { page } = await open(context)
  await addModule(page, 'sim', 'examples/frontier/sim/index.ts')
  expect(await page.evaluate(`(${playAndHash})(sim)`)).toBe(playAndHash(sim))
})
