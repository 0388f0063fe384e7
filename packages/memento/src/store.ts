import { checkNumber, checkPositive, FarfieldError, type Point, type Saveable, type SavedData } from '@farfield/base'
import { DueQueue } from './due-queue'
import { Places } from './places'
import { readMementos, saveMementos } from './saved-store'
import { checkMemento, type StoredMemento } from './stored-memento'

/** The options of `createMementoStore`. */
export interface MementoStoreOptions {
  /** The bytes past which `forget` drops forgettable mementos. The others are kept even past it. Default: no limit. */
  maxBytes?: number
  /** The width in metres of the cells that index places. Default 128. */
  cellSize?: number
}

/** Holds mementos, finds them by key, place or holder, and forgets them by time or to keep a budget. */
export interface MementoStore extends Saveable<SavedData> {
  /** How many mementos there are. */
  readonly count: number
  /** The size of all the mementos, with their keys and holders as UTF-8. The heap around them is not counted. */
  readonly bytes: number
  /** The budget that `forget` keeps. You may change it. */
  maxBytes: number
  /** Returns the memento with this key, if there is one. */
  get(key: string): StoredMemento | undefined
  /** Replaces any with the same key. The store keeps the object, so don't change it afterwards. */
  set(memento: StoredMemento): void
  /** Removes the memento with this key, and returns whether there was one. */
  delete(key: string): boolean
  /** Lists every memento, or those that `picks` accepts, by key. */
  all(picks?: (memento: StoredMemento) => boolean): StoredMemento[]
  /** Lists the mementos that have this holder, by key. */
  heldBy(holder: string): readonly StoredMemento[]
  /** Appends to `found` those whose places touch a sphere, in no fixed order, and returns it. */
  withinRadius(centre: Point, radius: number, found?: StoredMemento[]): StoredMemento[]
  /** Returns the next memento that has expired, or that must go to keep the byte budget. Ties go by key. */
  nextToForget(now: number): StoredMemento | undefined
  /** Deletes every memento that has expired or must go to keep the byte budget, and returns them. */
  forget(now: number): StoredMemento[]
  /** Deletes everything but what `spares` picks, forgettable or not, and returns what went. */
  reset(spares?: (memento: StoredMemento) => boolean): StoredMemento[]
}

const NONE: readonly StoredMemento[] = []

const byKey = (a: StoredMemento, b: StoredMemento): number => (a.key < b.key ? -1 : 1)

function sizeOf({ key, holder = '', bytes }: StoredMemento): number {
  const names = key + holder
  return bytes.length + (/[^\0-\x7f]/.test(names) ? new TextEncoder().encode(names).length : names.length)
}

interface Held {
  readonly mementos: Set<StoredMemento>
  /** Made when it is asked for, and replaced on change, so a loop over it is safe. */
  sorted?: readonly StoredMemento[]
}

class Store implements MementoStore {
  bytes = 0
  private readonly byKey = new Map<string, StoredMemento>()
  private readonly byHolder = new Map<string, Held>()
  private readonly expiring = new DueQueue<StoredMemento>()
  private readonly forgettable = new DueQueue<StoredMemento>()

  constructor(
    public maxBytes: number,
    private readonly places: Places<StoredMemento>,
  ) {}

  get count(): number {
    return this.byKey.size
  }

  get(key: string): StoredMemento | undefined {
    return this.byKey.get(key)
  }

  set(memento: StoredMemento): void {
    const { key, place, holder, expiresAt, forgettableSince } = memento
    checkMemento(memento)
    this.delete(key)
    this.byKey.set(key, memento)
    this.bytes += sizeOf(memento)
    if (place) this.places.add(memento, place)
    if (holder !== undefined)
      this.byHolder.set(holder, {
        mementos: (this.byHolder.get(holder)?.mementos ?? new Set<StoredMemento>()).add(memento),
      })
    if (expiresAt !== undefined) this.expiring.add(memento, expiresAt)
    if (forgettableSince !== undefined) this.forgettable.add(memento, forgettableSince)
  }

  delete(key: string): boolean {
    const memento = this.byKey.get(key)
    if (!memento) return false
    const { place, holder } = memento
    this.byKey.delete(key)
    this.bytes -= sizeOf(memento)
    if (place) this.places.delete(memento, place)
    if (holder !== undefined) {
      const { mementos } = this.byHolder.get(holder) as Held
      mementos.delete(memento)
      if (mementos.size > 0) this.byHolder.set(holder, { mementos })
      else this.byHolder.delete(holder)
    }
    this.expiring.delete(memento)
    this.forgettable.delete(memento)
    return true
  }

  all(picks?: (memento: StoredMemento) => boolean): StoredMemento[] {
    const all = [...this.byKey.values()]
    return (picks ? all.filter(picks) : all).sort(byKey)
  }

  heldBy(holder: string): readonly StoredMemento[] {
    const held = this.byHolder.size > 0 && this.byHolder.get(holder)
    if (!held) return NONE
    held.sorted ??= [...held.mementos].sort(byKey)
    return held.sorted
  }

  withinRadius(centre: Point, radius: number, found: StoredMemento[] = []): StoredMemento[] {
    checkNumber("The sum of a search's coordinates", centre.x + centre.y + centre.z)
    if (!(radius >= 0)) throw new FarfieldError(`A search's radius must be at least 0, but is ${radius}.`)
    if (!this.places.isEmpty) this.places.search(centre, radius, found)
    return found
  }

  nextToForget(now: number): StoredMemento | undefined {
    const { first } = this.expiring
    if (first && (first.expiresAt as number) <= now) return first
    return this.bytes > this.maxBytes ? this.forgettable.first : undefined
  }

  forget(now: number): StoredMemento[] {
    const gone: StoredMemento[] = []
    for (let next = this.nextToForget(checkNumber('The time', now)); next; next = this.nextToForget(now)) {
      this.delete(next.key)
      gone.push(next)
    }
    return gone
  }

  reset(spares?: (memento: StoredMemento) => boolean): StoredMemento[] {
    const gone = this.all((memento) => !spares?.(memento))
    for (const { key } of gone) this.delete(key)
    return gone
  }

  save(): SavedData {
    return saveMementos(this.all())
  }

  load(saved: unknown): void {
    const mementos = readMementos(saved)
    this.reset()
    for (const memento of mementos) this.set(memento)
  }
}

/** Creates an empty store of mementos. */
export function createMementoStore({
  maxBytes = Number.POSITIVE_INFINITY,
  cellSize = 128,
}: MementoStoreOptions = {}): MementoStore {
  if (!(maxBytes >= 0)) throw new FarfieldError(`A store's maxBytes must be at least 0, but is ${maxBytes}.`)
  return new Store(maxBytes, new Places(checkPositive("A store's cellSize", cellSize)))
}
