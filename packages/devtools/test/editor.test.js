import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { readLibrary } from '@farfield/actors/files'
import { expect, test } from 'vitest'
import { countPixels, openPage } from '../../../test/support/chromium.js'
import { serveFiles } from './folder.js'

const MARKUP = '<img src=x onerror=alert(1)>'
const ESCAPED = MARKUP.replaceAll('<', '&lt;')
const TEMPLATES = `<templates>
  <template name="Crate" tags="wooden">
    <component name="Shape">
      <attr name="Size" type="vec3" value="2 2 2"/>
      <attr name="Color" type="color" value="#ff00ff"/>
    </component>
    <component name="Lid">
      <attr name="Speed" type="float" value="0.25" min="0" max="2"/> <!-- slow -->
      <attr name="Nails" type="int" value="4"/>
      <attr name="Wood" type="enum" options="oak, ash"/>
      <attr name="Label" type="string"/>
      <attr name="Key" type="ref"/>
    </component>
  </template>
  <template name="${ESCAPED}" tags="&lt;img>">
    <component name="${ESCAPED}"><attr name="${ESCAPED}" type="enum" options="${ESCAPED},"/></component>
  </template>
</templates>
`
const LAYOUT = '<layout>\r\n\t<!-- mine -->\r\n\t<actor id="crate1" template="Crate" future="kept"/>\r\n</layout>\r\n'
const SLOW = { timeout: 60_000 }

const isMagenta = (red, green, blue) => red > green + 60 && blue > green + 60

async function open(context, files, width = 900) {
  const { page, errors } = await openPage(context, { viewport: { width, height: 620 } })
  const folder = await serveFiles(context, files ?? { 'templates.xml': TEMPLATES, 'yard.xml': LAYOUT })
  await page.goto(folder.url)
  const field = (label) => page.getByLabel(label, { exact: true })
  const click = (name) => page.getByRole('button', { name, exact: true }).click()
  const shows = (selector, text) =>
    expect.poll(() => page.locator(selector).allTextContents().then(String), SLOW).toContain(text)
  async function type(label, text) {
    await field(label).fill(text)
    await field(label).press('Enter')
  }
  /** Resolves to the actors that are then on disk. */
  async function save() {
    await shows('[role=status]', 'Unsaved')
    await page.keyboard.press('Control+s')
    await shows('[role=status]', 'All saved')
    const { library } = readLibrary(['templates.xml', 'yard.xml'].map((file) => ({ file, content: folder.read(file) })))
    return Object.fromEntries(library.layouts[0].actors.map((actor) => [actor.id, actor]))
  }
  return { ...folder, page, errors, field, click, shows, type, save }
}

test(
  'actors are selected, moved, turned, copied, placed and deleted in the view, and it all undoes',
  SLOW,
  async (context) => {
    const { page, errors, click, shows, save, read } = await open(context)
    const box = await page.locator('.viewport').boundingBox()
    const middle = [box.x + box.width / 2, box.y + box.height / 2]
    async function drag(from, to) {
      await page.mouse.move(...from)
      await page.mouse.down()
      await page.mouse.move(...to, { steps: 2 })
      await page.mouse.up()
    }
    /** A corner of a handle's outline. The ring has 48. */
    async function onHandle(name, corner) {
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))))
      const outline = await page.getAttribute(`.handle.${name} .line`, 'd')
      const [x, y] = outline.split(/[ML]/)[corner + 1].split(',').map(Number)
      return [box.x + x, box.y + y]
    }

    await page.mouse.click(...middle)
    await shows('h2', 'crate1')
    expect(await countPixels(page, isMagenta, box)).toBeGreaterThan(2000)
    await drag(await onHandle('turn', 10), await onHandle('turn', 22))
    await drag(await onHandle('x', 0), await onHandle('x', 3))
    let { crate1 } = await save()
    const [x] = crate1.position
    expect([crate1.rotation[0], x > 0, x % 0.5, crate1.position.slice(1)]).toEqual([90, true, 0, [0, 0]])
    expect(read('yard.xml')).toBe(LAYOUT.replace(' future', ` position="${x} 0 0" rotation="90" future`))

    await page.keyboard.press('ArrowUp')
    await page.keyboard.press('Control+d')
    await page.keyboard.press('e')
    await click('Place Crate')
    await page.mouse.click(middle[0] - 130, middle[1] + 90)
    const actors = await save()
    ;({ crate1 } = actors)
    expect([crate1.position, actors.crate2.position, actors.crate2.rotation[0]]).toEqual([
      [x, 0, -0.5],
      [x + 1, 0, -0.5],
      75,
    ])
    expect(actors.crate3.position[0]).toBeLessThan(-1)

    await page.keyboard.down('Shift')
    await drag([box.x + 5, box.y + 5], [box.x + box.width - 5, box.y + box.height - 5])
    await page.keyboard.up('Shift')
    await shows('h2', '3 actors')
    await page.keyboard.press('Delete')
    expect(await save()).toEqual({})
    expect(await countPixels(page, isMagenta, box)).toBe(0)

    for (let i = 0; i < 7; i++) await page.keyboard.press('Control+z')
    await save()
    expect(read('yard.xml')).toBe(LAYOUT)
    for (let i = 0; i < 6; i++) await page.keyboard.press('Control+Shift+z')
    expect([Object.keys(await save()), errors]).toEqual([Object.keys(actors), []])
  },
)

test('attributes are edited, marked, reverted and pushed, and names stay text', SLOW, async (context) => {
  const odd = `<actor id="${ESCAPED}" template="${ESCAPED}" position="4 0 0"/><actor id="crate2" template="Crate"/>`
  const layout = LAYOUT.replace('</layout>', `${odd}<actor id="bad" template="${ESCAPED}?"/></layout>`)
  const { page, errors, field, click, shows, type, save, read, write } = await open(context, {
    'templates.xml': TEMPLATES,
    'yard.xml': layout,
  })
  await field(MARKUP).click()
  await shows('.inspector h3', MARKUP)
  await shows('.problems', `error: Unknown template "${MARKUP}?"`)
  expect(await page.locator('img').count()).toBe(0)
  write('yard.xml', layout.replace(/<actor id="bad".*?\?"\/>/, ''))
  await shows('.found', '3 of 3')

  await click('wooden')
  await shows('.found', '2 of 3')
  await click('Select all')
  await type('Lid.Nails', '9')
  await field('crate1').click()
  await shows('h2', 'crate1')
  await type('Lid.Speed', '3')
  await shows('[role=alert]', 'must be from 0 to 2')
  await field('Lid.Speed slider').fill('1.5')
  await field('Lid.Wood').selectOption('ash')
  await field('Lid.Key').selectOption('crate2')
  await type('Lid.Label', MARKUP)
  await type('Shape.Size y', '5')
  await shows('.overridden .name', 'Size,Speed,Nails,Wood,Label,Key')
  await click('Revert Lid.Nails')
  await click('Push Lid.Speed to the template')
  await shows('.overridden .name', 'Size,Wood,Label,Key')
  const { crate1, crate2 } = await save()
  const valuesOf = ({ components }) => components.flatMap(({ attributes }) => attributes.map(({ value }) => value))
  expect(valuesOf(crate1)).toEqual([[2, 5, 2], '#ff00ff', 1.5, 4, 'ash', MARKUP, 'crate2'])
  expect(valuesOf(crate2)).toEqual([[2, 2, 2], '#ff00ff', 1.5, 9, 'oak', '', null])
  expect([read('templates.xml'), await page.locator('img').count(), errors]).toEqual([
    TEMPLATES.replace('0.25', '1.5'),
    0,
    [],
  ])

  // A push changes two files, so taking theirs for one would lose the value.
  await click('Push Lid.Wood to the template')
  write('templates.xml', TEMPLATES)
  await shows('[role=alert]', 'loses the values pushed from yard.xml')
  await click('Undo')
  await shows('.overridden .name', 'Wood')
  await expect.poll(() => field('Lid.Speed').inputValue(), SLOW).toBe('0.25')
  await shows('[role=status]', 'All saved')
})

test('a change on disk is taken in or asked about, and Play runs what the folder has', SLOW, async (context) => {
  const { page, errors, field, click, shows, type, save, read, write, pathOf } = await open(context)
  await field('crate1').click()
  await type('Lid.Nails', '9')
  // What is half typed survives a change to another file.
  await field('Lid.Label').fill('half')
  write('templates.xml', TEMPLATES.replace('0.25', '0.75'))
  await expect.poll(() => field('Lid.Speed').inputValue(), SLOW).toBe('0.75')
  await page.keyboard.type(' typed')

  const theirs = LAYOUT.replace('mine', 'theirs')
  write('yard.xml', theirs)
  await page.keyboard.press('Control+s')
  await shows('[role=alert]', 'Nothing was saved')
  expect(read('yard.xml')).toBe(theirs)
  await click('Take theirs')
  await shows('[role=status]', 'All saved')
  await click('Undo')
  await shows('[role=status]', 'Unsaved')
  rmSync(pathOf('yard.xml'))
  await shows('[role=alert]', 'was deleted from disk')
  await click('Keep mine')
  await save()
  expect(read('yard.xml')).toMatch(/mine.*"half typed".*"9"/s)

  await click('▶ Play')
  await shows('.hint', 'this is a walk')
  await page.keyboard.press('Escape')
  expect(errors).toEqual([])

  write('editor.ts', 'export const play = (')
  await page.reload()
  await shows('[role=alert]', 'editor.ts:1:22: ')
  write(
    'editor.ts',
    `export function play({ library, layout }) {
      const show = ({ layouts }) => document.body.replaceChildren(layout + ' ' + layouts[0].actors[0].scale)
      show(library)
      return show
    }`,
  )
  await field('crate1').click()
  await type('Scale', '2')
  await click('▶ Play')
  await page.frameLocator('iframe').getByText('yard 2').waitFor()
  await type('Scale', '3')
  await page.frameLocator('iframe').getByText('yard 3').waitFor()
  expect(read('yard.xml')).not.toContain('scale')
})

test('in orc keep, nothing that is typed is lost or taken by mistake', { timeout: 120_000 }, async (context) => {
  const data = new URL('../../../examples/orc-keep/data/', import.meta.url)
  const files = Object.fromEntries(readdirSync(data).map((name) => [name, readFileSync(new URL(name, data), 'utf8')]))
  files['keep.xml'] = files['keep.xml'].replace(
    '</layout>',
    '<sweep tags="orc"><component name="Hunter"><attr name="Waypoint" value="orc2"/></component></sweep></layout>',
  )
  const { page, field, click, shows, type, read, write, restart, snapshot } = await open(context, files, 1000)
  const holds = (label, value) => expect.poll(() => field(label).inputValue(), SLOW).toBe(value)
  const save = () => page.keyboard.press('Control+s')

  // A value that is refused stays in its box, and stops a save by key or by button.
  await field('orc2').click()
  const damage = await field('Weapon.Damage').inputValue()
  await field('Weapon.Damage').fill('999')
  for (const trySaving of [save, () => click('Save')]) {
    await trySaving()
    await shows('[role=alert]', 'must be from 0 to 100')
    await shows('[role=status]', 'Unsaved: Weapon.Damage')
    await holds('Weapon.Damage', '999')
  }
  // Esc takes back a value, whether it is wrong or right.
  await page.keyboard.press('Escape')
  await field('Weapon.Damage').fill('77')
  await page.keyboard.press('Escape')
  await holds('Weapon.Damage', damage)
  await shows('[role=status]', 'All saved')
  expect(await page.getByRole('alert').count()).toBe(0)

  // A child is edited in the layout, and then in the template, which every other gate follows.
  await field('inner').click()
  await field('Part').selectOption('left/leaf')
  await type('Shape.Size x', '3.25')
  await shows('[aria-label=Part] :checked', 'left/leaf •')
  await click('Edit the template')
  await field('Part').selectOption('left/leaf')
  await type('Shape.Size x', '7.25')
  for (const [gate, size] of Object.entries({ outer: '7.25', inner: '3.25' })) {
    await field(gate).click()
    await field('Part').selectOption('left/leaf')
    await holds('Shape.Size x', size)
  }
  await click('Undo')
  await click('Undo')
  await shows('[role=status]', 'All saved')

  await field('orc2').click()
  await type('Position x', '-12345.678')
  await type('Rotation pitch', '-112.25')
  const cutOff = (boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.ariaLabel)
  await holds('Position x', '-12345.678')
  expect(await page.$$eval('[type=number]', cutOff)).toEqual([])

  await type('Health.Points', '5')
  await click('Push Health.Points to the template')
  await shows('[role=alert]', 'style guide "orc.health"')

  // Actors that differ take the value of the first of them too.
  await type('Weapon.Damage', '31')
  await field('orc3').click({ modifiers: ['Shift'] })
  await holds('Weapon.Damage', '')
  await type('Weapon.Damage', '31')
  await field('orc3').click()
  await shows('h2', 'orc3')
  await holds('Weapon.Damage', '31')

  await field('orc2').click()
  await type('Id', 'grunt')
  await shows('h2', 'grunt')
  for (const [name, rival] of [
    ['outpost', 'outpost.json'],
    ['Keep', 'keep.xml'],
    ['People', 'people.xml'],
  ]) {
    page.once('dialog', (dialog) => dialog.accept(name))
    await click('New…')
    await shows('[role=alert]', `${rival} has this name already`)
  }

  // The edits outlive the server, and go into no other folder.
  const before = snapshot()
  await restart(async (port) => {
    await shows('[role=alert]', `--port ${port}`)
    const other = await serveFiles(context, { 'keep.xml': files['keep.xml'] }, port)
    await save()
    await shows('[role=alert]', 'another folder')
    await other.close()
    expect([other.read('keep.xml'), snapshot()]).toEqual([files['keep.xml'], before])
  })
  await save()
  await shows('[role=status]', 'All saved')
  expect(read('keep.xml')).toMatch(/id="grunt"[^>]*-12345.678.*"31".*<sweep.*value="grunt"/s)
  expect([read('keep.xml').includes('"orc2"'), read('people.xml')]).toEqual([false, files['people.xml']])

  write('shapes.xml', files['shapes.xml'].replace('</component>', '</componet>'))
  await shows('.problems', 'shapes.xml')
  expect(await page.locator('.problems p').allTextContents()).toEqual([expect.stringMatching(/^shapes.xml:.*error/)])
})
