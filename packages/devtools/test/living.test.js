import { expect, test } from 'vitest'
import { countPixels } from '../../../test/support/chromium.js'
import { openArcade, STAGE } from './open-arcade.js'

async function openMarches(context, options) {
  const arcade = await openArcade(context, { games: 'marches' })
  await arcade.inspect('marches', options)
  await arcade.frames(3)
  return { ...arcade, address: () => arcade.page.textContent('.address') }
}

const isRoute = (red, green, blue) => red < 110 && green > 130 && blue > 200

test('a party shows its state, its route, its encounter and its history, and links lead on', async (context) => {
  const { page, errors, frames, press, rows, type, address } = await openMarches(context, { villages: 16, caravans: 0 })
  await page.evaluate(() => game.order(game.hosts[0], (host) => host.note('<i>mustered', { amount: 20 })))
  await press('Detach')
  await press('Thing')
  await type('What to find', 'new host()/0/3')
  await press('new host()/0')
  await frames(1)
  const before = await countPixels(page, isRoute, STAGE)
  await page.evaluate('game.march()')
  await frames(30)
  expect(await page.locator('.verdict p').allTextContents()).toEqual([
    'collectiveIt has 20 members, with 12 live.',
    'travellingIt arrives at 16.06 s.',
    'engagedIt is in an encounter.',
  ])
  expect(await rows()).toEqual([
    ['grain', '40'],
    ['now', '(60, 0, -30)'],
    ['4.40 s', '(80, 0, -30)'],
    ['8.90 s', '(80, 0, 60)'],
    ['16.06 s', '(-60, 0, 90)'],
    ['with', 'new host()/1'],
    ['this is side', 'a'],
    ['since', '1.90 s'],
    ['rounds', '1'],
    ['sides.0.wounds', '[1, 2]'],
    ['sides.1.cry', '<img src=x>'],
    ['1.90 s', '<b>brawl: met new host()/1'],
    ['0.40 s', 'set out for (-60, 0, 90)'],
    ['0.30 s', '<i>mustered 20'],
  ])
  expect(await page.locator('img, td b, th b, td i').count()).toBe(0)
  expect((await countPixels(page, isRoute, STAGE)) - before).toBeGreaterThan(100)

  await page.locator('button.link').first().click()
  await page.evaluate(() => game.order(game.hosts[1], (host) => host.disband()))
  await frames(2)
  expect([await address(), await page.textContent('.badge')]).toEqual(['new host()/1', 'gone'])
  expect((await rows())[0]).toEqual(['3.40 s', 'disbanded'])
  expect(errors).toEqual([])
})

test('among 200,000 settlements and 100,000 parties, a frame costs what it draws, and a click chooses one', async (context) => {
  const { page, errors, frames, press, address } = await openMarches(context, { villages: 200_000, caravans: 100_000 })
  await page.evaluate(() => {
    const { survey } = game.population
    window.most = 0
    game.population.survey = (view, time, surveyor) => {
      let heard = 0
      const collective = (...given) => {
        most = Math.max(most, ++heard)
        return surveyor.collective(...given)
      }
      survey(view, time, { ...surveyor, collective })
    }
  })
  await press('Detach')
  await page.mouse.move(300, 300)
  const chosen = new Set()
  for (let i = 0; i < 6; i++) {
    await page.mouse.wheel(0, 800)
    await frames(1)
    for (let x = 100; i === 2 && x < 200; x += 20) {
      await page.mouse.click(x, 200)
      if (await page.locator('.address').count()) chosen.add(await address())
    }
  }
  expect([...chosen].filter((each) => /^(land|new caravan)\(\)\/\d+$/.test(each)).length).toBeGreaterThan(1)
  const heard = await page.evaluate('most')
  expect([heard > 500, heard < 12_000, errors]).toEqual([true, true, []])
})
