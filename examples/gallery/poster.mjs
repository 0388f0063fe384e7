// Retakes the README's picture from frontier's page, after a build: node examples/gallery/poster.mjs
import { fileURLToPath } from 'node:url'
import { launchChromium } from '../../scripts/chromium.mjs'
import { serveExamples } from '../../scripts/examples-site.mjs'
import { createPlay } from './puppet.mjs'

const browser = await launchChromium()
if (!browser) throw new Error('No Chromium was found. Install one, or set CHROME_PATH to it.')
const site = await serveExamples({ port: 0, names: ['frontier'] })
const page = await browser.newPage()
const play = await createPlay(page, false)
await page.goto(`${site.url}frontier/`)
await page.addStyleTag({ content: '#hud, farfield-inspector { display: none !important }' })

/** @type {(width: number, height: number, seconds: number, ...keys: string[]) => Promise<string>} */
async function take(width, height, seconds, ...keys) {
  await page.setViewportSize({ width, height })
  await play(seconds, ...keys)
  await page.evaluate('playFrames(1)')
  const png = await page.screenshot({ timeout: 120_000 })
  return `<img src="data:image/png;base64,${png.toString('base64')}" />`
}

const map = await take(860, 800, 3)
const villager = await take(734, 397, 5, 'v')
await page.mouse.move(360, 200)
await page.mouse.wheel(0, 630)
const village = await take(734, 397, 2)

await page.goto('about:blank')
await page.setViewportSize({ width: 1600, height: 800 })
await page.setContent(
  `<body style="margin: 0; height: 100vh; display: flex; flex-flow: column wrap; gap: 6px; background: #faf2dd">${map}${village}${villager}`,
)
const path = fileURLToPath(new URL('../../docs/pictures/frontier.jpg', import.meta.url))
await page.screenshot({ path, quality: 78 })
console.log(path)
await Promise.all([browser.close(), site.close()])
