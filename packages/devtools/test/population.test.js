import { expect, test } from 'vitest'
import { countPixels } from '../../../test/support/chromium.js'
import { openArcade, STAGE } from './open-arcade.js'

async function openHamlets(context, hamlets) {
  const arcade = await openArcade(context, { games: 'hamlets' })
  const { page, press, type, frames, rows } = arcade
  await arcade.inspect('hamlets', { hamlets })
  await frames(3)
  return {
    ...arcade,
    /** Types the address of what an expression gives, and returns the rows of its report by their first cells. */
    async find(expression) {
      await press('Thing')
      await type('What to find', await page.evaluate(`game.population.textOf(${expression})`))
      return Object.fromEntries((await rows()).reverse().map(([name, ...cells]) => [name, cells]))
    },
    why: () => page.textContent('.verdict p'),
  }
}

test('a leaf shows its nested and optional values, and its collective, as text', async (context) => {
  const { page, errors, frames, press, rows, find, why } = await openHamlets(context, 100)
  const [home, other] = await page.evaluate('game.addresses')
  await page.evaluate('window.far = game.folk()[1][4]; game.ail(far)')
  await frames(1)
  // The change is past the part of the list that is shown.
  const days = `[${'1, '.repeat(16)}and 24 more]`
  expect(await find('far')).toMatchObject({
    days: [days, days],
    collective: [other],
    'Purse.coins': ['6', '10'],
    'Purse.debt': ['3', '='],
    'Self.name': ['"<img src=x>"', '='],
    'Self.trade': ['<b>cook', '='],
    'Self.door': ['[1, 2]', '='],
    'Self.spouse': [`${other}/5`, '='],
    Sick: ['yes', '–'],
    Hat: ['–', '='],
    '0.40 s': [`Purse.coins 10 → 6, Sick – → yes, days ${days} → ${days}`],
  })
  expect(await page.locator('img, td b').count()).toBe(0)

  await page.evaluate(() => {
    window.near = game.population.observers[0].live()[0]
    const { entity } = game.population.explain(near)
    game.soak(entity)
    game.pay(entity, 25)
  })
  expect(await find('near')).toMatchObject({
    collective: [home],
    'Purse.coins': ['35', '10'],
    'Wet.litres': ['2', '–'],
  })
  await press('Ledger')
  expect(await rows()).toEqual(
    expect.arrayContaining([
      ['effects', '-4'],
      ['writes', '25'],
      ['net', '21'],
    ]),
  )

  const band = await page.evaluate('game.population.textOf(window.band = game.gather())')
  await page.evaluate('game.population.join(near, band); game.population.join(far, near)')
  expect((await find('near')).collective).toEqual([band])
  expect((await find('far')).inside).toEqual([await page.evaluate('game.population.textOf(near)')])
  expect(await find('game.population.referenceTo(game.addresses[0])')).toEqual({ sacks: ['40', '='] })
  expect(await why()).toMatch(/^collectiveIt has 49 members, with \d+ live\.$/)
  await find('band')
  await page.evaluate('game.population.dissolve(band)')
  await frames(2)
  expect([await why(), await page.locator('.problem:not(:empty)').count(), errors]).toEqual([
    'goneIt was dissolved, or its chunk has left memory.',
    0,
    [],
  ])
})

test('it says who wants a leaf and what held it back, and tunes only what has an effect', async (context) => {
  const { page, errors, frames, press, rows, type, find, why } = await openHamlets(context, 100)
  const knobs = () => page.locator('.knob > span').allTextContents()
  const always = ['Dwell, in seconds', 'Margin', 'Most changes a step']
  await page.evaluate('window.left = game.folk()[0].find((each) => game.population.inspect(each).entity === 0)')
  const metres = await page.evaluate(() => {
    const { x, y, z } = game.population.inspect(left).position
    return Math.hypot(x - game.view.x, y - game.view.y, z - game.view.z)
  })
  expect(await find('left')).toMatchObject({
    'wanted by': ['view 0'],
    metres: [String(Number(metres.toPrecision(3)))],
    attention: ['0'],
    limit: ['budget'],
  })
  expect(await why()).toContain("It is wanted by view 0, but the population's budget of 30 is full.")
  expect(await page.locator('.gauge').count()).toBe(0)

  await press('Tune')
  expect(await knobs()).toEqual(['Most live', ...always])
  expect(await page.textContent('main')).toContain("its thresholds can't be tuned here")
  await type('Most live: budget', 100)
  await page.evaluate(() => {
    const position = { ...game.population.group(game.addresses[1]).pose }
    window.ear = game.population.observe({ name: '<i>ear', position, range: 30, budget: 5, minimum: 2 })
  })
  await frames(3)
  expect(await knobs()).toEqual(['Most live', 'Most live for <i>ear', ...always])
  await type('Most live for <i>ear: budget', 8)
  await frames(3)
  await press('Ledger')
  expect(await rows()).toEqual(
    expect.arrayContaining([
      ['view 0', 'rule', '50', 'shared', '0'],
      ['<i>ear', 'rule', '8', '8', '2'],
      ['live', '58'],
    ]),
  )
  expect(await find('game.folk()[1].find((each) => !ear.live().includes(each))')).toMatchObject({
    'wanted by': ['<i>ear'],
    limit: ["observer's budget"],
  })
  expect(await why()).toContain("but that observer's budget of 8 is full")

  await page.evaluate('ear.dispose()')
  await frames(2)
  expect(await why()).toContain('No observer wants it.')
  await press('Tune')
  expect([await knobs(), errors]).toEqual([['Most live', ...always], []])

  // A budget past the world's capacity, which is the first budget and 1,024 more, is not what holds leaves back.
  await page.evaluate('game.population.observe({ position: game.view, range: 5000 })')
  await type('Most live: budget', 4000)
  await frames(22)
  expect(await page.textContent('.knob .problem')).toContain('capacity has room for only 1,054 live leaves')
  await page.evaluate(() => {
    const isHeldBack = (leaf) => game.population.explain(leaf).isDenied
    window.outside = [...game.population.references()].find(isHeldBack)
  })
  expect((await find('outside')).limit).toEqual(['capacity'])
  expect(await why()).toContain("but the world's capacity has room for only 1,054 live leaves")
  await press('Ledger')
  expect(await rows()).toEqual(
    expect.arrayContaining([
      ['live', '1,054'],
      ['room in the world', '1,054'],
    ]),
  )
})

test('a billion leaves, all in the picture, cost a frame no more than it draws', async (context) => {
  const { page, errors, frames, press, find, why } = await openHamlets(context, 20_000_000)
  await page.evaluate(() => {
    const { population } = game
    const { survey } = population
    window.most = 0
    population.survey = (view, time, surveyor) => {
      let heard = 0
      const counted = Object.entries(surveyor).map(([name, hear]) => [
        name,
        (...given) => {
          most = Math.max(most, ++heard)
          // It would otherwise hang the page.
          if (heard > 100_000) throw new Error('The survey does not stop.')
          return hear(...given)
        },
      ])
      survey(view, time, Object.fromEntries(counted))
    }
  })
  const isDrawn = (red, _, blue) => blue > 60 && blue > red
  for (const mode of ['Pick', 'Detach']) {
    await press(mode)
    await frames(3)
  }
  await page.mouse.move(300, 300)
  for (let i = 0; i < 8; i++) {
    await page.mouse.wheel(0, 800)
    await frames(1)
  }
  const withBounds = await countPixels(page, isDrawn, STAGE)
  await press('bounds')
  await frames(1)
  expect(withBounds - (await countPixels(page, isDrawn, STAGE))).toBeGreaterThan(5000)
  const heard = await page.evaluate('most')
  expect([heard > 500, heard < 20_000]).toEqual([true, true])
  await find("game.population.referenceTo('land()')")
  expect([await why(), errors]).toEqual([expect.stringContaining('20,000,000 members'), []])
})
