// A copy of app/ is served by Vite's dev server, edited on disk, and played in Chromium.
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { saveChain } from '@farfield/assets'
import react from '@vitejs/plugin-react'
import { createServer } from 'vite'
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { createFolder } from '../../../release/test/project.js'
import { launchChromium } from '../../../scripts/chromium.mjs'
import config from '../../../vitest.config.ts'
import { SQUARE } from './app/view/square.js'

const folder = createFolder(afterAll)
const logged = []
let [server, browser, page] = []

beforeAll(async () => {
  browser = await launchChromium()
  if (!browser) return
  cpSync(join(import.meta.dirname, 'app'), folder, { recursive: true })
  symlinkSync(join(import.meta.dirname, '../node_modules'), join(folder, 'node_modules'))
  const bundled = ['base', 'collective', 'react', 'scheduler', 'simulation', 'soa'].map((name) => `@farfield/${name}`)
  server = await createServer({
    root: folder,
    cacheDir: join(folder, '.vite'),
    configFile: false,
    logLevel: 'silent',
    plugins: [react()],
    resolve: config.resolve,
    // Bundled ahead, as Vite does with whatever was installed from a registry.
    optimizeDeps: { include: bundled, rolldownOptions: { plugins: config.plugins } },
    server: { host: '127.0.0.1', port: 0, forwardConsole: false },
  })
  await server.listen()
  page = await browser.newPage({ viewport: { width: 200, height: 100 } })
  page.on('pageerror', (error) => logged.push(error.message))
  page.on('console', (message) => message.type() === 'error' && logged.push(message.text()))
})
afterAll(() => Promise.all([browser?.close(), server?.close()]))
beforeEach((context) => context.skip(!browser, 'no Chromium was found. Install one, or set CHROME_PATH to it.'))
afterEach(() => expect(logged.splice(0)).toEqual([]))

const open = (path) => page?.goto(server.resolvedUrls.local[0] + path)
const until = (read) => expect.poll(read, { timeout: 20_000, interval: 20 })
const inPage = (code) => () => page.evaluate(code)
const frames = (count) =>
  page.evaluate(`(async () => { for (let i = 0; i < ${count}; i++) await new Promise(requestAnimationFrame) })()`)

/** For each game that the page has made, whether it is still open. */
const openGames = inPage('games.map(({ isDisposed }) => !isDisposed)')

/** The colour at the middle of each sheep, from the left. */
const readSheep = inPage(() => {
  const canvas = document.querySelector('canvas')
  const pen = new OffscreenCanvas(64, 48).getContext('2d', { willReadFrequently: true })
  if (canvas) pen.drawImage(canvas, 0, 0)
  const names = { '255,0,0,255': 'red', '0,255,0,255': 'green', '0,0,255,255': 'blue', '0,0,0,255': 'black' }
  return [15, 32, 48].map((x) => names[pen.getImageData(x, 24, 1, 1).data] ?? 'none').join(' ')
})

describe('in StrictMode', () => {
  const show = (name, props) => page.evaluate(([name, props]) => window.show(name, props), [name, props])

  beforeAll(() => open('cases.html'))
  afterEach(async () => {
    if (!page) return
    await show('nothing')
    await until(openGames).not.toContain(true)
    await page.evaluate('games.length = 0')
  })

  test('one game is made for each mount or input, and a page outlasts its WebAssembly memories', async () => {
    const kernels = await page.evaluate(async () => {
      const seen = new Set()
      for (let i = 0; i < 150; i++) {
        for (let again = 0; again < 2; again++) window.show('bare', i % 2 ? { key: i } : { key: i - 1, level: i })
        await null
        seen.add(window.games[i].arena.kernels)
        // The list must not keep what the library has let go.
        if (i > 0) window.games[i - 1] = { isDisposed: window.games[i - 1].isDisposed }
      }
      return [...seen]
    })
    expect([kernels, await openGames()]).toEqual([['simd'], [...Array(149).fill(false), true]])
  })

  test('a render that is thrown away makes no game, and one that is hidden keeps its game', async () => {
    await show('bare', { isWaiting: true })
    expect(await openGames()).toEqual([])
    await show('bare')
    await until(openGames).toEqual([true])
    for (const props of [{ isWaiting: true }, {}, { mode: 'hidden' }, {}, { mode: 'hidden' }]) {
      await show('bare', props)
      await frames(2)
      expect(await openGames()).toEqual([true])
    }
  })

  test('a game steps with its input and the camera, is drawn, and outlasts what the canvas does with it', async () => {
    await show('flock')
    await until(inPage('games[0]?.input')).toBe('pressed')
    await page.evaluate('games[0].hurt(2)')
    await until(readSheep).toBe('green green red')
    const geometries = await page.evaluate('gl.info.memory.geometries')

    // While it is suspended, the flock stays mounted with the first game.
    await show('flock', { level: 2, isWaiting: true })
    await until(inPage('games[1]?.input')).toBe('pressed')
    expect(await openGames()).toEqual([true, true])
    await show('flock', { level: 2 })
    await until(openGames).toEqual([false, true])
    await until(readSheep).toBe('green green green')
    expect(await page.evaluate('gl.info.memory.geometries')).toBe(geometries)

    await page.evaluate('cameraX = 2')
    await until(inPage('[view.x, games[1].view.x, view.width, view.height]')).toEqual([2, 2, expect.closeTo(64), 48])
    await show('flock', { level: 2, isPaused: true })
    await frames(3)
    const steps = await page.evaluate('games[1].scheduler.time.steps')
    await frames(5)
    expect(await page.evaluate('games[1].scheduler.time.steps')).toBe(steps)
  })

  test('a crowd is listed for where the camera ends a frame, though a later component moves it', async () => {
    await page.evaluate('cameraX = 500')
    await show('flock')
    await until(inPage('games[0]?.view.x')).toBe(500)
    const triangles = await page.evaluate(async () => {
      const before = window.gl.info.render.triangles
      window.cameraX = 0
      await new Promise(requestAnimationFrame)
      return [before, window.gl.info.render.triangles]
    })
    expect(triangles).toEqual([0, 6])
  })

  test('inline props remake a crowd only when a setting changes, and its parents do not move it', async () => {
    await show('inline', { color: 0xff0000, scale: 1 })
    await until(readSheep).toBe('red red red')
    const made = await page.evaluate('meshes.length')
    await show('inline', { color: 0x0000ff, scale: 1 })
    await until(readSheep).toBe('blue blue blue')
    expect(await page.evaluate('meshes.length')).toBe(made)
    await show('inline', { color: 0x0000ff, scale: 2 })
    await until(inPage('meshes.length')).toBe(2 * made)
  })

  test('with a light, leaves behind the camera cast shadows', async () => {
    await show('wall', { hasLight: false })
    await until(readSheep).toBe('blue blue blue')
    await show('wall', { hasLight: true })
    await until(readSheep).toBe('black black black')
  })

  test('a crowd leaves out what its latest hider hides, and is not remade for a new one', async () => {
    await show('blinkered')
    await until(readSheep).toBe('green green green')
    const made = await page.evaluate('meshes.length')
    await show('blinkered', { side: 1 })
    await until(readSheep).toBe('green green none')
    await show('blinkered', { side: -1 })
    await until(readSheep).toBe('none green green')
    expect(await page.evaluate('meshes.length')).toBe(made)
  })

  test('readouts follow the game as text, and render only on a change', async () => {
    const hud = () => page.textContent('#hud')
    await show('scored')
    await until(hud).toBe('playing <b>0</b>')
    const renders = await page.evaluate('renders')
    await page.evaluate('games[0].player.score = 5')
    await until(hud).toBe('playing <b>5</b>')
    expect(await page.evaluate('renders')).toBe(renders)
    await page.evaluate('games[0].player.score = 10')
    await until(hud).toBe('won <b>10</b>')
  })

  test('a baked model, and a glTF with a file beside it, are drawn once they load', async () => {
    const [{ positions, indices }] = SQUARE.levels
    const corners = Float32Array.from([...indices].flatMap((at) => [...positions.subarray(3 * at, 3 * at + 3)]))
    const gltf = {
      asset: { version: '2.0' },
      extensionsUsed: ['KHR_materials_unlit'],
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
      materials: [{ extensions: { KHR_materials_unlit: {} } }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 6, type: 'VEC3' }],
      bufferViews: [{ buffer: 0, byteLength: 72 }],
      buffers: [{ uri: 'the%20square.bin', byteLength: 72 }],
    }
    writeFileSync(join(folder, 'the square.bin'), corners)
    writeFileSync(join(folder, 'square.gltf'), JSON.stringify(gltf))
    writeFileSync(join(folder, 'square.ffm'), saveChain(SQUARE))
    for (const url of ['square.ffm', 'square.gltf']) {
      await show('nothing')
      await show('model', { url })
      await until(readSheep).toBe('green green green')
    }
  })

  test('a missing model, and a game that is a promise, reach an error boundary with their causes', async () => {
    await show('promised')
    expect(await page.textContent('output')).toContain('returned a promise')
    await show('model', { url: 'wolf.glb' })
    await until(() => page.textContent('output')).toBe('Could not load wolf.glb: The server has no such file.')
    // Fiber reports what its own boundary catches.
    expect(logged.splice(0).filter((message) => !message.includes('wolf.glb'))).toEqual([])
  })
})

describe('under hot reload', () => {
  const status = inPage("document.querySelector('span')?.textContent")
  const present = 'games.findLast(({ isDisposed }) => !isDisposed)'
  let score = 0

  /** Returns the function that undoes it. */
  async function edit(path, from, to) {
    const text = readFileSync(join(folder, path), 'utf8')
    expect(text).toContain(from)
    // Vite's watcher passes over a second change to a file within 50 ms.
    await frames(4)
    writeFileSync(join(folder, path), text.replace(from, to))
    return () => edit(path, to, from)
  }

  /** It shows so, with the one hurt sheep and the latest score, and no other game is open. */
  async function expectKept(view, rule) {
    await until(() => status().catch(() => 'reloading')).toBe(`${view} view, ${rule} rule, score ${score}`)
    await until(readSheep).toBe('red green green')
    await until(async () => (await openGames()).filter(Boolean)).toEqual([true])
    await page.evaluate(`${present}.player.score = ${++score}`)
  }

  async function endJob() {
    await page.evaluate(`${present}.isSurveying = false`)
    const steps = await page.evaluate(`${present}.scheduler.time.steps`)
    await until(inPage(`${present}.scheduler.time.steps`)).toBeGreaterThan(steps)
  }

  async function expectLogged(pattern) {
    await until(() => logged.join('\n')).toMatch(pattern)
    await frames(2)
    return logged.splice(0)
  }

  beforeAll(async () => {
    await open('index.html')
    await page?.waitForFunction('games[0]?.rule')
    await page?.evaluate('games[0].hurt(0)')
  })

  test('a syntax error loses nothing', async () => {
    const mend = await edit('sim/game.js', 'const view =', 'const view = =')
    await page.locator('vite-error-overlay').waitFor({ state: 'attached' })
    await mend()
    await until(openGames).toEqual([false, true])
    await expectKept('first', 'first')
    logged.length = 0
  })

  test('an edit to a view keeps the very same game', async () => {
    const games = await openGames()
    await edit('view/app.jsx', 'first view', 'second view')
    await expectKept('second', 'first')
    expect(await openGames()).toEqual(games)
  })

  test('an edit to a system or a component carries the state, and no view meets the wrong game', async () => {
    await edit('sim/game.js', 'first rule', 'second rule')
    await expectKept('second', 'second')
    await edit('sim/sheep.js', 'field.u8(9) }', 'field.u8(9), age: field.f32(3) }')
    await until(inPage(`${present}.population.inspect(0).kept`)).toEqual({ health: 1, age: 3 })
    await expectKept('second', 'second')
  })

  test("a state that doesn't fit is explained once, and comes back with a migration", async () => {
    await edit('sim/sheep.js', 'health:', 'vigour:')
    expect(await expectLogged(/Vitals.health.*looks like a rename.*The state is kept/s)).toHaveLength(1)
    await until(readSheep).toBe('green green green')
    await edit('sim/game.js', 'migrations: []', "migrations: [{ renames: { 'Vitals.health': 'vigour' } }]")
    await expectKept('second', 'second')
  })

  test("a game that can't be saved goes on with its old code until it can", async () => {
    await page.evaluate(`${present}.startJob()`)
    await edit('sim/game.js', 'second rule', 'third rule')
    expect(await expectLogged(/goes on with the code from before the edit.*"survey"/)).toHaveLength(1)
    await expectKept('second', 'second')
    await endJob()
    await edit('sim/game.js', 'third rule', 'fourth rule')
    await expectKept('second', 'fourth')
  })

  test('the state outlasts a new hook, which makes React mount the component anew', async () => {
    await edit('view/app.jsx', 'Step, useGame }', 'Step, useReadout, useGame }')
    await edit('view/app.jsx', 'second view', 'third view')
    await expectKept('third', 'fourth')
    const made = (await openGames()).length
    await edit('view/app.jsx', '  if (!game)', '  useReadout(() => 0)\n  if (!game)')
    await until(openGames).toHaveLength(made + 1)
    await expectKept('third', 'fourth')
  })

  test.for([
    ['a view', 'view/flock.jsx', '  useFrame(', '  misspelt()\n  useFrame('],
    ['the game', 'sim/game.js', '  const player', '  misspelt()\n  const player'],
  ])('the state outlasts an edit that crashes %s', async ([, ...change]) => {
    const mend = await edit(...change)
    await until(openGames).not.toContain(true)
    await expectLogged(/misspelt is not defined/)
    await mend()
    await expectKept('third', 'fourth')
  })

  const reloadByEdit = () => edit('view/main.jsx', 'createRoot(document', '\ncreateRoot(document')

  test("the browser asks before an edit reloads a game that can't be saved", async () => {
    await page.mouse.click(1, 1)
    await page.evaluate(`${present}.startJob()`)
    const [dialog] = await Promise.all([page.waitForEvent('dialog'), reloadByEdit()])
    await dialog.dismiss()
    await expectLogged(/state can't be kept. Stay to go on with it.*"survey"/)
    await endJob()
    await expectKept('third', 'fourth')
  })

  test("even a state that doesn't fit outlasts an edit that reloads the page, but not a reload by hand", async () => {
    const undo = await edit('sim/game.js', 'seed: 1', 'seed: 2')
    await expectLogged(/The state is kept/)
    await Promise.all([page.waitForEvent('load'), reloadByEdit()])
    await expectLogged(/The state is kept/)
    await undo()
    await expectKept('third', 'fourth')
    // Until then, the edit is still under way.
    await page.evaluate('new Promise((resolve) => setTimeout(resolve, 100))')
    await page.reload()
    await until(status).toBe('third view, fourth rule, score 0')
  })
})
