// What every example with a scene has: the canvas, the HUD of page.css, keys, the mouse and fingers.
import { createKeys, TEXT_FIELDS } from './keys'
import { element } from './page'
import { createPointers, type PointerOptions } from './pointers'

export type Shell = ReturnType<typeof createShell>

export const toUnit = (value: number): number => Math.min(Math.max(value, -1), 1)

function connectHud(hud: HTMLElement): void {
  // A browser makes no click of a tap once a second finger has come down.
  let hasHadSecond = false
  addEventListener('pointerdown', ({ isPrimary }) => (hasHadSecond = !isPrimary), { capture: true })
  hud.addEventListener('pointerup', ({ target, clientX, clientY }) => {
    const control = (target as Element).closest<HTMLElement>('button, summary, label:has([type=checkbox])')
    if (hasHadSecond && control?.contains(document.elementFromPoint(clientX, clientY))) control.click()
  })
  // A control that is clicked hands the keys back to the game. One that is reached by Tab keeps them.
  for (const type of ['pointerup', 'click'] as const) {
    hud.addEventListener(type, ({ detail }) => {
      if (type === 'pointerup' || detail > 0) hud.querySelector<HTMLElement>(`:focus:not(${TEXT_FIELDS})`)?.blur()
    })
  }
  // The panel folds when there is no room for it beside the game, as on a phone.
  let hadRoom: boolean | undefined
  new ResizeObserver(() => {
    const hasRoom = hud.clientWidth >= 760 && hud.clientHeight >= 460
    if (hasRoom !== hadRoom) hud.querySelector('.panel')?.toggleAttribute('open', hasRoom)
    hadRoom = hasRoom
  }).observe(hud)
}

export function createShell(options: PointerOptions = {}) {
  const canvas = element<HTMLCanvasElement>('scene')
  const keys = createKeys()
  const pointers = createPointers(canvas, options)
  connectHud(element('hud'))

  return {
    canvas,
    ...keys,
    ...pointers,
    /** The canvas's size in CSS pixels, which is what logic takes, so that a sharper screen plays the same game. */
    size: () => ({ width: Math.max(1, canvas.clientWidth), height: Math.max(1, canvas.clientHeight) }),
    /** A vehicle's input. A pointer that is held drives toward its side of the canvas, and a second brakes. */
    drive(): { steer: number; throttle: number } {
      const side = pointers.side()
      if (side === undefined) return { steer: keys.across(), throttle: keys.ahead() }
      return { steer: toUnit(2 * side), throttle: pointers.hasSecond() ? -1 : 1 }
    },
  }
}
