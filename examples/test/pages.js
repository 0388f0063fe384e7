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
      /**
       * Paints one moment twice, with a checkbox ticked and not. Returns how many pixels differ, and for each picture, the
       * figures in some elements.
       */
      async compare(checkbox, ...ids) {
        const [pictures, figures] = [[], []]
        for (const isTicked of [false, true]) {
          await page.evaluate(`document.getElementById('${checkbox}').checked = ${isTicked}; playFrames(1, true, 0)`)
          pictures.unshift(await takePicture(page, { style: '#hud, .marker { visibility: hidden }' }))
          figures.unshift(await Promise.all(ids.map(async (id) => Number((await text(id)).replaceAll(',', '')))))
        }
        const colors = []
        let at = 0
        pictures[0]((red, green, blue) => void colors.push((red << 16) | (green << 8) | blue))
        const differing = pictures[1]((red, green, blue) => colors[at++] !== ((red << 16) | (green << 8) | blue))
        return { differing, on: figures[0], off: figures[1], pngs: pictures.map(({ png }) => png) }
      },
      /** Plays until an element's text matches, for what waits on workers or storage. */
      playUntil: (id, pattern) =>
        expect.poll(() => play(0.2).then(() => text(id)), { timeout: 60_000, interval: 10 }).toMatch(pattern),
    }
  }
}
