// Drives the inspector in Chromium, over the games of arcade.js or hamlets.js.
import { addModule } from '../../../test/support/bundle.js'
import { openPage } from '../../../test/support/chromium.js'

export const SCREEN = { width: 1000, height: 600 }
export const STAGE = { x: 0, y: 40, width: 650, height: 500 }
export const numberIn = (text) => Number(text.replaceAll(',', ''))

export async function openArcade(context, { games = 'arcade', ...options } = {}) {
  const { page, errors } = await openPage(context, { viewport: SCREEN, ...options })
  page.setDefaultTimeout(30_000)
  await addModule(page, 'arcade', `packages/devtools/test/${games}.js`)
  const buttonOf = (name) => page.getByRole('button', { name, exact: true })
  const pairsOf = (selector) =>
    page.$$eval(selector, (rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)))
  return {
    page,
    errors,
    press: (name) => buttonOf(name).dispatchEvent('click'),
    buttonOf,
    frames: (count) => page.evaluate((n) => arcade.frames(n), count),
    /** Makes `game` and opens the inspector on it, in place of any other. */
    inspect: (name, gameOptions) =>
      page.evaluate(
        ([name, options]) => {
          window.inspector?.dispose()
          window.game = arcade.SIMS[name]?.createGame(options) ?? arcade.createPosts()
          window.player = arcade.SIMS[name]?.createPlayer?.(game)
          window.inspector = arcade.addInspector(() => ({ ...game }))
          return inspector.open()
        },
        [name, gameOptions],
      ),
    legendOf: async (title) =>
      Object.fromEntries(
        (await pairsOf(`figure[aria-label="${title}"] .legend div`)).map(([label, value]) => [label, numberIn(value)]),
      ),
    rows: () => pairsOf('tr:has(td)'),
    namesIn: (selector) => page.locator(`${selector} button:visible`).allTextContents(),
    async type(label, value) {
      await page.getByLabel(label, { exact: true }).fill(String(value))
      await page.keyboard.press('Enter')
    },
  }
}
