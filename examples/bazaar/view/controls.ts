import type { Input } from '../sim'

const RADIANS_PER_SECOND = 2
/** A drag this long is a full walk or turn, and twice as far forward is a run. */
const STICK_PIXELS = 50

const clamp = (value: number): number => Math.min(Math.max(value, -1), 1)

/** Returns a function that reads the keys and the drag, and turns on from `yaw`. */
export function createControls(canvas: HTMLCanvasElement, stick: HTMLElement): (yaw: number, dt: number) => Input {
  const keys = new Set<string>()
  const drag = { pointer: -1, fromX: 0, fromY: 0, x: 0, y: 0 }

  function release(): void {
    Object.assign(drag, { pointer: -1, x: 0, y: 0 })
    stick.hidden = true
  }

  canvas.addEventListener('pointerdown', ({ pointerId, clientX, clientY }) => {
    Object.assign(drag, { pointer: pointerId, fromX: clientX, fromY: clientY, x: 0, y: 0 })
    Object.assign(stick.style, { left: `${clientX}px`, top: `${clientY}px` })
    stick.hidden = false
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

  const held = (...codes: string[]): number => Number(codes.some((code) => keys.has(code)))
  return (yaw, dt) => {
    const turn = clamp(held('ArrowRight', 'KeyD') - held('ArrowLeft', 'KeyA') + drag.x / 2)
    return {
      yaw: yaw - turn * RADIANS_PER_SECOND * Math.min(dt, 0.1),
      ahead: clamp(held('ArrowUp', 'KeyW') - held('ArrowDown', 'KeyS') + drag.y),
      right: held('KeyE') - held('KeyQ'),
      isRunning: held('ShiftLeft', 'ShiftRight') > 0 || drag.y > 2,
      width: Math.max(1, canvas.clientWidth),
      height: Math.max(1, canvas.clientHeight),
    }
  }
}
