import { element } from '../../shared/page'
import { createStick } from '../../shared/stick'
import type { Input } from '../sim'
import { ACTS, type Act } from '../sim/driver'
import { clamp } from '../sim/grid'

const KEYS: Record<string, Act> = { KeyE: 'door', KeyF: 'lift', KeyH: 'honk', KeyQ: 'drop', KeyB: 'moon' }
/** How fast a key turns the wheel, so that a tap is a nudge. */
const TURNS_PER_SECOND = 6

export function createControls(canvas: HTMLCanvasElement): (dt: number) => Input {
  const { drag, held } = createStick(canvas, element('stick'))
  const acts: Act[] = []
  let wheel = 0
  for (const act of ACTS) element(act).addEventListener('click', () => acts.push(act))
  addEventListener('keydown', ({ code, repeat, ctrlKey, metaKey }) => {
    if (KEYS[code] && !(repeat || ctrlKey || metaKey)) acts.push(KEYS[code])
  })

  return (dt) => {
    const most = TURNS_PER_SECOND * dt
    wheel += clamp(held('ArrowRight', 'KeyD') - held('ArrowLeft', 'KeyA') - wheel, -most, most)
    return {
      ahead: held('ArrowUp', 'KeyW') - held('ArrowDown', 'KeyS') + drag.y,
      right: wheel + drag.x / 2,
      act: acts.shift(),
      width: Math.max(1, canvas.clientWidth),
      height: Math.max(1, canvas.clientHeight),
    }
  }
}
