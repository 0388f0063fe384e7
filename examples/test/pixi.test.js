// Runs the recipe of docs/guides/2d.md as it is printed there.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'vite'
import { expect, test } from 'vitest'
import { root } from '../../scripts/packages.mjs'
import { openPage, takePicture } from '../../test/support/chromium.js'
import config from '../../vitest.config.ts'

async function bundleRecipe() {
  const [, recipe] = readFileSync(join(root, 'docs/guides/2d.md'), 'utf8').match(/^```ts\n(.*?)^```/ms)
  const input = join(root, 'examples/recipe.ts')
  const source = {
    name: 'recipe',
    enforce: 'pre',
    resolveId: (id) => (id === input ? id : null),
    load: (id) => (id === input ? `${recipe}\nObject.assign(window, { app, view, population })` : null),
  }
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [source, ...config.plugins],
    resolve: config.resolve,
    build: { write: false, minify: false, rolldownOptions: { input, output: { codeSplitting: false } } },
  })
  return output[0].code
}

const isGold = (red, green, blue) => red > 230 && green > 190 && blue < 60
const isFish = (red, green) => red > 110 && green > 110

test('the PixiJS recipe draws shoals, and the fish that are clicked are still gold after a long trip', async (context) => {
  const { page, errors } = await openPage(context, { viewport: { width: 640, height: 400 } })
  await page.setContent('<body style="margin: 0; overflow: hidden">')
  await page.addScriptTag({ content: await bundleRecipe(), type: 'module' })
  await page.waitForFunction('window.population?.census().live > 50')
  // From here on the test makes the frames, a quarter of a second each.
  const play = (frames) =>
    page.evaluate((frames) => {
      app.ticker.stop()
      for (let frame = 0; frame < frames; frame++) app.ticker.update(app.ticker.lastTime + 250)
    }, frames)
  await play(1)
  const before = await takePicture(page)
  expect([before(isFish) > 5000, before(isGold)]).toEqual([true, 0])

  await page.mouse.dblclick(380, 110)
  await play(1)
  const tagged = await takePicture(page)
  expect(tagged(isGold, { x: 260, y: 0, width: 240, height: 230 })).toBe(tagged(isGold))
  expect(tagged(isGold)).toBeGreaterThan(200)

  await page.evaluate('view.y += 60_000')
  await play(10)
  expect((await takePicture(page))(isGold)).toBe(0)
  expect(await page.evaluate('population.census()')).toMatchObject({
    total: 10_000_000,
    folded: expect.toSatisfy((count) => count > 1),
  })
  await page.evaluate('view.y -= 60_000')
  await play(2)
  const back = await takePicture(page)
  expect([back(isGold) > 200, errors]).toEqual([true, []])
})
