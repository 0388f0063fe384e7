import type { Input } from '../sim/game'

/** A drag this long is a full run. */
const STICK_PIXELS = 50

/** Returns a function that reads the keys and the drag. */
export function createControls(canvas: HTMLCanvasElement): () => Input {
  const keys = new Set<string>()
  let drag: { from: PointerEvent; to: PointerEvent } | null = null

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId)
    drag ??= { from: event, to: event }
  }
  canvas.onpointermove = (event) => {
    if (drag?.from.pointerId === event.pointerId) drag.to = event
  }
  canvas.onlostpointercapture = ({ pointerId }) => {
    if (drag?.from.pointerId === pointerId) drag = null
  }
  addEventListener('keydown', ({ code }) => keys.add(code))
  addEventListener('keyup', ({ code }) => keys.delete(code))
  addEventListener('blur', () => keys.clear())

  const held = (arrow: string, letter: string): number => Number(keys.has(arrow) || keys.has(letter))
  const dragged = (axis: 'clientX' | 'clientY'): number => (drag ? (drag.to[axis] - drag.from[axis]) / STICK_PIXELS : 0)
  return () => ({
    x: held('ArrowRight', 'KeyD') - held('ArrowLeft', 'KeyA') + dragged('clientX'),
    z: held('ArrowDown', 'KeyS') - held('ArrowUp', 'KeyW') + dragged('clientY'),
    isShearing: keys.has('Space') || drag !== null,
  })
}
