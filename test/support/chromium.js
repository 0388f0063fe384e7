import { launchChromium } from '../../scripts/chromium.mjs'

/** Opens a page that closes with the test, or skips the test. `errors` collects what the page logs or throws. */
export async function openPage(context, options = {}, flags = []) {
  const browser = await launchChromium(...flags)
  context.skip(!browser, 'no Chromium was found. Install one (apt-get install chromium), or set CHROME_PATH to it.')
  context.onTestFinished(() => browser.close())
  const page = await browser.newPage(options)
  const errors = []
  page.on('pageerror', (error) => errors.push(error.message))
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  return { page, errors }
}

/** Takes a screenshot, and returns a function that counts the pixels in a part of it that pass `test(red, green, blue)`. */
export async function takePicture(page, options) {
  const png = await page.screenshot({ timeout: 60_000, ...options })
  const { pixels, ...size } = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]))
    const { width, height } = image
    const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })
    pen.drawImage(image, 0, 0)
    return { width, height, pixels: pen.getImageData(0, 0, width, height).data }
  }, png.toString('base64'))
  const countIn = (test, { x = 0, y = 0, width, height } = size) => {
    let count = 0
    for (let row = Math.round(y); row < y + height; row++) {
      for (let column = Math.round(x); column < x + width; column++) {
        const at = 4 * (row * size.width + column)
        if (test(pixels[at], pixels[at + 1], pixels[at + 2])) count++
      }
    }
    return count
  }
  return Object.assign(countIn, { png })
}

/** How many pixels of the page, as it is shown, pass `test(red, green, blue)`. */
export const countPixels = async (page, test, clip) => (await takePicture(page, { clip }))(test)
