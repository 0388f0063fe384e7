// Works a page in Chromium, for the gallery's pictures and for tests.

/** @typedef {import('playwright').Page} Page */

/** Runs in the page. Without a GPU the canvas is slow to paint, so only a frame that will be looked at reaches it. */
export function holdFrames() {
  /** @type {FrameRequestCallback[]} */
  const waiting = []
  let now = 0
  let isDrawn = true
  window.requestAnimationFrame = (callback) => waiting.push(callback)
  /** Impostors are baked once, into a texture. A shadow map takes no colour, and is drawn again for each frame. */
  const isBaking = (/** @type {WebGL2RenderingContext} */ gl) =>
    gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) &&
    gl.getParameter(gl.COLOR_WRITEMASK)[0] &&
    gl.getFramebufferAttachmentParameter(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE)
  const gl = WebGL2RenderingContext.prototype
  const DRAWS = /** @type {const} */ ([
    'clear',
    'drawArrays',
    'drawArraysInstanced',
    'drawElements',
    'drawElementsInstanced',
  ])
  for (const name of DRAWS) {
    const draw = gl[name]
    gl[name] = function (/** @type {number[]} */ ...numbers) {
      if (isDrawn || isBaking(this)) Reflect.apply(draw, this, numbers)
    }
  }
  const { port1, port2 } = new MessageChannel()
  Reflect.set(window, 'playFrames', async (/** @type {number} */ count, isLookedAt = true, milliseconds = 100) => {
    while (count > 0) {
      // Workers and storage answer between frames, and a page may be slow to ask for its first.
      await new Promise((resolve) => {
        port1.onmessage = resolve
        if (waiting.length > 0) port2.postMessage(0)
        else setTimeout(resolve, 10)
      })
      if (waiting.length === 0) continue
      isDrawn = --count === 0 && isLookedAt
      now += milliseconds
      for (const callback of waiting.splice(0)) callback(now)
      isDrawn = true
    }
  })
}

/** Runs in the page, after `holdFrames`. React Three Fiber times its frames by the clock, so that must follow them too. */
export function holdClock() {
  const request = window.requestAnimationFrame
  performance.now = () => 0
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      performance.now = () => now
      callback(now)
    })
}

/**
 * Returns a function that puts fingers at `[x, y]` points, moves those that are down, and lifts those left out.
 * @type {(page: Page) => Promise<(...fingers: number[][]) => Promise<void>>}
 */
export async function createTouch(page) {
  const screen = await page.context().newCDPSession(page)
  /** @type {{ x: number, y: number, id: number }[]} */
  let down = []
  return async (...fingers) => {
    const points = fingers.map(([x, y], id) => ({ x, y, id }))
    const type = points.length < down.length ? 'touchEnd' : points.length > down.length ? 'touchStart' : 'touchMove'
    const touchPoints = type === 'touchEnd' ? down.slice(points.length) : points
    down = points
    await screen.send('Input.dispatchTouchEvent', { type, touchPoints })
  }
}

/**
 * From the next load on, time passes only in the returned function, at ten frames a second and with any keys held.
 * The last frame of each run is painted, unless `isDrawn` is false.
 * @type {(page: Page, isDrawn?: boolean) => Promise<(seconds: number, ...keys: string[]) => Promise<void>>}
 */
export async function createPlay(page, isDrawn = true) {
  await page.addInitScript(holdFrames)
  return async (seconds, ...keys) => {
    for (const key of keys) await page.keyboard.down(key)
    await page.evaluate(`playFrames(${Math.ceil(seconds * 10)}, ${isDrawn})`)
    for (const key of keys) await page.keyboard.up(key)
  }
}
