import type { Orbit } from './orbit'
import type { Sheet } from './pen'

/** A press that moves less than this is a click. */
const CLICK_PIXELS = 6
const KEY_PIXELS = 24
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
}
const ZOOMS: Record<string, number> = { '+': 0.8, '=': 0.8, '-': 1.25 }

interface Listener {
  /** Undefined while the picture is the game's, which these gestures don't move. */
  orbit(): Orbit | undefined
  hover(probe: Sheet['probe']): void
  click(probe: Sheet['probe']): void
}

/** Mouse, touch and keys on the scene's canvas. */
export function listenForGestures(canvas: HTMLCanvasElement, { orbit, hover, click }: Listener): void {
  const pointers = new Map<number, { x: number; y: number }>()
  const probeOf = ({ clientX, clientY, pointerType }: PointerEvent) => ({
    x: clientX,
    y: clientY,
    slack: pointerType === 'touch' ? 24 : 14,
  })
  let travelled = 0

  canvas.onpointerdown = ({ pointerId, clientX, clientY }) => {
    pointers.set(pointerId, { x: clientX, y: clientY })
    travelled = pointers.size > 1 ? Number.POSITIVE_INFINITY : 0
    canvas.setPointerCapture(pointerId)
  }
  canvas.onpointermove = (event) => {
    const last = pointers.get(event.pointerId)
    hover(last ? undefined : probeOf(event))
    if (!last) return
    const next = { x: event.clientX, y: event.clientY }
    const [right, down] = [next.x - last.x, next.y - last.y]
    const other = [...pointers.values()].find((each) => each !== last)
    pointers.set(event.pointerId, next)
    travelled += Math.hypot(right, down)
    if (other) {
      const [before, after] = [last, next].map(({ x, y }) => Math.max(1, Math.hypot(x - other.x, y - other.y)))
      orbit()?.zoom(before / after)
      orbit()?.pan(right / 2, down / 2)
    } else if (event.shiftKey || event.buttons > 1) orbit()?.pan(right, down)
    else orbit()?.turn(right, down)
  }
  canvas.onpointerup = (event) => {
    if (pointers.delete(event.pointerId) && travelled < CLICK_PIXELS && event.button === 0) click(probeOf(event))
  }
  canvas.onpointercancel = ({ pointerId }) => pointers.delete(pointerId)
  canvas.onpointerleave = () => hover(undefined)
  canvas.oncontextmenu = (event) => event.preventDefault()
  canvas.onwheel = (event) => {
    event.preventDefault()
    orbit()?.zoom(Math.exp(event.deltaY * (event.deltaMode === 0 ? 0.0015 : 0.05)))
  }
  canvas.onkeydown = ({ key, shiftKey }) => {
    const [right, down] = ARROWS[key] ?? [0, 0]
    orbit()?.[shiftKey ? 'pan' : 'turn'](right * KEY_PIXELS, down * KEY_PIXELS)
    orbit()?.zoom(ZOOMS[key] ?? 1)
  }
}
