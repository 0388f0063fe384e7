import { FarfieldError } from '@farfield/base'
import { type EditedGame, type KeptGame, keepThroughEdits } from '@farfield/simulation/hot'
import { own } from './holds'
import { isSameList } from './settings'

/** A game that `useGame` can own. A simulation fits, and so does an object that spreads one. */
export interface OwnedGame extends EditedGame {
  /** Frees the game. It is called once nothing that is mounted uses the game. */
  dispose(): void
}

interface Made<Game> {
  readonly game: Game
  readonly inputs: readonly unknown[]
  readonly kept: KeptGame
  readonly letGo: () => void
}

/** Owners whose components have unmounted, unless a refresh is only running their effects again. */
const leaving = /* @__PURE__ */ new Set<Owner<OwnedGame>>()

function endLeaving(): void {
  for (const owner of leaving) owner.end()
  leaving.clear()
}

function make<Game extends OwnedGame>(create: () => Game): Game {
  const game = create()
  if (typeof game?.dispose === 'function') return game
  throw new FarfieldError(
    game instanceof Promise
      ? 'The function given to useGame returned a promise. Wait for what the game needs first, as with use(promise).'
      : 'The function given to useGame must return a game with a dispose method. Spread the simulation into the game.',
  )
}

/** The game of one mounted component. */
export class Owner<Game extends OwnedGame> {
  private made: Made<Game> | undefined
  /** The code that was last tried. */
  private create: (() => Game) | undefined

  get game(): Game | null {
    return this.made?.game ?? null
  }

  /** Makes a game, unless there is one for these inputs. */
  start(create: () => Game, inputs: readonly unknown[]): void {
    if (this.made && isSameList(this.made.inputs, inputs)) return
    // When an edit mounts a component anew, the old one must leave its state before the new one looks for it.
    endLeaving()
    const game = make(create)
    this.end()
    this.create = create
    this.made = { game, inputs, kept: keepThroughEdits(game, create.name), letGo: own(game) }
  }

  /** Moves the game into edited code. */
  refresh(create: () => Game): void {
    const { made } = this
    if (!made || create === this.create) return
    const game = make(create)
    this.create = create
    if (made.kept.moveTo(game)) {
      this.made = { ...made, game, letGo: own(game) }
      made.letGo()
    } else game.dispose()
  }

  /** Returns the function to call on unmounting. */
  mount(): () => void {
    leaving.delete(this)
    return () => {
      leaving.add(this)
      queueMicrotask(endLeaving)
    }
  }

  end(): void {
    this.made?.kept.release()
    this.made?.letGo()
    this.made = undefined
  }
}
