import type { Input } from '../sim/game'

/** A drag this long is a full run. */
const STICK_PIXELS = 50

export function createControls() {
  const keys = new Set<string>()
  let drag: { from: PointerEvent; to: PointerEvent } | null = null

  const held = (arrow: string, letter: string): number => Number(keys.has(arrow) || keys.has(letter))
  const dragged = (axis: 'clientX' | 'clientY'): number => (drag ? (drag.to[axis] - drag.from[axis]) / STICK_PIXELS : 0)

  return {
    read: (): Input => ({
      x: held('ArrowRight', 'KeyD') - held('ArrowLeft', 'KeyA') + dragged('clientX'),
      z: held('ArrowDown', 'KeyS') - held('ArrowUp', 'KeyW') + dragged('clientY'),
      isShearing: keys.has('Space') || drag !== null,
    }),

    /** Follows the keys, and drags that start on the picture. Returns a function that stops it. */
    listen(picture: HTMLElement): () => void {
      const listening = new AbortController()
      const { signal } = listening
      picture.onpointerdown = (event) => {
        if (event.target instanceof Element) event.target.setPointerCapture(event.pointerId)
        drag ??= { from: event, to: event }
      }
      picture.onpointermove = (event) => {
        if (drag?.from.pointerId === event.pointerId) drag.to = event
      }
      picture.onlostpointercapture = ({ pointerId }) => {
        if (drag?.from.pointerId === pointerId) drag = null
      }
      addEventListener('keydown', ({ code }) => keys.add(code), { signal })
      addEventListener('keyup', ({ code }) => keys.delete(code), { signal })
      addEventListener('blur', () => keys.clear(), { signal })
      return () => listening.abort()
    },
  }
}
