import { element } from '../../shared/page'
import type { Game } from '../sim'

const KEY = 'farfield-barter'
const SAVE_MILLISECONDS = 2000

/** Goes on from the stored game, keeps it up to date, and connects the reset button. */
export function keepProgress(game: Game): void {
  const fresh = game.save()
  try {
    const stored = localStorage.getItem(KEY)
    if (stored !== null) game.load(Uint8Array.from(JSON.parse(stored)))
  } catch (error) {
    console.warn('Starting afresh, because the stored game could not be read.', error)
  }

  function store(): void {
    try {
      localStorage.setItem(KEY, JSON.stringify([...game.save()]))
    } catch {
      // Storage is full or forbidden. The game plays just as well without it.
    }
  }
  setInterval(() => document.hidden || store(), SAVE_MILLISECONDS)
  addEventListener('pagehide', store)
  element('reset').addEventListener('click', () => {
    game.load(fresh)
    store()
  })
}
