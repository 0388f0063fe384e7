import type { Input } from '../sim'
import { clamp } from '../sim/course'

/** Returns a function that reads the keys and the pointer. */
export function createControls(canvas: HTMLCanvasElement, autopilot: HTMLInputElement): (dt: number) => Input {
  const input = { steer: 0, throttle: 0 }
  const held = new Set<string>()
  const isHeld = (arrow: string, letter: string): number => Number(held.has(arrow) || held.has(letter))
  /** The first steers, and a second finger brakes. */
  const pointers = new Map<number, PointerEvent>()

  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(type, (event) => {
      if (type === 'pointerdown') canvas.setPointerCapture(event.pointerId)
      if (event.buttons) pointers.set(event.pointerId, event)
      else pointers.delete(event.pointerId)
    })
  }
  canvas.oncontextmenu = () => false
  window.onkeydown = ({ code, repeat }) => {
    held.add(code)
    if (code === 'KeyP' && !repeat) autopilot.click()
  }
  window.onkeyup = ({ code }) => held.delete(code)
  window.onblur = () => held.clear()

  return (dt) => {
    let steer = isHeld('ArrowRight', 'KeyD') - isHeld('ArrowLeft', 'KeyA')
    input.throttle = isHeld('ArrowUp', 'KeyW') - isHeld('ArrowDown', 'KeyS')
    const [pointer] = pointers.values()
    if (pointer) {
      steer = clamp((pointer.clientX / canvas.clientWidth - 0.5) * 4, -1, 1)
      input.throttle = pointer.buttons & 2 || pointers.size > 1 ? -1 : 1
    }
    input.steer += (steer - input.steer) * Math.min(1, dt * 10)
    return input
  }
}
