import { afterAll, beforeAll, expect } from 'vitest'
import { borrowBrowser, takePicture } from '../../test/support/chromium.js'
import { openSite } from '../../test/support/site.js'
import { createPlay, createTouch } from '../gallery/puppet.mjs'

/**
 * Serves one example, or all those in `names`. Returns a function that gives a test a blank page with storage of its own.
 * The page's time passes only in `play`, and only `look` paints the scene.
 */
export function useExample(name, names = [name], launch = undefined) {
  let site
  beforeAll(async () => {
    site = await openSite(names)
  })
  afterAll(() => site?.close())

  return async (context, width = 640, height = 400) => {
    const browser = await borrowBrowser(context, launch)
    const tabs = await browser.newContext({
      viewport: { width, height },
      hasTouch: true,
      baseURL: `${site.url}${name}/`,
    })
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
