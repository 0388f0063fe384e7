// Follows `farfield new` and the tutorial as a user would. It needs the packages built.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { createServer, preview } from 'vite'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { createPlay, createTouch } from '../../examples/gallery/puppet.mjs'
import { root } from '../../scripts/packages.mjs'
import { countPixels, openPage, takePicture } from '../../test/support/chromium.js'
import { createFolder, install, run } from './project.js'

const TITLE = "Zoë's <b>$& game"
const games = createFolder(afterAll)
const folderOf = (template) => join(games, template, TITLE)
const game = folderOf('default')
const tutorial = readFileSync(join(root, 'docs/tutorial/first-game.md'), 'utf8')

const farfieldNew = (...args) => run(root, process.execPath, 'packages/cli/dist/farfield.js', 'new', ...args)

beforeAll(async () => {
  await farfieldNew(game)
  await install(game)
})

const LOOPBACK = { host: '127.0.0.1', port: 0 }

async function serveSource(root) {
  const server = await createServer({ root, logLevel: 'error', server: LOOPBACK })
  return server.listen()
}

const serveBuild = (root) => preview({ root, configFile: false, logLevel: 'error', preview: LOOPBACK })

/** Runs in the page. Fiber takes its time from `performance.now`, and not from the frame. */
function tieClockToFrames() {
  const request = window.requestAnimationFrame
  let now = 0
  performance.now = () => now
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      now = time
      callback(time)
    })
}

async function openGame(context, server, viewport, initScript) {
  context.onTestFinished(() => server.close())
  const { page, errors } = await openPage(context, { viewport, hasTouch: true })
  const [play, touch] = [await createPlay(page), await createTouch(page)]
  if (initScript) await page.addInitScript(initScript)
  await page.goto(server.resolvedUrls.local[0])
  const figure = async (pattern) => Number((await page.textContent('p')).match(pattern)[1])
  return { page, errors, play, touch, figure }
}

async function shearSheep({ page, play, touch, figure }) {
  expect([await page.title(), await page.textContent('h1')]).toEqual([TITLE, TITLE])
  await play(2, 'Space', 'ArrowRight')
  const shorn = await figure(/Shorn: (\d+)/)
  const count = await takePicture(page, { clip: { x: 0, y: 150, width: 480, height: 210 } })
  const isWool = (red, green, blue) => red > 225 && green > 225 && blue > 215
  const isShorn = (red, green, blue) => red > 200 && green > 120 && blue > 120 && red - green > 50
  const isHat = (red, green, blue) => red > 170 && green > 150 && blue < 110
  expect(shorn).toBeGreaterThan(0)
  expect(count(isWool)).toBeGreaterThan(300)
  expect(count(isShorn)).toBeGreaterThan(100)
  // The shepherd is in the middle of the picture.
  expect(count(isHat, { x: 220, y: 20, width: 40, height: 30 })).toBeGreaterThan(20)
  await touch([240, 200])
  await touch([240, 300])
  await play(15)
  await touch()
  expect(await figure(/(\d+) folded/)).toBeGreaterThan(shorn)
  await page.keyboard.press('Backquote')
  await page.getByText('Ledger').waitFor()
}

test('a new game builds, keeps the laws, plays by keys and by touch, and goes on after an edit', async (context) => {
  await run(game, 'npm', 'run', 'build')
  expect(await run(game, 'npm', 'test')).toContain('a changed leaf came back')

  const opened = await openGame(context, await serveSource(game), { width: 480, height: 360 })
  const { page, errors, play, figure } = opened
  await shearSheep(opened)

  const shorn = await figure(/Shorn: (\d+)/)
  const [file, reloaded] = [join(game, 'sim/game.ts'), page.waitForEvent('load')]
  writeFileSync(file, readFileSync(file, 'utf8').replace('GOAL = 100', 'GOAL = 250'))
  await reloaded
  await play(0.1)
  expect(await page.textContent('p')).toContain(`Shorn: ${shorn} of 250`)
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

  const { page, errors, play, touch, figure } = await openGame(context, await serveSource(game), {
    width: 640,
    height: 700,
  })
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

// They come last, since each takes over what was installed for the one before, and npm adds and removes the difference.
// The laws aren't checked again, since every template has the same sim/.
test.for([
  ['three', 'default'],
  ['react', 'three'],
])('the %s template installs, builds and plays', async ([template, before], context) => {
  const folder = folderOf(template)
  await farfieldNew(folder, '--template', template)
  const installed = join(folderOf(before), 'node_modules')
  if (existsSync(installed)) renameSync(installed, join(folder, 'node_modules'))
  await install(folder)
  await run(folder, 'npm', 'run', 'build')

  const opened = await openGame(context, await serveBuild(folder), { width: 480, height: 360 }, tieClockToFrames)
  await shearSheep(opened)
  expect(opened.errors).toEqual([])
})
