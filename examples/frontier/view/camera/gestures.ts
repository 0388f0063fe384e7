// The shell's pointers steer a vehicle. A map needs others: a drag that holds the ground, and a pinch.
import type { Rig } from './rig'

export function addGestures(canvas: HTMLCanvasElement, rig: Rig): { isHeld(): boolean } {
  const fingers = new Map<number, PointerEvent>()
  const between = (a: PointerEvent, b: PointerEvent) => ({
    x: (a.clientX + b.clientX) / 2,
    y: (a.clientY + b.clientY) / 2,
    span: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) + 1,
    angle: Math.atan2(a.clientY - b.clientY, a.clientX - b.clientX),
  })

  canvas.addEventListener('pointerdown', (event) => fingers.set(event.pointerId, event))
  canvas.addEventListener('pointermove', (now) => {
    const before = fingers.get(now.pointerId)
    // A tap that trembles mustn't let go of whoever the camera follows.
    if (!before || Math.hypot(now.clientX - before.clientX, now.clientY - before.clientY) < 3) return
    fingers.set(now.pointerId, now)
    const other = [...fingers.values()].find((finger) => finger !== now)
    if (other) {
      const [from, to] = [between(before, other), between(now, other)]
      rig.zoom(1.8 * Math.log(from.span / to.span), to.x, to.y)
      rig.yaw += Math.sin(to.angle - from.angle)
    } else if (now.buttons & 2) rig.yaw -= (now.clientX - before.clientX) / 200
    else rig.drag(before.clientX, before.clientY, now.clientX, now.clientY)
  })
  for (const type of ['pointerup', 'pointercancel'] as const)
    addEventListener(type, ({ pointerId }) => fingers.delete(pointerId), { capture: true })
  addEventListener('blur', () => fingers.clear())
  canvas.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault()
      // A trackpad's pinch comes as small steps of the wheel with Ctrl held.
      const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 33) * (event.ctrlKey ? 4 : 1)
      rig.zoom(pixels / 260, event.clientX, event.clientY)
    },
    { passive: false },
  )
  return { isHeld: () => fingers.size > 0 }
}
