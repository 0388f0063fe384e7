import { ask, element, messageOf, tell } from '../../shared/page'
import type { Game } from '../sim'
import { loadFirstFormat } from '../sim/first-format'

const KEY = 'farfield-barter'
const SAVE_MILLISECONDS = 2000

/** Goes on from the stored game, keeps it up to date, and connects the reset button. */
export function keepProgress(game: Game): void {
  const fresh = game.save()
  /** What can't be read is left as it is, until the player resets. */
  let isSaving = true
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? 'null')
    if (Array.isArray(stored)) game.load(Uint8Array.from(stored))
    else if (stored !== null) loadFirstFormat(game, stored)
  } catch (error) {
    isSaving = false
    tell('trouble', `Your stored progress can't be read, so nothing is saved until you reset it. ${messageOf(error)}`)
  }

  function store(): void {
    try {
      if (isSaving) localStorage.setItem(KEY, JSON.stringify([...game.save()]))
    } catch (error) {
      tell('trouble', `Your progress can't be saved. ${messageOf(error)}`)
    }
  }
  setInterval(() => document.hidden || store(), SAVE_MILLISECONDS)
  addEventListener('pagehide', store)
  element('reset').onclick = async () => {
    if (!(await ask('This erases your coins, your goods and all your practice.', 'Erase them'))) return
    game.load(fresh)
    isSaving = true
    tell('trouble', '')
    store()
  }
}
