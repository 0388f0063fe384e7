const DRIVING_KEYS = /^(Arrow|Key[WASD]$)/

/** Turns the keys and the pointer into the game's input, and moves the camera's slider. */
export function createControls(canvas: HTMLCanvasElement, height: HTMLInputElement) {
  const input = { throttle: 0, steer: 0 }
  const down = new Set<string>()
  /** From −1 at the left edge to 1 at the right, or null while it is not held. */
  let pointer: number | null = null

  function follow({ buttons, clientX }: PointerEvent): void {
    pointer = buttons & 1 ? (2 * clientX) / canvas.clientWidth - 1 : null
  }

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId)
    follow(event)
  }
  canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = follow
  canvas.addEventListener('wheel', ({ deltaY }) => raise(deltaY / 1500), { passive: true })
  addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return
    // Or the arrows would move the slider too.
    if (DRIVING_KEYS.test(event.code)) event.preventDefault()
    down.add(event.code)
  })
  addEventListener('keyup', ({ code }) => down.delete(code))
  addEventListener('blur', () => down.clear())

  function raise(by: number): void {
    if (by !== 0) height.valueAsNumber += by
  }

  const held = (code: string, other = code): number => Number(down.has(code) || down.has(other))

  return (dt: number) => {
    raise((held('KeyE') - held('KeyQ')) * dt * 0.5)
    input.throttle = pointer === null ? held('ArrowUp', 'KeyW') - held('ArrowDown', 'KeyS') : 1
    input.steer = pointer === null ? held('ArrowRight', 'KeyD') - held('ArrowLeft', 'KeyA') : pointer * 2
    return input
  }
}
