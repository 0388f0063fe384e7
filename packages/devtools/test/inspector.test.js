import { join } from 'node:path'
import { PerspectiveCamera, Vector3 } from 'three'
import { build } from 'vite'
import { expect, test } from 'vitest'
import { createGame as createManor } from '../../../examples/manor/sim'
import { root } from '../../../scripts/packages.mjs'
import { countPixels } from '../../../test/support/chromium.js'
import config from '../../../vitest.config.ts'
import { addInspector } from '../src'
import { Recording } from '../src/inspector/recording'
import { startSession } from '../src/inspector/session'
import { numberIn, openArcade, SCREEN, STAGE } from './open-arcade.js'

const isRed = (red, green, blue) => red > 150 && green < 0.5 * red && blue < 0.6 * red
const isBlue = (red, green, blue) => blue > 110 && red < 0.5 * blue && green > 0.6 * blue

/** Where three.js would draw a point. */
function pixelOf(view, { x, y, z }) {
  const camera = new PerspectiveCamera((view.fieldOfView * 180) / Math.PI, SCREEN.width / SCREEN.height, 1, 1e5)
  camera.position.set(view.x, view.y, view.z)
  camera.quaternion.set(view.qx, view.qy, view.qz, view.qw)
  camera.updateMatrixWorld()
  const at = new Vector3(x, y, z).project(camera)
  return { x: ((at.x + 1) * SCREEN.width) / 2, y: ((1 - at.y) * SCREEN.height) / 2, isAhead: at.z < 1 }
}

test("its plots, ledger, picking, pausing and tuning agree with base defender's own figures", async (context) => {
  const { page, errors, press, buttonOf, frames, inspect, legendOf, rows, type } = await openArcade(context)
  const census = () => page.evaluate(() => game.population.census())
  await inspect('defender', { size: 5000, budget: 250 })
  await frames(70)
  const before = await page.evaluate(() => {
    window.changes = 0
    game.tickRates.onExit((_, __, to) => to !== 255 && window.changes++)
    const totals = game.scheduler.systems.map(({ name, timing }) => [name, timing.total])
    return { totals, ...game.population.census() }
  })
  await frames(10)
  const now = await census()
  expect(Math.min(now.denied, now.mementoBytes, now.dead)).toBeGreaterThan(0)
  expect(await legendOf('Leaves · population')).toEqual({
    live: now.live,
    folded: now.folded,
    dead: now.dead,
    budget: 250,
  })
  expect(await legendOf('Memento bytes')).toEqual({ 'in memory': now.mementoBytes })
  expect(await legendOf('Budget denials')).toEqual({ population: now.denied })
  expect(Object.values(await legendOf('Count per level · tickRates'))).toEqual(
    await page.evaluate('[...game.tickRates.counts]'),
  )
  const changes = {
    unfolds: now.unfolds - before.unfolds,
    folds: now.folds - before.folds,
    tickRates: await page.evaluate('changes'),
  }
  expect(await legendOf('Transitions')).toEqual(changes)
  expect(changes.unfolds + changes.tickRates).toBeGreaterThan(0)
  const times = await legendOf('Time per system')
  const totals = await page.evaluate(() => game.scheduler.systems.map(({ timing }) => timing.total))
  expect(Math.max(...totals)).toBeGreaterThan(0)
  for (const [i, [name, total]] of before.totals.entries())
    expect(times[name], name).toBeCloseTo((totals[i] - total) / 50, 2)

  await press('Ledger')

  const ledger = await rows()
  const figures = ledger.map(([name, ...cells]) => [name, ...cells.map(numberIn)])
  expect(figures).toEqual(expect.arrayContaining(Object.entries(now)))

  // A real click, which must leave the keyboard with the game.
  await buttonOf('Pause').click()
  await page.evaluate('player = undefined')
  const steps = await page.evaluate('game.scheduler.time.steps')
  await page.keyboard.press('Space')
  await frames(3)
  expect(await page.evaluate('[inspector.isPaused, game.scheduler.time.steps]')).toEqual([true, steps])
  await press('Step')
  await press('Step')
  await frames(3)
  expect(await page.evaluate('game.scheduler.time.steps')).toBe(steps + 2)

  await press('Pick')
  const { view, leaves } = await page.evaluate(() => ({
    view: game.view,
    leaves: [...game.population.references()].flatMap((reference) => {
      const { status, entity } = game.population.explain(reference)
      const isShown = status === 'implicit' || (entity && game.tickRates.level[entity] === 0)
      const position =
        isShown && (entity ? arcade.positionOf(game, entity) : game.population.inspect(reference).position)
      return isShown ? [{ address: game.population.textOf(reference), status, entity, position }] : []
    }),
  }))
  const seen = leaves
    .map((leaf) => ({ ...leaf, ...pixelOf(view, leaf.position) }))
    .filter(({ x, y, isAhead }) => isAhead && x > 0 && x < STAGE.width && y > 60 && y < 540)
  const roomAround = (leaf) =>
    Math.min(...seen.map((other) => (other === leaf ? 1e9 : Math.hypot(other.x - leaf.x, other.y - leaf.y))))
  for (const status of ['implicit', 'live']) {
    const [, leaf] = seen
      .filter((each) => each.status === status)
      .map((each) => [roomAround(each), each])
      .sort(([a], [b]) => b - a)[0]
    await page.mouse.click(leaf.x, leaf.y)
    expect(await page.textContent('.address')).toBe(leaf.address)
    expect(await page.textContent('.badge')).toMatch(status)
    expect(await rows()).toContainEqual(['lostWing', expect.stringMatching(/^(none|left|right)$/), expect.anything()])
    expect(await rows()).toContainEqual(['isRaider', expect.stringMatching(/^(true|false)$/), '='])
    if (status !== 'live') continue
    const { threshold } = await page.evaluate((entity) => game.tickRates.explain(entity), leaf.entity)
    expect(await page.locator('.verdict').last().textContent()).toContain(
      `level 0Its distance of ${Math.round(threshold.value)} is`,
    )
  }

  // The chosen aircraft's story is told by the game too.
  await page.evaluate(() => {
    const { population, tickRates, scheduler } = game
    const reference = population.referenceTo(
      document.querySelector('farfield-inspector').shadowRoot.querySelector('.address').textContent,
    )
    const isIt = (entity) => population.referenceTo(entity) === reference
    const note = (text) => story.unshift([`${scheduler.time.now.toFixed(2)} s`, text])
    window.story = []
    population.onUnfold((entity) => isIt(entity) && note(`unfolded as entity ${entity}`))
    population.onExit((entity, reason) => isIt(entity) && note(reason))
    tickRates.onEnter((entity, level, from) => from !== 255 && isIt(entity) && note(`level ${from} → ${level}`))
    game.step(0, { yaw: 0, pitch: 0, fire: false })
    population.pin(reference)
    window.unpin = () => population.unpin(reference)
  })
  await press('Pause')
  await press('Tune')
  await type('Most live: budget', 0)
  await type('distance 0 ↔ 1: enter', 1)
  await type('distance 0 ↔ 1: exit', 2)
  await frames(10)
  expect(await page.evaluate('[game.population.census().live, game.tickRates.counts[0]]')).toEqual([1, 0])
  await page.evaluate('unpin()')
  await frames(3)
  await press('Reset Most live')
  await type('Unfold at, in pixels: exit', 99)
  expect(await page.textContent('.problem:not(:empty)')).toMatch(/at most unfold.enter, which is 3.2, but is 99/)
  await page.getByLabel('Unfold at, in pixels', { exact: true }).fill('1')
  expect(await page.evaluate('[game.population.unfold, game.population.budget]')).toMatchObject([
    { enter: 6.4, exit: 5.2 },
    250,
  ])
  await press('Thing')
  const story = await page.evaluate('story')
  expect(story.map(([, text]) => text)).toEqual(['folded', 'level 0 → 1'])
  expect((await rows()).slice(0, 2)).toEqual(story)

  await type('What to find', 'nonsense')
  expect(await page.textContent('.problem:not(:empty)')).toMatch(/"nonsense" is not an address/)
  await type('What to find', leaves.at(-1).address)
  expect(await page.textContent('.address')).toBe(leaves.at(-1).address)

  // A restart is followed, still paused, and folding lets go of everything.
  await press('Pause')
  await page.evaluate(
    'game.dispose(); game = arcade.SIMS.defender.createGame({ size: 700 }); arcade.frames(1, () => {})',
  )
  await press('Ledger')
  await frames(2)
  expect([await page.evaluate('game.scheduler.time.steps'), (await rows())[0]]).toEqual([0, ['initial', '700']])
  await page.locator('body').press('Backquote')
  await frames(2)
  expect(await page.evaluate('[game.scheduler.time.steps, game.scheduler.isTimed, arcade.requests.size]')).toEqual([
    10,
    false,
    0,
  ])
  expect([await buttonOf('Open the inspector').isVisible(), errors]).toEqual([true, []])
})

test('it shows what each game has, and changes no hash or save', async (context) => {
  const { page, errors, press, frames, inspect, namesIn, legendOf, type, rows } = await openArcade(context)
  const [tabs, crowd] = [
    ['Plots', 'Ledger', 'Thing', 'Tune'],
    ['frustum', 'ranges', 'things', 'ghosts', 'bounds'],
  ]
  const small = tabs.filter((tab) => tab !== 'Ledger')
  const games = {
    defender: [{ size: 3000, budget: 200 }, tabs, crowd],
    bazaar: [{ size: 2000 }, tabs, crowd],
    city: [{ size: 16 }, tabs, [...crowd, 'chunks']],
    circuit: [{}, small, ['things']],
    barter: [{}, tabs, crowd],
    manor: [{ size: 24, budget: 3 }, tabs, [...crowd, 'cells', 'portals']],
  }
  for (const [name, [options, ownTabs, layers]] of Object.entries(games)) {
    await inspect(name, options)
    await page.evaluate(
      ([name, options]) => {
        window.twin = arcade.SIMS[name].createGame(options)
        const play = arcade.SIMS[name].createPlayer(twin)
        window.playBoth = () => {
          for (let i = 0; i < 8; i++) [game.step(0.2, player()), twin.step(0.2, play())]
        }
      },
      [name, options],
    )
    if (layers.length > 0) await press('Detach')
    expect([await namesIn('.tabs'), await namesIn('.tools .chips')], name).toEqual([ownTabs, layers])
    for (const tab of ownTabs) {
      await press(tab)
      // Explaining a leaf on every frame must change nothing either.
      if (tab === 'Thing' && ownTabs === tabs) {
        const address = await page.evaluate('game.population.textOf([...game.population.references()][1])')
        await page.getByLabel('Where to look').selectOption('population')
        await type('What to find', address)
        expect(await page.textContent('.address')).toBe(address)
      }
      await page.evaluate('arcade.frames(2, playBoth)')
    }
    const [mine, its] = await page.evaluate(() =>
      [game, twin].map((each) => [each.hash(), each.scheduler.time.steps, JSON.stringify(each.save?.())]),
    )
    expect(mine, name).toEqual(its)
    expect(mine[1]).toBeGreaterThan(50)
    await press('Plots')
    if (name === 'city') {
      const joined = await page.evaluate('game.stream.chunks.filter(({ isJoined }) => isJoined).length')
      expect((await legendOf('Chunks · stream')).joined).toBe(joined)
      await page.mouse.click(100, 450)
      expect(await page.textContent('.address')).toMatch(/^chunk|\//)
    }
    if (name === 'bazaar') {
      const accounts = await page.evaluate(() => {
        const [heap] = game.population.kinds.filter(({ conserve }) => conserve.length > 0)
        const still = { x: 0, y: 0, z: 0 }
        game.population.create(heap, { position: still, velocity: still }, { [heap.conserve[0]]: 7 })
        return Object.values(game.population.ledger())
      })
      await press('Ledger')
      const byCause = Object.keys(accounts[0]).map((cause) => [cause, ...accounts.map((each) => String(each[cause]))])
      expect([accounts[0].born >= 7, await rows()]).toEqual([true, expect.arrayContaining(byCause)])
    }
    if (name === 'barter') {
      await press('Thing')
      await press('menu')
      const { level, reason } = await page.evaluate('game.menu.explain()')
      expect([await page.textContent('.badge'), await rows()]).toEqual([
        `level ${level}`,
        expect.arrayContaining([['reason', reason]]),
      ])
    }
  }

  const { awake, denied, population, id, rank } = await page.evaluate(() => {
    const id = game.awake.cells[game.awake.count - 1]
    const population = game.population.census().denied
    return { awake: game.awake.count, denied: game.levels.budget.denied, population, id, ...game.levels.explain(id) }
  })
  expect([await legendOf('Cells'), await legendOf('Budget denials')]).toEqual([
    { awake },
    { levels: denied, population },
  ])
  await press('Thing')
  await page.getByLabel('Where to look').selectOption('levels')
  await type('What to find', id)
  expect(await page.textContent('.verdict')).toContain(`ranks ${rank} in a budget that is full`)
  await page.evaluate(
    'for (let i = 0; i < game.cells.portalCount; i++) game.cells.setOpen(i, false); arcade.frames(1, () => {})',
  )
  // Denied leaves are red too.
  for (const layer of ['ghosts', 'bounds', 'things']) await press(layer)
  await page.evaluate('arcade.frames(1, () => {})')
  for (const [layer, hasColor] of [
    ['portals', isRed],
    ['cells', isBlue],
  ]) {
    expect(await countPixels(page, hasColor, STAGE), layer).toBeGreaterThan(20)
    await press(layer)
    await page.evaluate('arcade.frames(1, () => {})')
    expect(await countPixels(page, hasColor, STAGE), layer).toBe(0)
  }

  // With no awake cells of its own, the manor's are those of its door sight.
  await inspect('manorByDoors', { size: 24 })
  await press('Plots')
  const counts = new Set()
  for (const isOpen of [false, true]) {
    await page.evaluate((open) => {
      for (let i = 0; i < game.cells.portalCount; i++) game.cells.setOpen(i, open)
      return arcade.frames(2, () => game.step(0.1))
    }, isOpen)
    const count = await page.evaluate('game.awake.count')
    expect(await legendOf('Cells')).toEqual({ awake: count })
    counts.add(count)
  }
  expect(counts.size).toBe(2)

  await page.evaluate(async () => {
    inspector.dispose()
    window.game = { ...(await arcade.createForest({ size: 3000 })), step: () => game.look(0) }
    game.settings.error = 0.05
    game.look(0)
    await arcade.addInspector(game).open()
  })
  await frames(1)
  const { things, proxies } = await page.evaluate(
    '({ things: game.walk.things.map(({ count }) => count), proxies: game.walk.proxies.count })',
  )
  const [near, ...merged] = Object.values(await legendOf('Count per level · proxies'))
  const sum = (counts) => counts.reduce((total, count) => total + count)
  expect([near, sum(merged), await namesIn('.bar')]).toEqual([sum(things), proxies, ['Play', 'Pick', 'Detach']])
  expect([proxies > 0, errors]).toEqual([true, []])
})

test('it shows what an occluder or found cells hide, before their first view and after it', async (context) => {
  const { page, errors, press, frames, rows, namesIn } = await openArcade(context)
  const open = (part) =>
    page.evaluate((part) => {
      window.inspector?.dispose()
      const { camera } = arcade.createPosts()
      // Seen from above, a roof covers the first four of ten posts.
      const roof = { positions: [-2, 5, -9, 17, 5, -9, 17, 5, 9, -2, 5, 9], indices: [0, 1, 2, 0, 2, 3] }
      window.game = {
        camera: Object.assign(camera, { width: 1000, height: 600 }),
        hider: arcade[part](roof),
        step() {},
      }
      window.inspector = arcade.addInspector(game)
      return inspector.open()
    }, part)
  const cull = () =>
    page.evaluate(() => {
      const [x, zeros] = [5, 0].map((gap) => Float64Array.from({ length: 11 }, (_, i) => (i < 10 ? i * gap : 500)))
      game.hider.cull(game.camera, { x, y: zeros, z: zeros, radius: 0.5 }, 11, new Uint32Array(11))
      return arcade.frames(2)
    })

  await open('createOccluder')
  await frames(2)
  expect(await rows()).toEqual([])
  await cull()
  expect((await rows()).join(' ')).toBe('given,11 outside the frustum,1 behind walls,4 listed,6')
  const covered = await page.$eval('canvas.picture', (canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height)
    return data.filter((red, i) => i % 4 === 0 && red === data[i + 2]).length / (data.length / 4)
  })
  expect(covered).toBeCloseTo((19 * 18) / (100 * 60), 2)

  await open('findCells')
  await frames(2)
  expect(await namesIn('.tabs')).toContain('Occlusion')
  await press('Occlusion')
  await cull()
  const { reached, rejected } = Object.fromEntries(await rows())
  expect([reached > 0, Number(reached) + Number(rejected), errors]).toEqual([
    true,
    await page.evaluate('game.hider.cellCount'),
    [],
  ])
})

test('it works by touch, and names stay text', async (context) => {
  const viewport = { width: 620, height: 900 }
  const { page, errors, buttonOf, frames, inspect, legendOf, type } = await openArcade(context, {
    viewport,
    hasTouch: true,
  })
  const counts = () => page.evaluate("[...game['<b>posts'].counts]")
  await inspect('posts')
  await page.evaluate(
    "inspector.fold(); game.camera.z = 25; addEventListener('pointerdown', () => { window.isHeard = true })",
  )
  await buttonOf('Open the inspector').tap()
  await buttonOf('Pick').tap()
  await frames(2)
  expect(Object.keys(await legendOf('Time per system'))).toEqual(['<img src=x>'])
  await page.touchscreen.tap(310 + (15 - 30) * 10 + 12, 450 - 250)
  expect([await page.textContent('.address'), await page.textContent('.verdict p')]).toEqual([
    '<b>posts[3]',
    'level 1Its <i>x of 15 is below the band from 30.4 to 33.6.',
  ])

  await buttonOf('Tune').tap()
  expect(await counts()).toEqual([3, 4, 3])
  await type('<i>x 0 ↔ 1: exit', 40)
  expect(await page.textContent('.problem:not(:empty)')).toMatch(/must lie wholly below threshold 1/)
  await type('heat 0 ↔ 1: exit', -2)
  await type('heat 0 ↔ 1: enter', -1)
  await frames(1)
  expect(await counts()).toEqual([10, 0, 0])
  await buttonOf('Reset heat 0 ↔ 1').tap()
  await frames(1)
  expect(await counts()).toEqual([3, 4, 3])

  // A box that is taken away with text in it reports a blur, in the middle of a render.
  await page.getByLabel('heat 0 ↔ 1: exit').fill('4')
  await page.evaluate("window.posts = game['<b>posts']; delete game['<b>posts']")
  await frames(1)
  await page.evaluate("game['<b>posts'] = posts; game.more = arcade.createPosts()['<b>posts']; 0")
  await frames(1)
  expect(await page.locator('aside').count()).toBe(1)

  // It looks where it says, though the game lost that part for a while.
  await buttonOf('Thing').tap()
  await page.getByLabel('Where to look').selectOption('more')
  for (const change of ['delete game.more', "game.more = arcade.createPosts()['<b>posts']"]) {
    await page.evaluate(`void (${change})`)
    await frames(1)
    await type('What to find', 2)
    expect(await page.textContent('.address')).toBe(`${await page.getByLabel('Where to look').inputValue()}[2]`)
  }

  await buttonOf('Detach').tap()
  await frames(1)
  const gridOf = async () => numberIn(/grid ([\d.,]+) m/.exec(await page.textContent('.key'))[1])
  const wide = await gridOf()
  const session = await page.context().newCDPSession(page)
  const pinch = (type, ...gaps) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: gaps.map((gap) => ({ x: 310 + gap, y: 200 })) })
  await pinch('touchStart', -25, 25)
  await pinch('touchMove', -250, 250)
  await pinch('touchEnd')
  await frames(1)
  expect(await gridOf()).toBe(wide / 10)
  expect([await page.locator('img').count(), await page.evaluate('window.isHeard'), errors]).toEqual([0, undefined, []])
})

test('the detached camera frames the rooms around, and not the servants that a portal shows from afar', () => {
  const game = createManor()
  game.step(0.1)
  const { subjects, stop } = startSession(game)
  const { x, z } = game.walker.eye
  const gaps = [...game.population.references()]
    .filter((reference) => game.population.explain(reference).status === 'live')
    .map((reference) => game.population.inspect(reference).position)
    .map((position) => Math.hypot(position.x - x, position.z - z))
  const reach = Math.max(...subjects.map((subject) => subject.reach?.() ?? 0))
  stop()
  expect(Math.max(...gaps)).toBeGreaterThan(100)
  expect(reach).toBeGreaterThan(Math.min(...gaps))
  expect(reach).toBeLessThan(60)
})

test('a series that starts after another has ended gets a colour of its own', () => {
  const recording = new Recording()
  for (const [step, labels] of ['ab', 'b', 'b', 'bc'].entries()) {
    const measure = (plot) => [...labels].map((label) => plot({ title: 'Jobs', rank: 0 }, label, 0))
    recording.add([{ measure }], step, step)
  }
  const { series } = recording.charts.get('Jobs')
  expect([...series.keys()]).toEqual(['b', 'c'])
  expect(series.get('c').color).not.toBe(series.get('b').color)
})

test('until it is opened, a page loads only its button, and never the editor', async () => {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    plugins: config.plugins,
    resolve: config.resolve,
    build: { write: false, lib: { entry: join(root, 'packages/devtools/src/index.ts'), formats: ['es'] } },
  })
  const modulesOf = (chunk) =>
    [chunk, ...output.filter(({ fileName }) => chunk.imports.includes(fileName))].flatMap(({ moduleIds }) => moduleIds)
  const eager = modulesOf(output.find(({ isEntry }) => isEntry))
  expect(eager.filter((file) => /inspector\/[^/]+$/.test(file))).toEqual([expect.stringMatching(/add-inspector.ts$/)])
  expect(eager.filter((file) => /node_modules/.test(file))).toEqual([])
  const all = output.flatMap(({ moduleIds }) => moduleIds).map((file) => file.replace(root, ''))
  expect(
    all.filter((file) => /src\/editor|esbuild|packages\/(actors|webgl2|collective|spatial|stream)/.test(file)),
  ).toEqual([])
})

test('it refuses what is not a game, and a place with no page', () => {
  expect(() => addInspector(undefined)).toThrow(/needs a game.* got undefined/)
  expect(() => addInspector({})).toThrow(/needs a page/)
})
