import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { actorFiles } from '@farfield/actors/vite'
import { build, createServer } from 'vite'
import { expect, test } from 'vitest'
import { openPage } from '../../../test/support/chromium.js'
import config from '../../../vitest.config.ts'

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
  const plugins = [...config.plugins, actorFiles({ folder: 'data' })]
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

  await page.reload()
  await shows('200,100,200,200')
})

test("a build holds the actors, but no parser and no path of the builder's, and a broken file fails it", async (context) => {
  const { root, save, options } = project(context)
  const bundle = async () => (await build({ ...options, build: { write: false } })).output[0].code
  const code = await bundle()
  expect(code).toContain('levels/camp.xml')
  for (const absent of [root, 'Unclosed comment', 'CloseBraceExpected', 'import.meta.hot'])
    expect(code).not.toContain(absent)
  save('data/orcs.xml', '<templates>')
  await expect(bundle()).rejects.toThrow('orcs.xml:1:12: error')
})
