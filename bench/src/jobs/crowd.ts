import { ok } from 'node:assert'
import { fileURLToPath } from 'node:url'
import type { Browser } from 'playwright'
import { launchChromium } from '../../../scripts/chromium.mjs'
import type { open } from '../crowd-page'
import type { OwnJob } from '../job'
import { median } from '../measure'

declare const bench: { open: typeof open }
declare const window: { side: Awaited<ReturnType<typeof open>> }

const WARM_UPS = 600
const FRAMES = 31
/** Two pixels are alike if no channel differs by more, of 255. */
const TOLERANCE = 16

/** A page is served from memory with the headers that give it a clock of 5 µs, in place of 100. */
async function openSide(browser: Browser, name: 'ours' | 'theirs') {
  const page = await browser.newPage()
  const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' }
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '', headers }))
  await page.goto('http://localhost/')
  await page.addScriptTag({ path: fileURLToPath(new URL('crowd-page.global.js', import.meta.url)) })
  await page.evaluate(
    async ([name, count]) => Object.assign(window, { side: await bench.open(name) }).side.warmUp(count),
    [name, WARM_UPS] as const,
  )
  return page
}

function compare(ours: Uint8Array, theirs: Uint8Array) {
  let [drawn, different] = [0, 0]
  for (let at = 0; at < ours.length; at += 4) {
    const channels = [at, at + 1, at + 2]
    if (channels.some((i) => ours[i] + theirs[i] > 0)) drawn++
    if (channels.some((i) => Math.abs(ours[i] - theirs[i]) > TOLERANCE)) different++
  }
  return { pixels: ours.length / 4, drawn, different }
}

export const crowdJob: OwnJob = {
  name: 'crowd.cpu',
  peer: '@three.ez/instanced-mesh with its skinning and LOD',
  target: 10,
  async run() {
    const browsers = await Promise.all([launchChromium(), launchChromium()])
    try {
      if (!browsers[0] || !browsers[1]) return 'it needs Chromium. Install one, or set CHROME_PATH to it.'
      const pages = [await openSide(browsers[0], 'ours'), await openSide(browsers[1], 'theirs')]
      const times: number[][] = [[], []]
      for (let frame = 0; frame < FRAMES; frame++) {
        for (const [i, page] of pages.entries()) times[i].push(await page.evaluate(() => window.side.timeFrame()))
      }
      const [ours, theirs] = await Promise.all(pages.map((page) => page.evaluate(() => window.side.answer())))
      const { pixels, drawn, different } = compare(ours.pixels, theirs.pixels)
      ok(drawn > pixels / 4 && different < pixels / 50, `${different} of ${pixels} pixels differ, with ${drawn} drawn.`)
      // They cull with the box of the rest pose, and we with a sphere that holds every pose.
      ok(
        Math.abs(ours.triangles / theirs.triangles - 1) < 0.15,
        `We drew ${ours.triangles} triangles, and they drew ${theirs.triangles}.`,
      )
      return {
        ours: median(times[0]),
        theirs: median(times[1]),
        notes: { triangles: [ours.triangles, theirs.triangles], pixels, drawn, different },
      }
    } finally {
      await Promise.all(browsers.map((browser) => browser?.close()))
    }
  },
}
