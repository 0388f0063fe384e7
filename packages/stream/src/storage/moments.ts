// Keys whose changes wait for the saved game that knows of them, so that a slot always holds one moment.
import { FarfieldError, hashBytes } from '@farfield/base'
import type { Changes } from './catalogue'
import type { Value, Values } from './values'

/** Each save that is never put keeps replaced values in storage, so only the latest can still be put. */
const MOST_WAITING_SAVES = 16

/** Changes keys that belong with the saved game. A commit leaves them out until a game saved after them is put. */
export interface WaitingKeys {
  /** Sets a key at once, but holds the change back from commits. */
  put(key: string, bytes: Uint8Array): void
  /** Deletes a key in the same way, and returns whether it was there. */
  delete(key: string): boolean
  /** Names the keys as they are now. Keep the text in the saved game, where the slot looks for it. */
  save(): string
  /** Checks the text of a game that is being loaded, and returns the function that takes it on. */
  prepareLoad(moment: string | undefined): () => void
}

interface Stretch {
  /** The moment at which a save ended it. */
  readonly moment: number
  changes: Changes
}

const [ZERO, NINE] = [48, 57]

/** The number that follows `label` in the bytes. */
function numberAfter(label: Uint8Array, bytes: Uint8Array): number | undefined {
  for (let at = bytes.indexOf(label[0]); at >= 0; at = bytes.indexOf(label[0], at + 1)) {
    let end = at
    while (end - at < label.length && bytes[end] === label[end - at]) end++
    if (end - at < label.length) continue
    let number = 0
    for (; bytes[end] >= ZERO && bytes[end] <= NINE; end++) number = number * 10 + bytes[end] - ZERO
    return number
  }
  return undefined
}

/** The changes to one part's keys that no game in the slot knows of. A moment is a count of changes. */
export class Moments {
  private readonly label: string
  private readonly labelBytes: Uint8Array
  private now = 0
  private hasChanged = false
  private hasLoaded = false
  /** The moment of the game that the slot holds. */
  private inSlot = 0
  /** Oldest first. */
  private readonly saved: Stretch[] = []
  private unsaved: Changes = new Map()

  constructor(
    name: string,
    private readonly values: Values,
  ) {
    this.label = `~moment ${hashBytes(new TextEncoder().encode(name)).toString(16)}:`
    this.labelBytes = new TextEncoder().encode(this.label)
  }

  hold(key: string, value: Value | null): void {
    this.values.replace(this.unsaved, key, value)
    this.hasChanged = true
    this.now++
  }

  /** The key was changed directly, which overrides what waits. */
  forget(key: string): void {
    for (const changes of this.waiting) {
      const value = changes.get(key)
      if (value) this.values.release(value)
      changes.delete(key)
    }
  }

  save(): string {
    if (this.now !== this.latestSaved) {
      this.saved.push({ moment: this.now, changes: this.unsaved })
      this.unsaved = new Map()
    }
    if (this.saved.length > MOST_WAITING_SAVES) {
      const [oldest, next] = this.saved
      for (const [key, value] of next.changes) this.values.replace(oldest.changes, key, value)
      next.changes = oldest.changes
      this.saved.shift()
    }
    return this.label + this.now
  }

  prepareLoad(text: string | undefined): () => void {
    const moment = (text && this.momentIn(new TextEncoder().encode(text))) || 0
    if (!this.hasChanged) {
      return () => {
        this.now = this.inSlot = moment
        this.hasLoaded = true
      }
    }
    if (moment === this.now) return () => {}
    throw new FarfieldError("The slot's pages have moved on since that save. Open the slot again, for a new game.")
  }

  /** Until a game is loaded or played, the slot's keys may be of any moment, as when a save is copied in. */
  get isInUse(): boolean {
    return this.hasLoaded || this.hasChanged
  }

  get heldKeys(): string[] {
    return this.waiting.flatMap((changes) => [...changes.keys()])
  }

  private get waiting(): Changes[] {
    return [...this.saved.map(({ changes }) => changes), this.unsaved]
  }

  get latestSaved(): number {
    return this.saved.at(-1)?.moment ?? this.inSlot
  }

  momentIn(bytes: Uint8Array): number | undefined {
    return numberAfter(this.labelBytes, bytes)
  }

  /** Whether the keys can still be committed as they were at that moment. */
  has(moment: number): boolean {
    return moment === this.inSlot || this.saved.some((stretch) => stretch.moment === moment)
  }

  /** Hands over the changes up to a moment, since its game is now in the slot. */
  release(moment: number, to: Changes): void {
    const count = this.saved.findIndex((stretch) => stretch.moment === moment) + 1
    for (const { changes } of this.saved.splice(0, count)) {
      for (const [key, value] of changes) this.values.replace(to, key, value)
    }
    this.inSlot = moment
  }
}
