// Follows `farfield new` and the tutorial as a user would. It needs the packages built.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { createServer } from 'vite'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { createPlay, createTouch } from '../../examples/gallery/puppet.mjs'
import { root } from '../../scripts/packages.mjs'
import { countPixels, openPage } from '../../test/support/chromium.js'
import { createFolder, install, run } from './project.js'

const TITLE = "Zoë's <b>$& game"
const game = join(createFolder(afterAll), TITLE)
const tutorial = readFileSync(join(root, 'docs/tutorial.md'), 'utf8')

beforeAll(async () => {
  await run(root, process.execPath, 'packages/cli/dist/farfield.js', 'new', game)
  await install(game)
})

async function openGame(context, viewport) {
  const server = await createServer({ root: game, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } })
  context.onTestFinished(() => server.close())
  await server.listen()
  const { page, errors } = await openPage(context, { viewport, hasTouch: true })
  const [play, touch] = [await createPlay(page), await createTouch(page)]
  await page.goto(server.resolvedUrls.local[0])
  const figure = async (pattern) => Number((await page.textContent('p')).match(pattern)[1])
  return { page, errors, play, touch, figure }
}

test('a new game builds, keeps the laws, and plays by keys and by touch', async (context) => {
  await run(game, 'npm', 'run', 'build')
  expect(await run(game, 'npm', 'test')).toContain('a changed leaf came back')

  const { page, errors, play, touch, figure } = await openGame(context, { width: 480, height: 360 })
  expect([await page.title(), await page.textContent('h1')]).toEqual([TITLE, TITLE])
  await play(2, 'Space', 'ArrowRight')
  const shorn = await figure(/Shorn: (\d+)/)
  const isWool = (red, green, blue) => red > 225 && green > 225 && blue > 215
  expect(await countPixels(page, isWool, { x: 0, y: 150, width: 480, height: 210 })).toBeGreaterThan(300)
  expect(shorn).toBeGreaterThan(0)
  await touch([240, 200])
  await touch([240, 300])
  await play(15)
  expect(await figure(/(\d+) folded/)).toBeGreaterThan(shorn)
  await page.keyboard.press('Backquote')
  await page.getByText('Ledger').waitFor()
  expect(errors).toEqual([])
})

function writeTutorial() {
  for (const folder of ['sim', 'view']) rmSync(join(game, folder), { recursive: true })
  for (const [, path, text] of tutorial.matchAll(/^```\w+ file=(\S+)\n(.*?)^```/gms)) {
    mkdirSync(dirname(join(game, path)), { recursive: true })
    writeFileSync(join(game, path), text)
  }
}

test("the tutorial's files build, keep the laws, and fold what was picked", async (context) => {
  writeTutorial()
  await run(game, 'npm', 'run', 'build')
  expect(await run(game, 'npm', 'test')).toContain('a changed leaf came back')

  const { page, errors, play, touch, figure } = await openGame(context, { width: 640, height: 700 })
  const isFolded = (red, green) => red > 200 && green < 60
  await play(2)
  expect(await figure(/(\d+) live/)).toBeGreaterThan(0)
  expect([await figure(/(\d+) bytes/), await countPixels(page, isFolded)]).toEqual([0, 0])
  await touch([100, 100])
  await play(1)
  await touch([500, 500])
  await play(3)
  expect(await figure(/(\d+) folded/)).toBeGreaterThan(0)
  expect(await countPixels(page, isFolded)).toBeGreaterThan(0)
  expect(errors).toEqual([])
})

test("the tutorial's broken game fails with the message that it shows", async () => {
  writeTutorial()
  const [, fault] = tutorial.match(/^```js\n(.*?)^```/ms)
  const [, message] = tutorial.match(/^```text\n(.*?)^```/ms)
  const file = join(game, 'sim/game.ts')
  const imports = "import { columnsOf } from '@farfield/soa'\nimport { Crop } from './trees'\n"
  writeFileSync(file, imports + readFileSync(file, 'utf8').replace(/trees\.observe.*\n/, `$&${fault}`))
  await expect(run(game, 'npm', 'test')).rejects.toThrow(message)
})
