import { add } from './page'

/** A drag this long is a full push of the stick. */
const STICK_PIXELS = 50
/** A press that strays fewer pixels than this is a tap. */
const TAP_PIXELS = 6

export interface PointerOptions {
  /** Shows a ring where a drag began. */
  hasStick?: boolean
  /** Locks the mouse on a click, and counts its motion with no button down. */
  isAimed?: boolean
  /** Gets a place on the canvas, in CSS pixels. */
  onTap?(x: number, y: number): void
}

/** The mouse and the fingers on a canvas. The one that has been down longest leads. */
export function createPointers(canvas: HTMLCanvasElement, { hasStick, isAimed, onTap }: PointerOptions) {
  const presses = new Map<number, { from: PointerEvent; to: PointerEvent; isTap: boolean }>()
  const ring = add(canvas.parentElement as Element, 'div', { className: 'marker', hidden: true })
  /** Up is +y, and a long drag goes past 1. */
  const stick = { x: 0, y: 0 }
  let motion = { x: 0, y: 0, wheel: 0, wasPressed: false }
  const lead = () => presses.values().next().value

  function moveStick(): void {
    const press = lead()
    stick.x = press ? (press.to.clientX - press.from.clientX) / STICK_PIXELS : 0
    stick.y = press ? (press.from.clientY - press.to.clientY) / STICK_PIXELS : 0
    ring.hidden = !(press && hasStick)
    if (press) Object.assign(ring.style, { left: `${press.from.clientX}px`, top: `${press.from.clientY}px` })
  }

  canvas.onpointerdown = (event) => {
    presses.set(event.pointerId, { from: event, to: event, isTap: true })
    // Two fingers that land together are a gesture, but one may tap while another holds the stick.
    if (presses.size > 1 && !hasStick) for (const press of presses.values()) press.isTap = false
    motion.wasPressed ||= event.button === 0
    moveStick()
    if (document.pointerLockElement) return
    canvas.setPointerCapture(event.pointerId)
    // A locked mouse couldn't reach the inspector. Aiming works without the lock, only not past the window's edge.
    const isInspected = document.documentElement.style.getPropertyValue('--farfield-inset-right') !== ''
    if (isAimed && !isInspected && event.pointerType === 'mouse') canvas.requestPointerLock()?.catch(() => {})
  }
  canvas.onpointermove = (event) => {
    const press = presses.get(event.pointerId)
    if (isAimed && event.pointerType === 'mouse') {
      motion.x += event.movementX
      motion.y += event.movementY
    } else if (press && press === lead()) {
      motion.x += event.clientX - press.to.clientX
      motion.y += event.clientY - press.to.clientY
    }
    if (!press) return
    press.to = event
    press.isTap &&= Math.hypot(event.clientX - press.from.clientX, event.clientY - press.from.clientY) < TAP_PIXELS
    moveStick()
  }
  // On the window, since a mouse that was locked is no longer captured.
  for (const type of ['pointerup', 'pointercancel'] as const) {
    const release = ({ pointerId, clientX, clientY }: PointerEvent): void => {
      if (presses.get(pointerId)?.isTap && type === 'pointerup') onTap?.(clientX, clientY)
      presses.delete(pointerId)
      moveStick()
    }
    addEventListener(type, release, { capture: true })
  }
  addEventListener('blur', () => {
    presses.clear()
    moveStick()
  })
  canvas.addEventListener('wheel', ({ deltaY }) => (motion.wheel += deltaY), { passive: true })
  // Or a flick starts a scroll that nothing shows, and the next tap on a button only stops that.
  canvas.addEventListener('touchmove', (event) => event.preventDefault(), { passive: false })
  canvas.oncontextmenu = () => false

  return {
    stick,
    /** A finger, or the left button. */
    isPressed: (): boolean => ((lead()?.to.buttons ?? 0) & 1) !== 0,
    /** A second finger, or the right button. */
    hasSecond: (): boolean => presses.size > 1 || ((lead()?.to.buttons ?? 0) & 2) !== 0,
    /** From −1 at the left edge to 1 at the right, or undefined if nothing is down. */
    side(): number | undefined {
      const press = lead()
      return press && (2 * press.to.clientX) / canvas.clientWidth - 1
    },
    /** What has happened since this was last asked, in pixels. */
    takeMotion() {
      const taken = motion
      motion = { x: 0, y: 0, wheel: 0, wasPressed: false }
      return taken
    },
  }
}
