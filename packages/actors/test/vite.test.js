import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { actorFilesPlugin } from '@farfield/actors/vite'
import { build, createServer } from 'vite'
import { expect, test, vi } from 'vitest'
import { openPage } from '../../../test/support/chromium.js'
import config from '../../../vitest.config.ts'
import { fromMemory } from './maps.js'
import { fixture, libraryOf } from './support.js'

const templates = (points) => `<templates>
  <template name="Orc"><component name="Health"><attr name="Points" type="int" value="${points}" max="999"/></component></template>
</templates>`

const layout = (more = '') => `<layout>
  <actor id="untouched" template="Orc"/>
  <actor id="explicit" template="Orc"><component name="Health"><attr name="Points" value="100"/></component></actor>
  <actor id="wounded" template="Orc"/>${more}
</layout>`

const game = `
import { library, onUpdate } from 'virtual:farfield/actors'
import { createCatalog, createStage } from '@farfield/actors'
import { createWorld, defineComponent, field, queryOf } from '@farfield/soa'

const Health = defineComponent('Health', { points: field.i16() })
const world = createWorld()
const catalog = createCatalog(library, { components: [Health] })
createStage(world, catalog).load('camp')
onUpdate(catalog.update)
const orcs = queryOf(world, [Health])
const [{ points }] = orcs.columns
import.meta.hot?.on('marker', () => (window.isMarked = true))
window.wound = () => (points[orcs.ids()[2]] -= 40)
setInterval(() => (document.querySelector('p').textContent = Array.from(orcs.ids(), (orc) => points[orc]).join()), 10)
`

function project(context) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'farfield-actors-')))
  context.onTestFinished(() => rmSync(root, { recursive: true }))
  const save = (file, text) => writeFileSync(join(root, file), text)
  mkdirSync(join(root, 'data/levels'), { recursive: true })
  save('index.html', '<link rel="icon" href="data:,"><p></p><script type="module" src="game.js"></script>')
  save('game.js', game)
  save('data/orcs.xml', templates(100))
  save('data/levels/camp.xml', layout())
  const plugins = [...config.plugins, actorFilesPlugin({ folder: 'data' })]
  return { root, save, options: { root, configFile: false, logLevel: 'silent', plugins, resolve: config.resolve } }
}

test('saving a file updates running actors, and a broken one shows its error while the game goes on', async (context) => {
  const { page, errors } = await openPage(context)
  const { save, options } = project(context)
  const server = await createServer({ ...options, server: { host: '127.0.0.1', port: 0 } })
  context.onTestFinished(() => server.close())
  await server.listen()
  const shows = (text) => expect.poll(() => page.textContent('p'), { timeout: 30_000 }).toBe(text)
  const overlay = page.locator('vite-error-overlay')

  save('data/orcs.xml', templates('ten'))
  await page.goto(server.resolvedUrls.local[0])
  expect(await overlay.locator('.message-body').textContent()).toMatch('orcs.xml:2:')
  save('data/orcs.xml', templates(100))
  await shows('100,100,100')
  errors.length = 0

  await page.evaluate('wound()')
  save('data/orcs.xml', templates(150))
  await shows('150,100,60')

  save('data/orcs.xml', templates(5000))
  expect(await overlay.locator('.message-body').textContent()).toMatch(
    /orcs.xml:2:\d+: error: Health.Points is out of range/,
  )
  await page.evaluate('wound()')
  await shows('150,100,20')

  save('data/orcs.xml', templates(200))
  save('data/levels/camp.xml', layout('<actor id="new" template="Orc"/>'))
  await shows('200,100,20,200')
  expect([await overlay.count(), errors]).toEqual([0, []])

  await page.goto('about:blank')
  await expect.poll(() => server.ws.clients.size).toBe(0)
  const [logged, sent] = [vi.spyOn(server.config.logger, 'error'), vi.spyOn(server.ws, 'send')]
  save('data/orcs.xml', templates(5000))
  await vi.waitFor(() => expect(logged).toHaveBeenCalled(), 15_000)
  save('data/orcs.xml', templates(300))
  await vi.waitFor(() => expect(sent).toHaveBeenCalledWith('virtual:farfield/actors', expect.anything()), 15_000)
  // The marker reaches the page after anything that Vite has kept for it.
  await page.goto(server.resolvedUrls.local[0])
  await shows('300,100,300,300')
  await expect.poll(() => server.ws.clients.size).toBe(1)
  server.ws.send({ type: 'custom', event: 'marker' })
  await page.waitForFunction('window.isMarked')
  expect(await overlay.count()).toBe(0)
})

test("a build holds the actors, but no parser and no path of the builder's, and a broken file fails it", async (context) => {
  const { root, save, options } = project(context)
  const bundle = async () => (await build({ ...options, build: { write: false } })).output[0].code
  const code = await bundle()
  expect(code).toContain('levels/camp.xml')
  for (const absent of [root, 'well-formed XML', 'CloseBraceExpected', 'import.meta.hot'])
    expect(code).not.toContain(absent)
  save('data/orcs.xml', '<templates>')
  await expect(bundle()).rejects.toThrow('orcs.xml:1:12: error')
})

test('a Tiled map is a layout, and follows its template and tileset wherever they are', async (context) => {
  const { save, options } = project(context)
  const chest = (gold) => `<template><tileset firstgid="1" source="data/tiles.tsx"/><object gid="1" type="loot">
    <properties><property name="gold" type="int" value="${gold}"/></properties></object></template>`
  const tiles = (side) => `<tileset tilewidth="${side}" tileheight="${side}"/>`
  save('chest.tx', chest(25))
  save('data/tiles.tsx', tiles(16))
  save('data/cellar.tmx', '<map><objectgroup><object id="7" template="../chest.tx" x="64"/></objectgroup></map>')
  const server = await createServer({ ...options, server: { middlewareMode: true, ws: false } })
  context.onTestFinished(() => server.close())
  async function chestNow() {
    const { library } = await server.ssrLoadModule('virtual:farfield/actors')
    const [{ id, tags, components, at }] = library.layouts.find(({ name }) => name === 'cellar').actors
    const values = components.flatMap(({ attributes }) => attributes.map(({ name, value }) => [name, value]))
    return { id, tags, at, ...Object.fromEntries(values) }
  }
  const at = { file: 'cellar.tmx', line: 1, column: 19, start: 18, end: 64 }
  expect(await chestNow()).toMatchObject({ id: '7', tags: ['loot'], at, x: 64, width: 16, gold: 25 })
  // The watcher may still be starting, so the file is saved until it is heard.
  const becomes = (change, values) =>
    expect.poll(() => chestNow().finally(change), { timeout: 15_000, interval: 200 }).toMatchObject(values)
  await becomes(() => save('chest.tx', chest(40)), { gold: 40 })
  await becomes(() => save('data/tiles.tsx', tiles(32)), { width: 32 })
})

test('the module holds the library that the files give, with every place', async (context) => {
  const { root, save } = project(context)
  mkdirSync(join(root, 'more'))
  save('more/keep.xml', fixture('keep.xml'))
  const map =
    '<map><properties><property name="at" value="sea"/></properties><layer width="2" height="1"><data encoding="csv">3,3</data></layer></map>'
  save('more/sea.tmx', map)
  const code = await actorFilesPlugin({ folder: join(root, 'more') }).load.call(
    { addWatchFile() {} },
    '\0virtual:farfield/actors',
  )
  const { library } = await import(`data:text/javascript;base64,${Buffer.from(code).toString('base64')}`)
  const { layouts, ...rest } = libraryOf({ 'keep.xml': fixture('keep.xml') })
  const [sea] = (await fromMemory({ 'sea.tmx': map })).library.layouts
  expect(library).toEqual({ ...rest, layouts: [...layouts, sea] })
})
