import type { Camera, Pixel } from './camera'

/** What a press does as the pointer moves, and when it lifts. */
export interface Drag {
  move(pixel: Pixel, event: PointerEvent): void
  finish(pixel: Pixel): void
}

interface Listener {
  /** What a drag with the main button does, if it shouldn't move the camera. */
  dragFrom?(start: Pixel, event: PointerEvent): Drag | undefined
  hover(pixel: Pixel | undefined, event: PointerEvent): void
  click(pixel: Pixel, event: PointerEvent): void
  /** The camera has moved, or a drag has. */
  moved?(): void
}

/** A press that strays no farther is a click. */
const CLICK_PIXELS = 5

const gapOf = (a: Pixel, b: Pixel): number => Math.hypot(a.x - b.x, a.y - b.y)

/** Mouse and touch on a picture, which orbit, pan and zoom its camera. Returns a function that abandons a drag. */
export function steer(
  element: HTMLElement,
  camera: Camera,
  { dragFrom, hover, click, moved }: Listener,
): () => boolean {
  const pointers = new Map<number, Pixel>()
  /** Null once it is abandoned, or a second finger has made it a pinch. */
  let press: { event: PointerEvent; start: Pixel; isDrag?: boolean; drag?: Drag } | null = null

  function pixelOf({ clientX, clientY }: MouseEvent): Pixel {
    const { left, top } = element.getBoundingClientRect()
    return { x: clientX - left, y: clientY - top }
  }

  element.onpointerdown = (event) => {
    pointers.set(event.pointerId, pixelOf(event))
    press = pointers.size === 1 ? { event, start: pixelOf(event) } : null
    element.setPointerCapture(event.pointerId)
  }
  element.onpointermove = (event) => {
    const [last, next] = [pointers.get(event.pointerId), pixelOf(event)]
    hover(next, event)
    if (!last || (press && !press.isDrag && gapOf(next, press.start) <= CLICK_PIXELS)) return
    const [right, down] = [next.x - last.x, next.y - last.y]
    const other = [...pointers.values()].find((each) => each !== last)
    pointers.set(event.pointerId, next)
    if (other) {
      camera.zoom(Math.max(1, gapOf(last, other)) / Math.max(1, gapOf(next, other)))
      camera.pan(right / 2, down / 2)
    } else if (press) {
      if (!press.isDrag && press.event.button === 0) press.drag = dragFrom?.(press.start, press.event)
      press.isDrag = true
      if (press.drag) press.drag.move(next, event)
      else if (event.shiftKey || press.event.button !== 0) camera.pan(right, down)
      else camera.turn(right, down)
    }
    moved?.()
  }
  element.onpointerup = element.onpointercancel = (event) => {
    const lifted = event.type === 'pointerup' ? press : null
    pointers.delete(event.pointerId)
    press = null
    if (lifted?.isDrag) lifted.drag?.finish(pixelOf(event))
    else if (lifted?.event.button === 0) click(lifted.start, lifted.event)
  }
  element.onpointerleave = (event) => hover(undefined, event)
  element.oncontextmenu = (event) => event.preventDefault()
  element.onwheel = (event) => {
    const rate = event.deltaMode !== 0 ? 0.05 : event.ctrlKey ? 0.01 : 0.0015
    event.preventDefault()
    camera.zoom(Math.exp(event.deltaY * rate), pixelOf(event))
    moved?.()
  }
  return () => {
    const wasPressed = press !== null
    press = null
    return wasPressed
  }
}
