import type { Input } from '../sim'

/** A drag this long is a full run. */
const STICK_PIXELS = 40

export function createControls(canvas: HTMLElement, strike: HTMLElement): () => Input {
  const held = new Set<string>()
  let drag: { from: PointerEvent; to: PointerEvent } | null = null
  /** So that a tap between two frames still counts. */
  let wasTapped = false

  function press(code: string): void {
    held.add(code)
    wasTapped ||= code === 'Space'
  }

  canvas.onpointerdown = (from) => {
    drag = { from, to: from }
    canvas.setPointerCapture(from.pointerId)
  }
  canvas.onpointermove = (to) => {
    if (drag?.from.pointerId === to.pointerId) drag.to = to
  }
  canvas.onlostpointercapture = ({ pointerId }) => {
    if (drag?.from.pointerId === pointerId) drag = null
  }
  strike.onpointerdown = () => press('Space')
  strike.onpointerup = strike.onpointerleave = () => held.delete('Space')
  addEventListener('keydown', ({ code }) => press(code))
  addEventListener('keyup', ({ code }) => held.delete(code))
  addEventListener('blur', () => held.clear())

  const either = (arrow: string, letter: string): number =>
    Number(held.has(`Arrow${arrow}`) || held.has(`Key${letter}`))
  const dragged = (axis: 'clientX' | 'clientY'): number => (drag ? (drag.to[axis] - drag.from[axis]) / STICK_PIXELS : 0)
  return () => {
    const isStriking = wasTapped || held.has('Space')
    wasTapped = false
    return {
      x: either('Right', 'D') - either('Left', 'A') + dragged('clientX'),
      z: either('Down', 'S') - either('Up', 'W') + dragged('clientY'),
      isStriking,
    }
  }
}
