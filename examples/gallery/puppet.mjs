// Works a page in Chromium, for the gallery's pictures and for tests.

/** @typedef {import('playwright').Page} Page */

/** Runs in the page. Without a GPU the canvas is slow to paint, so only the last frame of a run reaches it. */
function holdFrames() {
  /** @type {FrameRequestCallback[]} */
  const waiting = []
  let now = 0
  let isLast = true
  window.requestAnimationFrame = (callback) => waiting.push(callback)
  const gl = WebGL2RenderingContext.prototype
  for (const name of /** @type {const} */ (['drawArrays', 'drawArraysInstanced', 'drawElementsInstanced'])) {
    const draw = gl[name]
    gl[name] = function (/** @type {number[]} */ ...numbers) {
      if (isLast || this.getParameter(this.DRAW_FRAMEBUFFER_BINDING)) Reflect.apply(draw, this, numbers)
    }
  }
  Reflect.set(window, 'playFrames', async (/** @type {number} */ count) => {
    while (count > 0) {
      // Workers and storage answer between frames, and a page may be slow to ask for its first.
      await new Promise((resolve) => setTimeout(resolve))
      if (waiting.length === 0) continue
      isLast = --count === 0
      now += 100
      for (const callback of waiting.splice(0)) callback(now)
    }
  })
}

/**
 * Returns a function that puts fingers at `[x, y]` points, moves those that are down, and with none lifts them.
 * @type {(page: Page) => Promise<(...fingers: number[][]) => Promise<void>>}
 */
export async function createTouch(page) {
  const screen = await page.context().newCDPSession(page)
  let down = 0
  return async (...fingers) => {
    const type = fingers.length === 0 ? 'touchEnd' : fingers.length > down ? 'touchStart' : 'touchMove'
    down = fingers.length
    await screen.send('Input.dispatchTouchEvent', { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) })
  }
}

/**
 * From the next load on, time passes only in the returned function, at ten frames a second and with any keys held.
 * @type {(page: Page) => Promise<(seconds: number, ...keys: string[]) => Promise<void>>}
 */
export async function createPlay(page) {
  await page.addInitScript(holdFrames)
  return async (seconds, ...keys) => {
    for (const key of keys) await page.keyboard.down(key)
    await page.evaluate(`playFrames(${Math.ceil(seconds * 10)})`)
    for (const key of keys) await page.keyboard.up(key)
  }
}
