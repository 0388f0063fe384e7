import type { Input } from '../sim'

const FLYING_KEYS = /^(Arrow|Key[WASDQE]$)/
const RADIANS_PER_SECOND = 1.2
/** A press that moves fewer pixels than this is a click. */
const CLICK_SLOP = 5

export interface ControlOptions {
  /** Checkboxes, by the code of the key that flips each. */
  toggles: Record<string, HTMLInputElement>
  onClick(x: number, y: number): void
}

/** Turns keys, the wheel and pointers into the camera's input. One pointer looks around, and two fly ahead. */
export function createControls(canvas: HTMLCanvasElement, { toggles, onClick }: ControlOptions) {
  const input: Input = { ahead: 0, right: 0, up: 0, yaw: 0, pitch: 0 }
  const down = new Set<string>()
  const pointers = new Map<number, PointerEvent>()
  const dragged = { x: 0, y: 0, sincePress: 0 }
  /** Seconds of flight that the wheel has asked for. */
  let glide = 0

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId)
    dragged.sincePress = pointers.size > 0 ? CLICK_SLOP : 0
    pointers.set(event.pointerId, event)
  }
  canvas.onpointermove = (event) => {
    const last = pointers.get(event.pointerId)
    if (!last) return
    dragged.x += (event.clientX - last.clientX) / pointers.size
    dragged.y += (event.clientY - last.clientY) / pointers.size
    dragged.sincePress += Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY)
    pointers.set(event.pointerId, event)
  }
  canvas.onpointerup = ({ pointerId, offsetX, offsetY }) => {
    if (pointers.delete(pointerId) && dragged.sincePress < CLICK_SLOP) onClick(offsetX, offsetY)
  }
  canvas.onpointercancel = ({ pointerId }) => pointers.delete(pointerId)
  canvas.addEventListener(
    'wheel',
    ({ deltaY }) => {
      glide -= deltaY / 500
    },
    { passive: true },
  )
  addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return
    // Or the arrows would move the slider too.
    if (FLYING_KEYS.test(event.code)) event.preventDefault()
    if (!event.repeat) toggles[event.code]?.click()
    if (event.code === 'KeyN' && !event.repeat) onClick(canvas.clientWidth / 2, canvas.clientHeight / 2)
    down.add(event.code)
  })
  addEventListener('keyup', ({ code }) => down.delete(code))
  addEventListener('blur', () => down.clear())

  const axis = (more: string, less: string): number => Number(down.has(more)) - Number(down.has(less))

  return (dt: number): Input => {
    const wheel = Math.abs(glide) > dt ? Math.sign(glide) : 0
    glide = wheel && glide - wheel * dt
    input.ahead = pointers.size > 1 ? 1 : axis('KeyW', 'KeyS') || wheel
    input.right = axis('KeyD', 'KeyA')
    input.up = axis('KeyE', 'KeyQ')
    input.yaw = axis('ArrowLeft', 'ArrowRight') * RADIANS_PER_SECOND * dt + dragged.x / canvas.clientHeight
    input.pitch = axis('ArrowUp', 'ArrowDown') * RADIANS_PER_SECOND * dt + dragged.y / canvas.clientHeight
    dragged.x = dragged.y = 0
    return input
  }
}
