// Both tests change files, so they work on a copy of the example.
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { serveEditor } from '@farfield/devtools/node'
import { createServer } from 'vite'
import { expect, test } from 'vitest'
import { root } from '../../../scripts/packages.mjs'
import { countPixels, openPage } from '../../../test/support/chromium.js'
import { createTouch, holdFrames } from '../../gallery/puppet.mjs'

const SLOW = { timeout: 180_000 }

const isMagenta = (red, green, blue) => red > green + 50 && blue > green + 50

function copyExample(context) {
  const outer = mkdtempSync(join(tmpdir(), 'farfield-keep-'))
  context.onTestFinished(() => rmSync(outer, { recursive: true }))
  for (const name of ['orc-keep', 'shared'])
    cpSync(join(root, 'examples', name), join(outer, name), { recursive: true })
  symlinkSync(join(root, 'examples/node_modules'), join(outer, 'node_modules'))
  const folder = join(outer, 'orc-keep')
  const read = (name) => readFileSync(join(folder, 'data', name), 'utf8')
  return {
    folder,
    read,
    replace: (name, old, text) => writeFileSync(join(folder, 'data', name), read(name).replace(old, text)),
  }
}

test('a gate is placed, barred and saved, its template changes, and play shows both', SLOW, async (context) => {
  const { page, errors } = await openPage(context, { viewport: { width: 900, height: 600 } })
  const { folder, read } = copyExample(context)
  const server = await serveEditor({ folder })
  context.onTestFinished(() => server.close())
  const before = { layout: read('keep.xml'), templates: read('buildings.xml') }
  const click = (name) => page.getByRole('button', { name, exact: true }).click()
  async function type(label, text) {
    await page.getByLabel(label, { exact: true }).fill(text)
    await page.keyboard.press('Enter')
  }
  async function save() {
    await page.getByText('Unsaved').waitFor()
    await click('Save')
    await page.getByText('All saved').waitFor()
  }
  // Only the game's frames are held. The editor's come by themselves.
  await page.addInitScript(`if (window !== top) (${holdFrames})()`)
  await page.goto(server.url)

  // It goes across the road, between the hero and the keep.
  await click('Place Gate')
  await page.locator('.viewport').click()
  await type('Position x', '0')
  await type('Position z', '19')
  await page.getByRole('checkbox', { name: 'Hinge.Barred' }).check()
  await save()
  const entry = [
    '  <actor id="gate1" template="Gate" position="0 0 19">',
    '    <component name="Hinge">',
    '      <attr name="Barred" value="true"/>',
    '    </component>',
    '  </actor>\n',
  ].join('\n')
  expect(read('keep.xml')).toContain(entry)
  expect(read('keep.xml').replace(entry, '')).toBe(before.layout)

  await click('Edit the template')
  await page.getByLabel('Part', { exact: true }).selectOption('leftPost')
  await type('Shape.Color', '#ff00ff')
  await save()
  expect(
    read('buildings.xml')
      .replace(/\s*<attr name="Color" value="#ff00ff"\/>/, '')
      .replace(/\s/g, ''),
  ).toBe(before.templates.replace(/\s/g, ''))

  // Reloading proves that the game gets what is on disk.
  await page.reload()
  await click('▶ Play')
  const game = await (await page.waitForSelector('iframe')).contentFrame()
  await game.waitForSelector('#scene')
  const road = await game.locator('#scene').boundingBox()
  await game.press('body', 'Shift')
  await page.keyboard.down('ArrowUp')
  // Long enough to reach the keep, if the gate let the hero by.
  await game.evaluate('playFrames(9, true, 250)')
  expect(await game.textContent('#words')).toBe('The gate “gate1” is barred.')
  expect(await countPixels(page, isMagenta, road)).toBeGreaterThan(50)

  // An edit reaches the running game, saved or not.
  await page.getByRole('option', { name: 'gate1' }).click()
  await click('Revert Hinge.Barred')
  await page.getByText('Unsaved').waitFor()
  await game.evaluate('playFrames(1, false, 250)')
  expect([await game.textContent('#words'), errors]).toEqual([expect.not.stringContaining('barred'), []])
})

test('the page plays by keys and by touch, and follows its files without restarting', SLOW, async (context) => {
  const { page, errors } = await openPage(context, { viewport: { width: 480, height: 320 }, hasTouch: true })
  const { folder, replace } = copyExample(context)
  replace('outpost.json', '[-4, 0, 14]', '[0, 0, 6]')
  const server = await createServer({
    root: folder,
    cacheDir: join(folder, '.cache'),
    configLoader: 'native',
    logLevel: 'silent',
    optimizeDeps: { noDiscovery: true },
    server: { host: '127.0.0.1', port: 0, fs: { allow: [join(folder, '..'), root] } },
  })
  context.onTestFinished(() => server.close())
  await server.listen()
  const textAfter = async (frames, id) => {
    await page.evaluate(`playFrames(${frames}, false, 250)`)
    return page.textContent(id)
  }
  await page.addInitScript(holdFrames)
  await page.goto(`${server.resolvedUrls.local[0]}?layout=outpost`)
  expect(await textAfter(1, '#words')).toContain('Take every chest')

  const touch = await createTouch(page)
  await touch([300, 160])
  await touch([300, 80])
  expect(await textAfter(4, '#words')).toContain('“gate” is barred')
  await touch()

  replace('people.xml', '"Damage" value="25"', '"Damage" value="100"')
  replace('shapes.xml', 'type="int" value="100"', 'type="int" value="900"')
  await expect.poll(() => textAfter(1, '#health'), SLOW).toContain('of 900')
  expect(await page.textContent('#words')).toContain('“gate” is barred')

  await page.tap('#strike')
  await textAfter(2, '#gold')
  await page.keyboard.down('Space')
  await page.keyboard.down('w')
  expect([await textAfter(10, '#gold'), errors]).toEqual(['120', []])
})
