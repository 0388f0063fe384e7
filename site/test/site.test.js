// These need the packages built. They share one build of the site.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import sirv from 'sirv'
import { afterAll, beforeAll, expect, inject, test } from 'vitest'
import { holdFrames } from '../../examples/gallery/puppet.mjs'
import { createFolder, run } from '../../release/test/project.js'
import { root } from '../../scripts/packages.mjs'
import { openPage, takePicture } from '../../test/support/chromium.js'
import { contents, titleOf } from '../contents.mjs'
import { pageOf, placeOfEntry } from '../places.mjs'
import { loadReference, placeOfExport, publicEntries } from '../reference.mjs'
import { checkLinks } from './dead-links.js'

const built = join(root, 'site/dist')
const PREFIX = '/any/path'
let server
let address

beforeAll(async () => {
  const examples = inject('builtExamples') ? ['--examples', inject('builtExamples')] : []
  // The flags spare the collector's time, since every core has a test already.
  await run(root, process.execPath, '--single-threaded-gc', '--max-semi-space-size=64', 'site/build.mjs', ...examples)
  const serve = sirv(built)
  server = createServer((request, response) => {
    request.url = request.url.startsWith(PREFIX) ? request.url.slice(PREFIX.length) : '/outside-the-site'
    serve(request, response)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  address = `http://127.0.0.1:${server.address().port}${PREFIX}/`
}, 600_000)
afterAll(() => void server?.close())

test('the site has every page and every entry, and no dead link', () => {
  const { files, links, faults } = checkLinks(built)
  expect(faults).toEqual([])

  const pages = contents().flatMap(({ pages }) => pages.map(({ file }) => pageOf(file).replace(/md$/, 'html')))
  const entries = Object.keys(publicEntries()).map((entry) => `api/${placeOfEntry(entry)}`)
  expect([...pages, ...entries].filter((file) => !files.has(`manual/${file}`))).toEqual([])
  const fromTutorial = links.filter(({ file }) => file === 'manual/tutorial/first-game.html')
  expect(pages.filter((page) => !fromTutorial.some((link) => link.address.endsWith(`/${page}`)))).toEqual([])

  const fromManual = links.filter(({ file }) => /^manual\/(?!api\/)/.test(file))
  for (const kind of [/\/api\/interfaces\/.*Options\.html$/, /\/source\/.*\.ts\.html$/, /pictures\/.*\.jpg$/])
    expect(fromManual.map((link) => link.address)).toContainEqual(expect.stringMatching(kind))
})

test('the link check finds each kind of fault', (context) => {
  const folder = createFolder(context.onTestFinished)
  mkdirSync(join(folder, 'manual/api/modules'), { recursive: true })
  writeFileSync(join(folder, 'manual/api/modules/_farfield_soa.html'), '')
  const links = [
    '<a id="here" href="./#here"></a><a href="gone.html"></a><a href="#gone"></a><a href="/index.html"></a>',
    '<img src="https://elsewhere.invalid/a.png"><a href="manual/api/modules/_farfield_soa.html"><code>Gone</code></a>',
  ]
  writeFileSync(join(folder, 'index.html'), links.join(''))
  expect(checkLinks(folder).faults).toEqual([
    'index.html: gone.html leads to no file',
    'index.html: #gone leads to no anchor',
    'index.html: /index.html leads to no file',
    'index.html: https://elsewhere.invalid/a.png is fetched from elsewhere',
    'index.html: manual/api/modules/_farfield_soa.html names Gone, which is not an export',
  ])
})

test("a link to a package's report goes to the place of the export that it names", async () => {
  const { folder, exports } = await loadReference()
  const titleAt = (text, packageName = 'soa') => {
    const [file, anchor] = placeOfExport(exports, packageName, text).split('#')
    return [readFileSync(join(folder, file), 'utf8').match(/<title>(\S+)/)[1], anchor]
  }
  expect(titleAt('createWorld()')).toEqual(['createWorld', undefined])
  expect(titleAt('WorldOptions.capacity')).toEqual(['WorldOptions', 'capacity'])
  expect(titleAt('findCells', 'spatial')).toEqual(['findCells', undefined])
  expect(titleAt('@farfield/soa/plugin')).toEqual(['@farfield/soa/plugin', undefined])
  expect(titleAt('the reference')).toEqual(['@farfield/soa', undefined])
})

test('beside the examples, the server renders a page and follows its link to an export', async (context) => {
  const script = `import { serveExamples } from './scripts/examples-site.mjs'
    import { manualServer as beside } from './site/manual-server.mjs'
    console.log((await serveExamples({ port: 0, names: ['gallery'], outDir: process.argv[2], beside })).url)`
  const outDir = createFolder(context.onTestFinished)
  const child = spawn(process.execPath, ['--input-type=module', '-', outDir], { cwd: root, stdio: ['pipe', 'pipe', 2] })
  context.onTestFinished(() => void child.kill())
  child.stdin.end(script)
  const url = String(await once(child.stdout, 'data')).trim()
  const textAt = async (path) => (await fetch(new URL(path, url))).text()

  expect(await textAt('manual')).toContain('<div id="app">')
  expect(await textAt('gallery/')).toContain('href="../manual/"')
  const [, query, name] = (await textAt('manual/reference/soa.md?import')).match(/(api\/find\?.*?text=(\w+))\\?"/)
  expect(await textAt(`manual/${query.replace('&amp;', '&')}`)).toContain(`<title>${name} |`)
})

const DESKTOP = { width: 1280, height: 600 }
const PHONE = { width: 375, height: 667 }

// A game is slow to start without a GPU, so each starts once, and the screen changes size under it.
test('on a desktop and a phone, a reader sees frontier, finds pages and exports, and plays an example', async (context) => {
  const { page, errors } = await openPage(context, { viewport: PHONE, hasTouch: true, reducedMotion: 'reduce' })
  page.setDefaultTimeout(100_000)
  page.on('request', (request) => request.url().match(`^(${address}|blob:|data:)`) || errors.push(request.url()))
  await page.addInitScript(`if (window !== top) (${holdFrames})()`)

  /** Waits for a page by its title, and checks that it fits the screen. */
  async function arriveAt(title) {
    await page.getByRole('heading', { level: 1, name: title }).waitFor()
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(page.viewportSize().width)
  }
  /** The page's example must start on the first screen, and show many colours without its HUD. Returns its frame. */
  async function play(title, example) {
    const player = await page.waitForSelector(`.player iframe[src$="/${example}/"]`)
    const frame = await player.contentFrame()
    await frame.waitForSelector('canvas')
    for (const size of [PHONE, DESKTOP]) {
      await page.setViewportSize(size)
      await arriveAt(title)
      await frame.evaluate('playFrames(3)')
      const clip = await player.boundingBox()
      expect(clip.y).toBeLessThan(size.height / 2)
      const colors = new Set()
      const count = await takePicture(page, { clip, style: '#hud { visibility: hidden }' })
      count((red, green, blue) => void colors.add(((red >> 4) << 8) | ((green >> 4) << 4) | (blue >> 4)))
      expect(colors.size).toBeGreaterThan(150)
    }
    return frame
  }
  async function search(words, result) {
    await page.getByRole('button', { name: 'Search' }).first().click()
    await page.locator('#localsearch-input').fill(words)
    await page.locator(`.result[href*="${result}"]`).first().click()
  }
  async function choose(section, file) {
    if (page.viewportSize().width === PHONE.width) await page.locator('button', { hasText: 'Menu' }).click()
    const group = page.locator('.VPSidebar .group', { has: page.getByRole('heading', { name: section, exact: true }) })
    await group.getByRole('heading').click()
    await group.getByRole('link', { name: titleOf(file), exact: true }).click()
    await arriveAt(titleOf(file))
  }

  await page.goto(address)
  await page.waitForURL(`${address}manual/`)
  const frontier = await play('Farfield', 'frontier')
  expect(await frontier.textContent('#people')).toMatch(/\d{2},\d{3},\d{3}/)

  for (const size of [DESKTOP, PHONE]) {
    await page.setViewportSize(size)
    await search('PixiJS', 'guides/2d.html')
    await arriveAt(titleOf('docs/guides/2d.md'))
    await choose('Concepts', 'docs/concepts/overview.md')
    await search('createSimulation', 'simulation.createSimulation.html')
    await arriveAt('Function createSimulation')
    const back = await page.getByRole('link', { name: 'The manual' }).evaluate((link) => link.href)
    expect(back).toBe(`${address}manual/index.html`)
    await page.goto(`${address}manual/limits.html`, { waitUntil: 'networkidle' })
  }

  await choose('Examples', 'examples/hello-lod/README.md')
  await play(titleOf('examples/hello-lod/README.md'), 'hello-lod')
  expect(errors).toEqual([])
}, 240_000)
