import { element } from '../../shared/page'
import type { Game } from '../sim'
import { MENU } from '../sim/ladders'

/** Opens and closes panels and notes as levels are entered and left. Returns the function that draws the fade. */
export function connectPanels(game: Game): () => void {
  const { menu, visit } = game
  const panels: HTMLElement[] = []
  for (const [name, level] of Object.entries(MENU)) {
    panels[level] = Object.assign(element(name), { inert: true })
  }
  menu.onEnter((level) => Object.assign(panels[level], { inert: false }))
  menu.onExit((level) => Object.assign(panels[level], { inert: true }))

  for (const name of ['tutorial', 'reminder', 'bulk'] as const) {
    game[name].onEnter((level) => level === 0 && element(name).removeAttribute('hidden'))
    game[name].onExit((level) => level === 0 && element(name).setAttribute('hidden', ''))
  }

  // A closed panel takes no input, but stays in sight until it has faded.
  return () => {
    const fade = menu.fadeAt(visit.now())
    for (const [level, panel] of panels.entries()) {
      const opacity = level === menu.level ? fade : level === menu.previous ? 1 - fade : 0
      panel.style.opacity = String(opacity)
      panel.hidden = opacity === 0
    }
  }
}
