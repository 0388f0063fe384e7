import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, expect } from 'vitest'
import { launchChromium } from '../../scripts/chromium.mjs'
import { serveExamples } from '../../scripts/examples-site.mjs'
import { takePicture } from '../../test/support/chromium.js'
import { createPlay, createTouch } from '../gallery/puppet.mjs'

/** The GPU is emulated, so the HUD and the maps are far cheaper to paint without it. */
export const ONLY_WEBGL_ON_GPU = [
  '--disable-gpu-compositing',
  '--disable-accelerated-2d-canvas',
  '--disable-gpu-rasterization',
]

/**
 * Builds one example, and shares a browser among a file's tests. Returns a function that gives a test a blank page with
 * storage of its own. The page's time passes only in `play`, and only `look` paints the scene.
 */
export function useExample(name, names = [name], launch = launchChromium) {
  let browser
  let site
  let outDir
  beforeAll(async () => {
    outDir = mkdtempSync(join(tmpdir(), 'farfield-site-'))
    ;[browser, site] = await Promise.all([launch(...ONLY_WEBGL_ON_GPU), serveExamples({ port: 0, outDir, names })])
  })
  afterAll(async () => {
    await Promise.all([browser?.close(), site?.close()])
    rmSync(outDir, { recursive: true })
  })

  return async (context, width = 640, height = 400) => {
    context.skip(!browser, 'no Chromium was found. Install one (apt-get install chromium), or set CHROME_PATH to it.')
    const tabs = await browser.newContext({
      viewport: { width, height },
      hasTouch: true,
      baseURL: `${site.url}${name}/`,
    })
    context.onTestFinished(() => tabs.close())
    const errors = []
    tabs.on('weberror', (error) => errors.push(error.error().message))
    tabs.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
    const page = await tabs.newPage()
    const [play, touch] = [await createPlay(page, false), await createTouch(page)]
    const text = (id) => page.textContent(`#${id}`)

    return {
      page,
      address: `${site.url}${name}/`,
      errors,
      play,
      touch,
      text,
      figure: async (id) => Number((await text(id)).replaceAll(',', '')),
      async middleOf(selector) {
        const { x, y, width, height } = await page.locator(selector).boundingBox()
        return [x + width / 2, y + height / 2]
      },
      /** Plays a frame, and returns a function that counts its pixels. The HUD is left out, except for `shown`. */
      async look(shown = '#none') {
        await page.evaluate('playFrames(1)')
        return takePicture(page, { style: `#hud, .marker { visibility: hidden } ${shown} { visibility: visible }` })
      },
      /** Plays until an element's text matches, for what waits on workers or storage. */
      playUntil: (id, pattern) =>
        expect.poll(() => play(0.2).then(() => text(id)), { timeout: 60_000, interval: 10 }).toMatch(pattern),
    }
  }
}
