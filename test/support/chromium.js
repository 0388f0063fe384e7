import { decode } from 'fast-png'
import { launchChromium } from '../../scripts/chromium.mjs'

/** The GPU is emulated, so panels and maps are far cheaper to paint without it. */
const ONLY_WEBGL_ON_GPU = [
  '--disable-gpu-compositing',
  '--disable-accelerated-2d-canvas',
  '--disable-gpu-rasterization',
]

const browsers = new Map()

/**
 * The browser that this process's tests share, or a skip. It ends with the process. Whatever a test opens in it has
 * storage of its own, and closes with that test.
 */
export async function borrowBrowser(context, launch = launchChromium) {
  if (!browsers.has(launch)) {
    const launching = launch(...ONLY_WEBGL_ON_GPU)
    browsers.set(launch, launching)
    ;(await launching)?.on('disconnected', () => browsers.delete(launch))
  }
  const browser = await browsers.get(launch)
  context.skip(!browser, 'no Chromium was found. Install one (apt-get install chromium), or set CHROME_PATH to it.')
  const others = browser.contexts()
  context.onTestFinished(async () => {
    for (const tabs of browser.contexts()) if (!others.includes(tabs)) await tabs.close()
  })
  return browser
}

/** Opens a page that closes with the test, or skips the test. `errors` collects what the page logs or throws. */
export async function openPage(context, options = {}) {
  const page = await (await borrowBrowser(context)).newPage(options)
  const errors = []
  page.on('pageerror', (error) => errors.push(error.message))
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  return { page, errors }
}

/** Takes a screenshot, and returns a function that counts the pixels in a part of it that pass `test(red, green, blue)`. */
export async function takePicture(page, options) {
  const png = await page.screenshot({ timeout: 60_000, ...options })
  const { data: pixels, channels, ...size } = decode(png)
  const countIn = (test, { x = 0, y = 0, width, height } = size) => {
    let count = 0
    for (let row = Math.round(y); row < y + height; row++) {
      for (let column = Math.round(x); column < x + width; column++) {
        const at = channels * (row * size.width + column)
        if (test(pixels[at], pixels[at + 1], pixels[at + 2])) count++
      }
    }
    return count
  }
  return Object.assign(countIn, { png })
}

/** How many pixels of the page, as it is shown, pass `test(red, green, blue)`. */
export const countPixels = async (page, test, clip) => (await takePicture(page, { clip }))(test)
