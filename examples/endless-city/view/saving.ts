// The city's save in IndexedDB, and what the player is told when that can't be kept.
import { createIndexedDbStorage, openSlot, type Slot, StorageError } from '@farfield/stream/storage'
import { element, show } from '../../shared/page'
import type { Game } from '../sim'

/** An older city, whose kinds don't fit this one's, saved under the name without the number. That save is left alone. */
const SAVE_NAME = 'endless-city-2'
const SECONDS_BETWEEN_SAVES = 5

function tell(text: string): void {
  show('notice', text)
  element('trouble').hidden = text === ''
}

function explain(error: unknown): string {
  const fault = error instanceof StorageError && error.fault
  if (fault === 'locked') return 'The city is open in another tab. Close that one and reload to go on from your save.'
  if (fault === 'full')
    return 'There is no room left to save. Nothing is lost while this tab stays open, so free some space.'
  return `The save failed: ${error instanceof Error ? error.message : error}`
}

/** If the save can't be used, it is left as it is, and the game is a new one that lives in memory. */
export async function openCity(create: (slot?: Slot) => Game) {
  let slot: Slot | undefined
  let game: Game | undefined
  try {
    slot = await openSlot({ storage: createIndexedDbStorage(SAVE_NAME), onError: (error) => tell(explain(error)) })
    game = create(slot)
    await game.loadFrom(slot)
    return { game, autosave: keepSaving(game, slot) }
  } catch (error) {
    game?.dispose()
    await slot?.close()
    tell(`${explain(error)} What you do here won't be saved.`)
    show('saved', 'never')
    return { game: create(), autosave: () => {} }
  }
}

/** Saves after each deed, now and then, and when the page is hidden. Returns a function to call on each frame. */
function keepSaving(game: Game, slot: Slot): () => void {
  const { time } = game.scheduler
  let savedAt = time.now
  let underWay = 0
  // A page that is closing has no time to commit, so what the player did can't wait for that.
  const { population, driver } = game
  const deedsSoFar = () =>
    `${population.census().mementoBytes} ${population.ledger()['Body.dents'].effects} ${driver.isDriving}`
  let savedDeeds = deedsSoFar()

  async function save(): Promise<void> {
    savedAt = time.now
    savedDeeds = deedsSoFar()
    const label = `at ${Math.floor(savedAt)} s`
    underWay++
    try {
      game.saveTo(slot)
      await slot.commit()
      show('saved', label)
      tell('')
    } catch (error) {
      tell(explain(error))
    } finally {
      underWay--
    }
  }

  document.addEventListener('visibilitychange', () => document.hidden && save())
  return () => {
    if (underWay === 0 && (time.now >= savedAt + SECONDS_BETWEEN_SAVES || deedsSoFar() !== savedDeeds)) save()
  }
}
