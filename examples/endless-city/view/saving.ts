// The city's save in IndexedDB, and what the player is told when that can't be kept.
import type { LoadProblem } from '@farfield/stream'
import { createIndexedDbStorage, openSlot, type Slot, StorageError } from '@farfield/stream/storage'
import { element, messageOf, show } from '../../shared/page'
import type { Game } from '../sim'

/** An older city, whose kinds don't fit this one's, saved under the name without a number. That save is left alone. */
const FIRST_NUMBER = 2
const SECONDS_BETWEEN_SAVES = 5

/** A little JSON in `localStorage`, which unlike the save is written at once. */
export interface Note {
  read(): unknown
  write(value: unknown): void
}

function createNote(key: string): Note {
  return {
    read() {
      try {
        return JSON.parse(localStorage.getItem(key) ?? 'null')
      } catch {
        return null
      }
    },
    write(value) {
      try {
        localStorage.setItem(key, JSON.stringify(value))
      } catch (error) {
        tell(explain(error))
      }
    },
  }
}

/** The offer of a new city stays for as long as the page does. */
function tell(text: string, isDamaged = false): void {
  if (isDamaged) element('afresh').hidden = false
  else if (text === '' && !element('afresh').hidden) return
  show('notice', text)
  element('trouble').hidden = text === ''
}

function explain(error: unknown): string {
  const fault = error instanceof StorageError && error.fault
  if (fault === 'locked') return 'The city is open in another tab. Close that one and reload to go on from your save.'
  if (fault === 'full')
    return 'There is no room left to save. Nothing is lost while this tab stays open, so free some space.'
  return `The save failed: ${messageOf(error)}`
}

const NEW_CITY = 'A new city gets a save of its own, and leaves this one as it is.'

/** A chunk whose page is damaged never loads, and the game can't go near it. */
export function reportProblem(problem: LoadProblem): void {
  const { error } = problem
  if (error instanceof StorageError && error.fault === 'damaged') tell(`${error.message} ${NEW_CITY}`, true)
  else console.warn('A chunk has not loaded.', problem)
}

/** If the save can't be used, it is left as it is, and the game is a new one that lives in memory. */
export async function openCity(create: (slot?: Slot) => Game) {
  const numberNote = createNote('farfield-city')
  const number = Number(numberNote.read()) || FIRST_NUMBER
  const name = `endless-city-${number}`
  element('dismiss').onclick = () => Object.assign(element('trouble'), { hidden: true })
  element('afresh').onclick = () => {
    numberNote.write(number + 1)
    location.reload()
  }
  let slot: Slot | undefined
  let game: Game | undefined
  try {
    slot = await openSlot({ storage: createIndexedDbStorage(name), onError: (error) => tell(explain(error)) })
    game = create(slot)
    await game.loadFrom(slot)
    return { game, autosave: keepSaving(game, slot), note: createNote(`farfield-${name}`) }
  } catch (error) {
    game?.dispose()
    await slot?.close()
    // Any other trouble may pass, and a new city would then have left a good save behind.
    const isDamaged = !(error instanceof StorageError) || error.fault === 'damaged'
    tell(`${explain(error)} What you do here won't be saved. ${isDamaged ? NEW_CITY : ''}`, isDamaged)
    show('saved', 'never')
    return { game: create(), autosave() {}, note: { read() {}, write() {} } }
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
