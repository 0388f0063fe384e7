import { type Hot, watchEdits } from './edits'

/** A game that is running. `save` gives undefined if it has no state to keep. */
export interface Running {
  readonly name: string
  save(): Uint8Array | undefined
}

/** The state of a game that has ended. */
interface Left {
  readonly name: string
  readonly bytes: Uint8Array
  readonly isByEdit: boolean
}

const KEY = 'farfield: games before the edit'

const encode = (bytes: Uint8Array): string => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))
const decode = (text: string): Uint8Array => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))

/** What the page before this one left. It is read once, so a reload by hand starts afresh. */
function readStored(): Left[] {
  try {
    const stored: [string, string][] = JSON.parse(sessionStorage.getItem(KEY) ?? '[]')
    sessionStorage.removeItem(KEY)
    return stored.map(([name, text]) => ({ name, bytes: decode(text), isByEdit: true }))
  } catch {
    // A page that may not use storage was told so when it tried to write.
    return []
  }
}

/** Holds the states of a page's games from when an edit ends them until it starts them again. */
export class Shelf {
  private readonly running = new Set<Running>()
  private left = readStored()
  private readonly isEditing: () => boolean

  constructor(hot: Hot) {
    this.isEditing = watchEdits(hot)
    globalThis.addEventListener?.('beforeunload', (event) => this.isEditing() && this.store(event))
  }

  /** Returns the state that the game should go on from, if an edit ended the last of its name or started this one. */
  enter(game: Running): Uint8Array | undefined {
    this.running.add(game)
    this.left = this.left.filter(({ name, isByEdit }) => name !== game.name || isByEdit || this.isEditing())
    const at = this.left.findIndex(({ name }) => name === game.name)
    return at < 0 ? undefined : this.left.splice(at, 1)[0].bytes
  }

  /** A game that ends between edits is saved too, since it may have crashed on something that the next edit mends. */
  leave(game: Running): void {
    if (!this.running.delete(game)) return
    try {
      const bytes = game.save()
      if (bytes) this.left.push({ name: game.name, bytes, isByEdit: this.isEditing() })
    } catch (error) {
      if (this.isEditing()) console.error(`This edit ended a game that can't be saved, so it starts afresh. ${error}`)
    }
  }

  private store(unloading: Event): void {
    try {
      const all = [...[...this.running].map((game) => ({ name: game.name, bytes: game.save() })), ...this.left]
      const stored = all.flatMap(({ name, bytes }) => (bytes ? [[name, encode(bytes)]] : []))
      sessionStorage.setItem(KEY, JSON.stringify(stored))
    } catch (error) {
      console.error(`This edit reloads the page, and the game's state can't be kept. Stay to go on with it. ${error}`)
      unloading.preventDefault()
    }
  }
}
