import { createStick } from '../../shared/stick'
import type { Input } from '../sim'

const RADIANS_PER_SECOND = 2

const clamp = (value: number): number => Math.min(Math.max(value, -1), 1)

/** Returns a function that reads the keys and the drag, and turns on from `yaw`. */
export function createControls(canvas: HTMLCanvasElement, stick: HTMLElement): (yaw: number, dt: number) => Input {
  const { drag, held } = createStick(canvas, stick)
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
