import type { Input } from '../sim/rules'

/** Returns a function that reads the keys, and a finger or the mouse. */
export function createControls(canvas: HTMLCanvasElement): () => Input {
  const input = { steer: 0, throttle: 0 }
  const held = new Set<string>()
  const isHeld = (arrow: string, letter: string): number => Number(held.has(arrow) || held.has(letter))
  let pointer: PointerEvent | null = null

  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(type, (event) => {
      if (type === 'pointerdown') canvas.setPointerCapture(event.pointerId)
      pointer = event.buttons ? event : null
    })
  }
  window.addEventListener('keydown', ({ code }) => held.add(code))
  window.addEventListener('keyup', ({ code }) => held.delete(code))
  window.addEventListener('blur', () => held.clear())

  return () => {
    input.steer = isHeld('ArrowRight', 'KeyD') - isHeld('ArrowLeft', 'KeyA')
    input.throttle = isHeld('ArrowUp', 'KeyW') - isHeld('ArrowDown', 'KeyS')
    if (pointer) {
      input.steer = Math.max(-1, Math.min(1, (pointer.clientX / canvas.clientWidth - 0.5) * 3))
      input.throttle = 1
    }
    return input
  }
}
