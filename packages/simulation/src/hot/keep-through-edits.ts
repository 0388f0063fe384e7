import type { Saves } from '@farfield/collective'
import type { Hot } from './edits'
import { type Running, Shelf } from './shelf'

/** A simulation fits, and so does a game that spreads one. Without `save` and `load`, nothing can be carried. */
export type EditedGame = Partial<Pick<Saves, 'save' | 'load'>>

/** What `keepThroughEdits` returns, for code that accepts Vite's updates itself. */
export interface KeptGame {
  /**
   * Carries the state into a game that new code has made, and keeps that one from then on. It returns false, and
   * changes nothing, if the present game can't be saved. The caller disposes whichever game is left over.
   */
  moveTo(next: EditedGame): boolean
  /**
   * Ends the keeping, before the game is disposed. The next game of that name takes the state if an edit came between
   * the two. A second call does nothing.
   */
  release(): void
}

let shelf: Shelf | undefined

/** Returns whether the game took the state. */
function loadInto(game: EditedGame, bytes: Uint8Array): boolean {
  try {
    if (!game.load) throw new Error('The game has no load method.')
    const { dropped } = game.load(bytes)
    if (dropped.length > 0) console.warn(`The game goes on without ${dropped.join(', ')}, which the edit removed.`)
    return true
  } catch (error) {
    console.error(
      `The game's state doesn't fit the edited code. ${(error as Error).message}\n` +
        'A fresh game is running meanwhile. The state is kept, and comes back with the first edit that it fits. ' +
        'Reload the page to give it up.',
    )
    return false
  }
}

/**
 * Under Vite's dev server, loads into a new game the state that the game of this name had before the last edit, and
 * keeps its state for the next. Anywhere else it loads and keeps nothing.
 */
export function keepThroughEdits(game: EditedGame, name = 'game'): KeptGame {
  let present = game
  /** A state that no code has fitted yet. It is passed on in place of the fresh game that stands in for it. */
  let waiting: Uint8Array | undefined
  const running: Running = { name, save: () => waiting ?? present.save?.() }

  function goOn(next: EditedGame, bytes: Uint8Array | undefined): void {
    present = next
    waiting = bytes && !loadInto(next, bytes) ? bytes : undefined
  }

  // Written out in full, so that Vite finds it, and a build drops the shelf.
  if ((import.meta as { hot?: Hot }).hot) {
    shelf ??= new Shelf((import.meta as { hot?: Hot }).hot as Hot)
    goOn(game, shelf.enter(running))
  }

  return {
    moveTo(next) {
      try {
        const bytes = running.save()
        if (!bytes) throw new Error('The game has no save method.')
        goOn(next, bytes)
        return true
      } catch (error) {
        console.error(
          `The game can't be saved, so it goes on with the code from before the edit. ${(error as Error).message}\n` +
            'Save a file of the game again to retry, or reload the page to start afresh.',
        )
        return false
      }
    },
    release: () => shelf?.leave(running),
  }
}
