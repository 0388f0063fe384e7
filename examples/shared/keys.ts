export const TEXT_FIELDS =
  'textarea, select, [contenteditable], input:not([type=checkbox], [type=range], [type=file], [type=button])'

/** False for a browser's shortcut, for typing, for the inspector, and for a key that works the control in focus. */
function isForGame({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return false
  if (!(target instanceof Element)) return true
  if (target.closest(`farfield-inspector, dialog, ${TEXT_FIELDS}`)) return false
  if (code.startsWith('Arrow')) return !target.matches('[type=range]')
  return !(/Space|Enter/.test(code) && target.matches('a, button, input, summary'))
}

/**
 * Keys go by their `code`, and a string may list several. A key clicks the control that lists it in `data-key`, and a
 * button with `data-holds` holds that key down while it is pressed.
 */
export function createKeys() {
  const down = new Set<string>()
  const pressed = new Set<string>()
  const held = (codes: string): number => Number(codes.split(' ').some((code) => down.has(code)))
  const axis = (less: string, more: string): number => held(more) - held(less)

  function press(code: string): void {
    down.add(code)
    pressed.add(code)
  }

  function onKey(codes: string, act: () => void): void {
    addEventListener('keydown', (event) => {
      if (!codes.split(' ').includes(event.code) || !isForGame(event)) return
      event.preventDefault()
      if (!event.repeat) act()
    })
  }

  addEventListener('keydown', (event) => isForGame(event) && press(event.code))
  addEventListener('keyup', ({ code }) => down.delete(code), { capture: true })
  addEventListener('blur', () => down.clear())
  for (const control of document.querySelectorAll<HTMLElement>('[data-key]'))
    onKey(control.dataset.key as string, () => control.click())
  for (const button of document.querySelectorAll<HTMLElement>('[data-holds]')) {
    const code = button.dataset.holds as string
    button.onpointerdown = () => press(code)
    button.onpointerup = button.onpointerleave = () => down.delete(code)
    button.oncontextmenu = () => false
  }

  return {
    held,
    axis,
    onKey,
    across: (): number => axis('ArrowLeft KeyA', 'ArrowRight KeyD'),
    ahead: (): number => axis('ArrowDown KeyS', 'ArrowUp KeyW'),
    /** Whether a key is down, or has been since this was last asked, so that a tap between two frames counts. */
    wasDown: (code: string): boolean => pressed.delete(code) || down.has(code),
  }
}
