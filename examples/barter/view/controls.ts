import type { Input } from '../sim'

const KEYS: Record<string, Input | undefined> = {
  arrowright: { forward: true },
  enter: { forward: true },
  arrowleft: { back: true },
  escape: { back: true },
  arrowup: { up: true },
  arrowdown: { down: true },
  b: { back: true, forward: true },
  t: { rest: true },
}

export function connectControls(press: (input: Input) => void): void {
  addEventListener('keydown', (event) => {
    const input = KEYS[event.key.toLowerCase()]
    // Enter belongs to a button or a link that has the focus.
    const isTaken = event.key === 'Enter' && event.target !== document.body
    if (!input || isTaken || event.ctrlKey || event.metaKey || event.altKey) return
    event.preventDefault()
    if (!event.repeat) press(input)
  })
  for (const button of document.querySelectorAll<HTMLElement>('[data-press]')) {
    const input = Object.fromEntries((button.dataset.press ?? '').split(' ').map((name) => [name, true]))
    button.addEventListener('click', () => press(input))
  }
}
