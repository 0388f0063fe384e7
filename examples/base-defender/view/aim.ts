import type { Shell } from '../../shared/shell'

const RADIANS_PER_PIXEL = 0.0018
const RADIANS_PER_SECOND = 1.3
const ZOOMED = 3

/** Returns a function that turns the turret by the mouse, a finger and the arrows, and gives the frame's input. */
export function createAim({ takeMotion, axis, held, wasDown, isPressed, hasSecond, size }: Shell) {
  let [yaw, pitch, zoom] = [0, 0.2, 1]
  return (dt: number) => {
    const { x, y, wasPressed } = takeMotion()
    const byKey = RADIANS_PER_SECOND * Math.min(dt, 0.1)
    yaw -= (x * RADIANS_PER_PIXEL + axis('ArrowLeft', 'ArrowRight') * byKey) / zoom
    pitch -= (y * RADIANS_PER_PIXEL + axis('ArrowUp', 'ArrowDown') * byKey) / zoom
    pitch = Math.min(Math.max(pitch, -0.35), 1.5)
    zoom += ((hasSecond() || held('KeyZ') ? ZOOMED : 1) - zoom) * Math.min(1, dt * 12)
    return { yaw, pitch, zoom, fire: wasDown('Space') || wasPressed || isPressed(), ...size() }
  }
}
