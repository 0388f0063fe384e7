const RADIANS_PER_PIXEL = 0.0018
const RADIANS_PER_SECOND = 1.3
const ZOOMED = 3

export interface Controls {
  readonly input: { yaw: number; pitch: number; fire: boolean; zoom: number; width: number; height: number }
  /** Applies the held keys, and reads the canvas's size. */
  update(dt: number): void
}

export function createControls(canvas: HTMLCanvasElement): Controls {
  const input = { yaw: 0, pitch: 0.2, fire: false, zoom: 1, width: 1, height: 1 }
  const keys = new Set<string>()
  /** The last event of each finger that is down. The first aims and fires, and a second zooms. */
  const fingers = new Map<number, PointerEvent>()
  let buttons = 0
  // A click may begin and end between two frames.
  let wasClicked = false

  function turn(right: number, up: number): void {
    input.yaw -= right / input.zoom
    input.pitch = Math.min(Math.max(input.pitch + up / input.zoom, -0.35), 1.5)
  }

  canvas.addEventListener('pointermove', (event) => {
    buttons = event.buttons
    const last = fingers.get(event.pointerId)
    if (last) fingers.set(event.pointerId, event)
    const right = last ? event.clientX - last.clientX : event.movementX
    const down = last ? event.clientY - last.clientY : event.movementY
    if (event.isPrimary || fingers.size === 1) turn(right * RADIANS_PER_PIXEL, -down * RADIANS_PER_PIXEL)
  })
  canvas.addEventListener('pointerdown', (event) => {
    buttons = event.buttons
    wasClicked = event.button === 0
    if (event.pointerType === 'touch') fingers.set(event.pointerId, event)
    // Aiming still works where the lock is refused, only not past the window's edge.
    if (event.pointerType === 'mouse' && !document.pointerLockElement) canvas.requestPointerLock()?.catch(() => {})
  })
  canvas.addEventListener('contextmenu', (event) => event.preventDefault())
  for (const type of ['pointerup', 'pointercancel'] as const) {
    addEventListener(type, (event) => {
      buttons = event.buttons
      fingers.delete(event.pointerId)
    })
  }
  addEventListener('keydown', (event) => keys.add(event.code))
  addEventListener('keyup', (event) => keys.delete(event.code))
  addEventListener('blur', () => {
    keys.clear()
    buttons = 0
  })

  return {
    input,
    update(dt) {
      const axis = (less: string, more: string): number =>
        (Number(keys.has(more)) - Number(keys.has(less))) * RADIANS_PER_SECOND * Math.min(dt, 0.1)
      const zoom = buttons & 2 || fingers.size > 1 || keys.has('KeyZ') ? ZOOMED : 1
      turn(axis('ArrowLeft', 'ArrowRight'), axis('ArrowDown', 'ArrowUp'))
      input.fire = (buttons & 1) !== 0 || fingers.size > 0 || wasClicked || keys.has('Space')
      input.zoom += (zoom - input.zoom) * Math.min(1, dt * 12)
      input.width = Math.max(1, canvas.clientWidth)
      input.height = Math.max(1, canvas.clientHeight)
      wasClicked = false
    },
  }
}
