import { element } from '../../shared/page'
import type { Input } from '../sim'
import { clamp } from '../sim/house'

/** CSS pixels of drag for full speed. */
const THROW = 80

/** Returns a function that reads the keys and the pointer. A drag is a joystick, and a tap works the nearest door. */
export function createControls(surface: HTMLElement): () => Input {
  const held = new Set<string>()
  const isHeld = (...codes: string[]): number => Number(codes.some((code) => held.has(code)))
  const stick = { x: 0, y: 0 }
  let press: PointerEvent | null = null
  let isTap = false
  let use = false

  surface.onpointerdown = (event) => {
    surface.setPointerCapture(event.pointerId)
    press = event
    isTap = true
  }
  surface.onpointermove = ({ clientX, clientY }) => {
    if (!press) return
    stick.x = (clientX - press.clientX) / THROW
    stick.y = (clientY - press.clientY) / THROW
    isTap &&= Math.hypot(stick.x, stick.y) < 0.1
  }
  surface.onpointerup = surface.onpointercancel = ({ type }) => {
    use ||= isTap && type === 'pointerup'
    isTap = false
    press = null
    stick.x = stick.y = 0
  }
  for (const id of ['rise', 'sink']) {
    element(id).onpointerdown = () => held.add(id)
    element(id).onpointerup = element(id).onpointerleave = () => held.delete(id)
  }
  window.onkeydown = ({ code, repeat, target }) => {
    if (target === element('cell')) return
    held.add(code)
    if (code === 'KeyE' && !repeat) use = true
    if (code === 'KeyP' && !repeat) element('autopilot').click()
  }
  window.onkeyup = ({ code }) => held.delete(code)
  window.onblur = () => held.clear()

  return () => {
    const input = {
      forward: clamp(isHeld('ArrowUp', 'KeyW') - isHeld('ArrowDown', 'KeyS') - stick.y, -1, 1),
      right: isHeld('KeyD') - isHeld('KeyA'),
      turn: clamp(isHeld('ArrowLeft') - isHeld('ArrowRight') - stick.x, -1, 1),
      up: isHeld('KeyR', 'rise') - isHeld('KeyF', 'sink'),
      use,
    }
    use = false
    return input
  }
}
