// Retakes the gallery's pictures from the real pages, after a build: node examples/gallery/retake.mjs [<example>…]
import { fileURLToPath } from 'node:url'
import { launchChromium } from '../../scripts/chromium.mjs'
import { serveExamples } from '../../scripts/examples-site.mjs'
import { createPlay, holdClock } from './puppet.mjs'

/**
 * What is played first, as seconds and the keys that are held for them.
 * @type {Record<string, [number, ...string[]][]>}
 */
const MOVES = {
  'hello-lod': [
    [2, 'w'],
    [0.6, 'w', 'a'],
    [2, 'w'],
    [0.8, 'w', 'd'],
    [1, 'w'],
    [4, 's'],
  ],
  barter: [[0.5], [1, 'ArrowRight']],
  'wheat-farm': [
    [4, 'w'],
    [2, 'w', 'a'],
    [0.3, 'e'],
  ],
  circuit: [[9, 'p']],
  'base-defender': [[7], [1.5, 'Space']],
  bazaar: [[2]],
  harbour: [[1], [0.1, 'Space'], [0.9]],
  forest: [[0.5]],
  manor: [[0.5]],
  'endless-city': [[6], [2, 'w']],
  'orc-keep': [[1.5, 'w']],
  frontier: [[3], [5, 'v']],
  'three-adoption': [
    [0.1, '4'],
    [2, 'w'],
  ],
}
const HIDE_PANELS = '#hud, .marker, farfield-inspector { display: none !important }'

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MOVES)
const unknown = names.find((name) => !Object.hasOwn(MOVES, name))
if (unknown) throw new Error(`There is no example "${unknown}". There are ${Object.keys(MOVES).join(', ')}.`)
const browser = await launchChromium()
if (!browser) throw new Error('No Chromium was found. Install one, or set CHROME_PATH to it.')
const site = await serveExamples({ port: 0, names })
for (const name of names) {
  const page = await browser.newPage({ viewport: { width: 1024, height: 640 }, deviceScaleFactor: 0.625 })
  const play = await createPlay(page)
  if (name === 'harbour') await page.addInitScript(holdClock)
  await page.goto(`${site.url}${name}/`)
  await play(0.1)
  for (const move of MOVES[name]) await play(...move)
  const path = fileURLToPath(new URL(`pictures/${name}.jpg`, import.meta.url))
  await page.screenshot({ path, quality: 72, style: HIDE_PANELS, timeout: 120_000 })
  await page.close()
  console.log(path)
}
await Promise.all([browser.close(), site.close()])
