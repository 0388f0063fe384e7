import { launchChromium } from '../../scripts/chromium.mjs'

/** Opens a page that closes with the test, or skips the test. `errors` collects what the page logs or throws. */
export async function openPage(context, options = {}) {
  const browser = await launchChromium()
  context.skip(!browser, 'no Chromium was found. Install one (apt-get install chromium), or set CHROME_PATH to it.')
  context.onTestFinished(() => browser.close())
  const page = await browser.newPage(options)
  const errors = []
  page.on('pageerror', (error) => errors.push(error.message))
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  return { page, errors }
}

/** How many pixels of the page, as it is shown, pass `test(red, green, blue)`. */
export async function countPixels(page, test, clip) {
  const png = await page.screenshot({ clip, timeout: 60_000 })
  const pixels = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]))
    const pen = new OffscreenCanvas(image.width, image.height).getContext('2d')
    pen.drawImage(image, 0, 0)
    return pen.getImageData(0, 0, image.width, image.height).data
  }, png.toString('base64'))
  let count = 0
  for (let at = 0; at < pixels.length; at += 4) if (test(pixels[at], pixels[at + 1], pixels[at + 2])) count++
  return count
}
