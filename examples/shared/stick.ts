/** A drag this long is a full push. */
const STICK_PIXELS = 50

/** The keys that are down, and a drag from anywhere on a canvas, with `ring` shown where it began. Up is +y. */
export function createStick(canvas: HTMLCanvasElement, ring: HTMLElement) {
  const keys = new Set<string>()
  const drag = { pointer: -1, fromX: 0, fromY: 0, x: 0, y: 0 }

  function release(): void {
    Object.assign(drag, { pointer: -1, x: 0, y: 0 })
    ring.hidden = true
  }

  canvas.addEventListener('pointerdown', ({ pointerId, clientX, clientY }) => {
    Object.assign(drag, { pointer: pointerId, fromX: clientX, fromY: clientY, x: 0, y: 0 })
    Object.assign(ring.style, { left: `${clientX}px`, top: `${clientY}px` })
    ring.hidden = false
    canvas.setPointerCapture(pointerId)
  })
  canvas.addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
    if (pointerId !== drag.pointer) return
    drag.x = (clientX - drag.fromX) / STICK_PIXELS
    drag.y = (drag.fromY - clientY) / STICK_PIXELS
  })
  canvas.addEventListener('lostpointercapture', ({ pointerId }) => pointerId === drag.pointer && release())
  addEventListener('keydown', ({ code }) => keys.add(code))
  addEventListener('keyup', ({ code }) => keys.delete(code))
  addEventListener('blur', () => {
    keys.clear()
    release()
  })

  return { drag, held: (...codes: string[]): number => Number(codes.some((code) => keys.has(code))) }
}
