// All that a page loads until the inspector is first opened.
import { FarfieldError } from '@farfield/base'
import { isTyping } from '../shared/typing'
import type { Inspected } from './inspected'
import type { Panel } from './panel'

export interface InspectorOptions {
  /** What the game draws on. Default: the page's largest canvas. */
  canvas?: Element
  /** The `code` of the key that opens and folds it. Default `Backquote`. */
  key?: string
}

/** What `addInspector` returns, for opening and folding it from your own code. */
export interface Inspector {
  /** Whether its Pause button is holding the game's fixed steps. */
  readonly isPaused: boolean
  /** Opens it. The first call loads the rest of its code. */
  open(): Promise<void>
  /** Resumes the game, and stops all recording. Tuning stays. */
  fold(): void
  /** Takes it off the page, with its button and its key. */
  dispose(): void
}

const TAB_NAME = 'Open the inspector'
const TAB = `position: fixed; z-index: 2147483647; top: calc(50% - 22px); right: 0; width: 26px; height: 44px; padding: 0;
  border: 0; border-radius: 8px 0 0 8px; background: #0d1117c0; color: #c9d4e3; font: 15px system-ui; cursor: pointer`

function checkGame<Game>(game: Game): Game {
  if (typeof game === 'object' && game) return game
  throw new FarfieldError(`addInspector needs a game, or a function that returns one, but got ${String(game)}.`)
}

/** Puts a small button on the page, which opens the inspector. Pass a function if the game is ever replaced. */
export function addInspector<Game extends Inspected>(
  game: Game | (() => Game),
  { canvas, key = 'Backquote' }: InspectorOptions = {},
): Inspector {
  if (typeof game !== 'function') checkGame(game)
  if (typeof document === 'undefined') throw new FarfieldError('addInspector needs a page. Call it from the view.')
  const current = (): Inspected => checkGame(typeof game === 'function' ? game() : game)
  const host = document.body.appendChild(document.createElement('farfield-inspector'))
  const root = host.attachShadow({ mode: 'open' })
  const tab = root.appendChild(document.createElement('button'))
  let panel: Panel | undefined
  let isOpen = false
  Object.assign(tab, { textContent: '◎', title: TAB_NAME, ariaLabel: TAB_NAME, onclick: open }).style.cssText = TAB

  async function open(): Promise<void> {
    isOpen = true
    const { createPanel } = await import('./panel')
    if (!isOpen || !host.isConnected) return
    panel ??= createPanel(root, current, canvas, fold)
    panel.open()
    tab.hidden = true
  }

  function fold(): void {
    isOpen = tab.hidden = false
    panel?.fold()
  }

  function onKey(event: KeyboardEvent): void {
    if (event.code !== key || event.repeat || isTyping(event)) return
    if (isOpen) fold()
    else open()
  }

  addEventListener('keydown', onKey)
  // A click leaves the keyboard with the game, so that Space goes on firing rather than pressing the button again.
  root.addEventListener('mousedown', (event) => {
    if (!(event.target instanceof Element && event.target.closest('button, canvas'))) return
    event.preventDefault()
    if (root.activeElement instanceof HTMLElement) root.activeElement.blur()
  })
  // The ends of presses go through, or the game would take a key for held.
  for (const type of ['pointerdown', 'mousedown', 'touchstart', 'click', 'wheel', 'contextmenu'])
    host.addEventListener(type, (event) => event.stopPropagation(), { passive: true })
  root.addEventListener('keydown', (event) => {
    if ((event as KeyboardEvent).code !== key || isTyping(event)) event.stopPropagation()
  })

  return {
    get isPaused() {
      return panel?.isPaused ?? false
    },
    open,
    fold,
    dispose() {
      fold()
      removeEventListener('keydown', onKey)
      host.remove()
    },
  }
}
