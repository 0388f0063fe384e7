import { ok } from 'node:assert'
import { fileURLToPath } from 'node:url'
import { launchChromium } from '../../../scripts/chromium.mjs'
import type { OwnJob } from '../job'
import { median } from '../measure'
import type { open } from '../render-page'

declare const bench: { open: typeof open }
declare const window: { side: ReturnType<typeof open> }

const WARM_UPS = 100
const FRAMES = 31

export const renderJob: OwnJob = {
  name: 'render.cpu',
  peer: 'three.js with @three.ez/instanced-mesh',
  target: 7,
  async run() {
    const names = ['ours', 'theirs'] as const
    const browsers = await Promise.all(names.map(() => launchChromium()))
    try {
      if (!browsers[0] || !browsers[1]) return 'it needs Chromium. Install one, or set CHROME_PATH to it.'
      const pages = await Promise.all([browsers[0].newPage(), browsers[1].newPage()])
      for (const [i, page] of pages.entries()) {
        await page.addScriptTag({ path: fileURLToPath(new URL('render-page.global.js', import.meta.url)) })
        await page.evaluate(([name, count]) => Object.assign(window, { side: bench.open(name) }).side.warmUp(count), [
          names[i],
          WARM_UPS,
        ] as const)
      }
      const times: number[][] = [[], []]
      for (let frame = 0; frame < FRAMES; frame++) {
        for (const [i, page] of pages.entries()) times[i].push(await page.evaluate(() => window.side.timeFrame()))
      }
      const [ours, theirs] = await Promise.all(pages.map((page) => page.evaluate(() => window.side.answer())))
      const drawn = ours.pixels.filter((pixel) => pixel !== 0).length
      const different = ours.pixels.filter((pixel, i) => pixel !== theirs.pixels[i]).length
      ok(new Set(ours.pixels).size === 4 && different < drawn / 50, `${different} pixels differ, of ${drawn} drawn.`)
      ok(
        Math.abs(ours.triangles / theirs.triangles - 1) < 0.02,
        `We drew ${ours.triangles} triangles, and they drew ${theirs.triangles}.`,
      )
      return {
        ours: median(times[0]),
        theirs: median(times[1]),
        notes: { triangles: [ours.triangles, theirs.triangles], drawn, different },
      }
    } finally {
      await Promise.all(browsers.map((browser) => browser?.close()))
    }
  },
}
